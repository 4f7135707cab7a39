package watch

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression, compiled on first use so that rules cost
// nothing at start-up. The empty Pattern matches nothing.
type Pattern string

var compiled = struct {
	sync.Mutex
	patterns map[Pattern]*regexp.Regexp
}{patterns: map[Pattern]*regexp.Regexp{}}

func (p Pattern) regexp() *regexp.Regexp {
	compiled.Lock()
	defer compiled.Unlock()
	re, ok := compiled.patterns[p]
	if !ok {
		re = regexp.MustCompile(string(p))
		compiled.patterns[p] = re
	}
	return re
}

// Matches reports whether the pattern occurs in text.
func (p Pattern) Matches(text string) bool { return p != "" && p.regexp().MatchString(text) }

// Group returns what the first group of this name captured that is not empty.
func (p Pattern) Group(text, name string) string {
	if p == "" {
		return ""
	}
	re := p.regexp()
	for i, captured := range re.FindStringSubmatch(text) {
		if re.SubexpNames()[i] == name && captured != "" {
			return captured
		}
	}
	return ""
}

// cut returns the text after the pattern's first match.
func (p Pattern) cut(text string) (rest string, found bool) {
	if p == "" {
		return "", false
	}
	match := p.regexp().FindStringIndex(text)
	if match == nil {
		return "", false
	}
	return text[match[1]:], true
}
