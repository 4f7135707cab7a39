package watch

import (
	"strings"
	"sync"
	"unicode"

	"tackup/internal/plain"
)

// folded is text made comparable: lower case, straight apostrophes, one space
// between words and one newline between rows.
type folded string

func fold(text string) folded {
	var rows []string
	for line := range strings.Lines(text) {
		if row := plain.OneLine(line); row != "" {
			rows = append(rows, row)
		}
	}
	return folded(strings.Map(foldRune, strings.Join(rows, "\n")))
}

func foldRune(r rune) rune {
	if r == '’' || r == '‘' || r == 'ʼ' {
		return '\''
	}
	return unicode.ToLower(r)
}

// needles holds each phrase as it is searched for. Phrases come from tables and settings, so they are few.
var needles = struct {
	sync.Mutex
	byPhrase map[string]string
}{byPhrase: map[string]string{}}

func needleOf(phrase string) string {
	needles.Lock()
	defer needles.Unlock()
	needle, known := needles.byPhrase[phrase]
	if !known {
		needle = strings.Map(foldRune, plain.OneLine(phrase))
		needles.byPhrase[phrase] = needle
	}
	return needle
}

// find returns where a phrase first occurs. A row may break anywhere in it: at a
// space, which the break replaces, or inside a word.
func (f folded) find(phrase string) (start, end int, found bool) {
	needle := needleOf(phrase)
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

func (f folded) startsWith(phrase string) bool {
	_, ok := f.prefixLength(needleOf(phrase))
	return ok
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
