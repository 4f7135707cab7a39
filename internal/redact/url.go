package redact

import "strings"

const maxUserInfo = 512

var (
	userChars      = newCharset(alnumChars + "_-.+%~@${}")
	authorityChars = printableBut("\"`\\")
	hostChars      = newCharset(alnumChars + "_-.:")
)

// findURLCredentials masks the password in scheme://user:password@host, and a token in the user's place.
func (s *search) findURLCredentials(at int) {
	start := at + len("://")
	user := userChars.prefix(s.ahead(start, maxUserInfo))
	hasColon := s.ahead(start+len(user), 1) == ":"
	if hasColon {
		s.findURLPassword(start, user)
		return
	}
	token, _, hasHost := strings.Cut(user, "@")
	if hasHost && isRandomToken(token, minVendorKey) {
		s.add(start, start+len(token), secretLabel)
	}
}

func (s *search) findURLPassword(userStart int, user string) {
	start := userStart + len(user) + len(":")
	rest, _, _ := strings.Cut(s.ahead(start, maxUserInfo), "://")
	password := passwordBeforeHost(authorityChars.prefix(rest))
	if isPortAndPath(password) {
		return
	}
	isMade := password != "" && !isStockWord(password) && password != user && !isPlaceholder(password)
	isNamed := namesCredential(password) && strings.ContainsAny(password, "_-") && readsAsWords(password)
	switch {
	case isMade && (s.scope == allPrivate || len(password) >= minSecret && !isNamed):
		s.add(start, start+len(password), secretLabel)
	case s.ahead(start+len(password), 1) == "@" && isRandomToken(user, minVendorKey):
		s.add(userStart, userStart+len(user), secretLabel)
	}
}

// passwordBeforeHost allows for an @ or a slash in the password, which people do not escape.
func passwordBeforeHost(text string) string {
	end := 0
	for {
		next := strings.IndexByte(text[end:], '@')
		if next < 0 {
			return text[:max(end-1, 0)]
		}
		end += next + 1
		host := hostChars.prefix(text[end:])
		after := text[end+len(host):]
		isQualified := strings.ContainsAny(host, ".:") || host == "localhost"
		if isQualified && !strings.HasPrefix(after, "@") || strings.HasPrefix(after, "/@") {
			return text[:end-1]
		}
	}
}

// isPortAndPath recognizes what follows the colon in http://localhost:4873/@scope/name.
func isPortAndPath(text string) bool {
	const longestPort = 5
	port := digits.prefix(text)
	rest := text[len(port):]
	return port != "" && len(port) <= longestPort && rest != "" && strings.ContainsAny(rest[:1], "/?#,')")
}

// findDSNPassword masks the password in user:password@tcp(host)/database, the form of Go's MySQL driver.
func (s *search) findDSNPassword(at int) {
	_, password, _ := strings.Cut(unquotedChars.suffix(s.behind(at, maxName)), ":")
	if passwordName.isSecret(password, inCommand, s.scope) {
		s.add(at-len(password), at, secretLabel)
	}
}

// webhookKeywords come before the part of an address that gives access to it.
var webhookKeywords = []string{"hooks.slack.com/services/", "/api/webhooks/", "telegram.org/bot"}

func (s *search) findWebhook(at int) {
	for _, keyword := range webhookKeywords {
		if !strings.HasPrefix(s.text[at:], keyword) {
			continue
		}
		start := at + len(keyword)
		path := strings.TrimRight(tokenChars.prefix(s.ahead(start, maxJudged)), ".")
		if uppers.count(path) > 0 && hasOpaquePart(path) && !isPlaceholder(path) {
			s.add(start, start+len(path), secretLabel)
		}
	}
}
