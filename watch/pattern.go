package watch

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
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

// folded is text made comparable: lower case, straight apostrophes, one space
// between words and one newline between rows.
type folded string

func fold(text string) folded {
	var rows []string
	for row := range strings.Lines(text) {
		if row = oneLine(row); row != "" {
			rows = append(rows, row)
		}
	}
	return folded(strings.Map(func(r rune) rune {
		if r == '’' || r == '‘' || r == 'ʼ' {
			return '\''
		}
		return unicode.ToLower(r)
	}, strings.Join(rows, "\n")))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// find returns where a phrase first occurs. A row may break anywhere in it: at a
// space, which the break replaces, or inside a word.
func (f folded) find(phrase string) (start, end int, found bool) {
	needle := string(fold(oneLine(phrase)))
	for needle != "" {
		skipped := strings.IndexByte(string(f[start:]), needle[0])
		if skipped < 0 {
			break
		}
		start += skipped
		if length, ok := f[start:].prefixLength(needle); ok {
			return start, start + length, true
		}
		start++
	}
	return 0, 0, false
}

func (f folded) prefixLength(needle string) (int, bool) {
	at := 0
	for i := 0; i < len(needle); at++ {
		switch {
		case at == len(f):
			return 0, false
		case f[at] == needle[i], f[at] == '\n' && needle[i] == ' ':
			i++
		case f[at] != '\n':
			return 0, false
		}
	}
	return at, true
}
