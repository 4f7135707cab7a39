package redact

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// knownValue is a secret from the environment.
type knownValue struct {
	text   string
	isWord bool // a password that is also a word, which the transcript may use as one
}

func knownValuesIn(env []string) []knownValue {
	var known []knownValue
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		for _, secret := range secretsOfVariable(name, strings.TrimSpace(value)) {
			for _, form := range formsOf(secret) {
				known = append(known, knownValue{text: form, isWord: isDictionaryWord(secret)})
			}
		}
	}
	return known
}

// formsOf adds how a secret is written in a URL and in a quoted string.
func formsOf(secret string) []string {
	quoted := strconv.Quote(secret)
	forms := []string{secret, url.QueryEscape(secret), quoted[1 : len(quoted)-1]}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func secretsOfVariable(name, value string) []string {
	kind := kindOfName(name)
	if strings.HasSuffix(name, "COOKIE") {
		kind = tokenName
	}
	isDocument := strings.HasPrefix(value, `{"`) || strings.Contains(value, "\n")
	switch {
	case name == "PWD":
		return nil
	case kind != ordinaryName && isDocument:
		return secretsOfDocument(value)
	case kind != ordinaryName && isSecretVariable(kind, value):
		return []string{value}
	case strings.Contains(value, "://"), strings.HasSuffix(name, "HEADERS"):
		return secretsWithin(value) // DATABASE_URL, ANTHROPIC_CUSTOM_HEADERS
	default:
		return nil
	}
}

// isSecretVariable asks less than isSecret does, since a variable's value is never code.
func isSecretVariable(kind nameKind, value string) bool {
	switch {
	case len(value) < minSecret || isStockWord(value) || isLocation(value):
		return false
	case digits.all(value):
		return kind == passwordName || len(value) >= minToken
	case kind == passwordName:
		return true
	case kind == tokenName:
		return !isDictionaryWord(value)
	default:
		return !readsAsWords(value) || hasOpaquePart(value) || namesCredential(value) && !isDictionaryWord(value)
	}
}

// isDictionaryWord does not take "topsecret" for one.
func isDictionaryWord(value string) bool {
	return isOneWord(value) && !containsFold(value[1:], "secret", "password", "token")
}

// secretsOfDocument leaves the lines of JSON or PEM that other documents have too.
func secretsOfDocument(value string) []string {
	secrets := secretsWithin(value)
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if !strings.ContainsAny(line, ` "`) && isSecretVariable(tokenName, line) {
			secrets = append(secrets, line)
		}
	}
	return secrets
}

func secretsWithin(value string) []string {
	var secrets []string
	for _, found := range (finder{scope: secretsOnly}).find(value) {
		secrets = append(secrets, value[found.start:found.end])
	}
	return secrets
}

func (s *search) findKnownValues(known []knownValue) {
	for _, value := range known {
		if !value.isWord || s.scope == allPrivate {
			s.findKnownValue(value)
		}
	}
}

func (s *search) findKnownValue(value knownValue) {
	for end := 0; ; {
		skipped := strings.Index(s.text[end:], value.text)
		if skipped < 0 {
			return
		}
		start := end + skipped
		end = start + len(value.text)
		if !value.isWord || s.startsWord(start) && !letters.starts(s.text[end:]) {
			s.spans = append(s.spans, span{start: start, end: end, label: secretLabel, exact: true})
		}
	}
}

// endsInsideKnownValue reports whether text ends with the first words of a secret that has spaces.
func (f finder) endsInsideKnownValue(text string) bool {
	for _, value := range f.known {
		for i, r := range value.text {
			if r == ' ' && strings.HasSuffix(text, value.text[:i]) {
				return true
			}
		}
	}
	return false
}
