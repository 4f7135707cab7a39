package redact

import "strings"

// keyPrefixes are those of the keys that coding agents meet most. gitleaks knows many more, but only at their
// exact length, and an error message or a new kind of key often has another. It also lacks several AI providers.
var keyPrefixes = []string{
	"sk-", "AIza", "ya29.", "GOCSPX-", "gsk_", "xai-", "hf_", "r8_", "pplx-", "nvapi-", "tvly-", "csk-", // AI providers
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_", "pypi-", "dckr_pat_", // code and packages
	"sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "sbp_", "sb_secret_", "ATATT3", // Stripe, Supabase, Jira
	"xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "xapp-", "AKIA", "ASIA", "eyJ", // Slack, AWS, JSON web tokens
}

var (
	keyChars      = newCharset(alnumChars + "_-")
	dottedChars   = newCharset(alnumChars + "_-.")
	starredChars  = newCharset(alnumChars + "_-*")
	awsKeyIDChars = newCharset(upperChars + digitChars)
)

// findPrefixedKey masks a key that says by its first letters what it is.
func (s *search) findPrefixedKey(at int) {
	if !s.startsWord(at) || len(keyChars.suffix(s.behind(at, maxName))) == maxName {
		return // it is a part of a word, or lies deep in encoded data
	}
	for _, prefix := range keyPrefixes {
		if !strings.HasPrefix(s.text[at:], prefix) {
			continue
		}
		start := at + len(prefix)
		chars := s.charsAfter(prefix)
		if s.isKey(at, prefix, chars.prefix(s.ahead(start, maxJudged))) {
			body := strings.TrimRight(chars.prefix(s.text[start:]), ".")
			s.add(at, start+len(body), secretLabel)
		}
		return
	}
}

func (s *search) charsAfter(prefix string) *charset {
	switch {
	case prefix == "eyJ" || prefix == "ya29.":
		return dottedChars
	case prefix == "AKIA" || prefix == "ASIA":
		return alphanumerics
	case prefix == "sk-" && s.scope == allPrivate:
		return starredChars // an API shows the ends of a key that it refuses
	default:
		return keyChars
	}
}

func (s *search) isKey(at int, prefix, body string) bool {
	const awsKeyIDBody, minBody = 16, 8
	switch {
	case len(body) < minBody:
		return false
	case prefix == "eyJ":
		return isWebToken(body) || len(body) == maxJudged && strings.HasPrefix(body, "hbGci")
	case letters.all(prefix) && s.isInBase64(at, at+len(prefix)+len(body)):
		return false
	case prefix == "AKIA" || prefix == "ASIA":
		return len(body) == awsKeyIDBody && awsKeyIDChars.all(body) && (prefix == "AKIA" || !readsAsWords(body))
	case prefix == "sk-" && strings.Contains(body, "***"):
		return true
	case isPlaceholder(body), strings.HasPrefix(body, "ssh-"), strings.HasPrefix(body, "ecdsa-"): // sk-ssh-ed25519
		return false
	case prefix == "sk-" && hasArbitraryNumber(body) && (s.scope == allPrivate || isOfProvider(body)):
		return true
	default:
		return hasOpaquePart(body)
	}
}

// isOfProvider reports whether what follows "sk-" leaves no doubt.
func isOfProvider(body string) bool {
	return len(body) >= minKey && (strings.HasPrefix(body, "ant-") || strings.HasPrefix(body, "proj-"))
}

func isWebToken(body string) bool {
	const minPart = 8
	header, rest, _ := strings.Cut(body, ".")
	return len(header) >= minPart && len(rest) >= minPart && !readsAsWords(body)
}

// hasOpaquePart tells the body of a key from the rest of npm_config_cache or sk-fading-circle.
func hasOpaquePart(body string) bool {
	const minPart = 10
	if len(body) >= minPart && looksRandom(body) {
		return true
	}
	for part := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		isMixed := hasArbitraryNumber(part) || uppers.count(part)*3 > len(part) && len(part) > longestWord
		if len(part) >= minPart && isMixed {
			return true
		}
	}
	return false
}

// isInBase64 reports whether a stretch is only a piece of encoded data, in which any letters turn up by chance.
func (s *search) isInBase64(start, end int) bool {
	const context = 24
	before := base64Chars.suffix(s.behind(start, context))
	after := base64Chars.prefix(s.ahead(end, context))
	return len(before)+len(after) >= minToken && !readsAsWords(before+" "+after)
}
