package watch

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression, compiled on first use so that rules cost
// nothing at start-up. The empty Pattern matches nothing.
type Pattern string

// matcher remembers its last few answers. A screen is read again and again, and most of it stays the same.
type matcher struct {
	*regexp.Regexp

	mu     sync.Mutex
	recent [8]answer
	oldest int
}

// answer is where the first match in a text ends, or -1.
type answer struct {
	text string
	end  int
}

var matchers = struct {
	sync.Mutex
	byPattern map[Pattern]*matcher
}{byPattern: map[Pattern]*matcher{}}

func (p Pattern) matcher() *matcher {
	matchers.Lock()
	defer matchers.Unlock()
	m, ok := matchers.byPattern[p]
	if !ok {
		m = &matcher{Regexp: regexp.MustCompile(string(p))}
		blank := answer{end: m.search("")}
		for i := range m.recent {
			m.recent[i] = blank
		}
		matchers.byPattern[p] = m
	}
	return m
}

func (m *matcher) search(text string) (end int) {
	match := m.FindStringIndex(text)
	if match == nil {
		return -1
	}
	return match[1]
}

func (m *matcher) matchEnd(text string) int {
	const longestKept = 4 << 10
	if len(text) > longestKept {
		return m.search(text)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, known := range &m.recent {
		if known.text == text {
			return known.end
		}
	}
	end := m.search(text)
	m.recent[m.oldest] = answer{text: text, end: end}
	m.oldest = (m.oldest + 1) % len(m.recent)
	return end
}

func (p Pattern) regexp() *regexp.Regexp { return p.matcher().Regexp }

// Matches reports whether the pattern occurs in text.
func (p Pattern) Matches(text string) bool { return p != "" && p.matcher().matchEnd(text) >= 0 }

// Remove returns text without the pattern's matches.
func (p Pattern) Remove(text string) string { return p.regexp().ReplaceAllString(text, "") }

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
	end := p.matcher().matchEnd(text)
	if end < 0 {
		return "", false
	}
	return text[end:], true
}
