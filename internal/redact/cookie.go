package redact

import "strings"

const maxCookieHeader = 8 << 10

var cookieChars = printableBut("\"'\\;,=")

// findCookies masks the random values in "Cookie: theme=dark; sid=VALUE".
func (s *search) findCookies(at int) {
	after := s.ahead(at+len("cookie"), maxSeparator)
	operator, rest := cutSeparator(after)
	if operator != ":" && operator != "=" {
		return
	}
	start := at + len("cookie") + len(after) - len(rest) + len(openingQuote(rest))
	for cookies := s.ahead(start, maxCookieHeader); ; {
		name := cookieChars.prefix(cookies[:min(len(cookies), maxName)])
		values, isPair := strings.CutPrefix(cookies[len(name):], "=")
		if !isPair {
			return
		}
		value := tokenChars.prefix(values)
		start += len(name) + len("=")
		if isRandomToken(value, minKey) {
			s.add(start, start+len(value), secretLabel)
		}
		s.covered = start + len(value)
		next, hasNext := strings.CutPrefix(values[len(value):], "; ")
		if !hasNext {
			return
		}
		cookies = next
		start += len(value) + len("; ")
	}
}
