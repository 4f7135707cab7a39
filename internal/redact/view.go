package redact

import (
	"slices"
	"strings"
)

// rowEdge is what may lie on either side of a wrap: indent, and the edge of a box.
const rowEdge = " \u00a0\r\n│"

// view is text to search, and where in the original it came from.
type view struct {
	text            string
	starts, origins []int // of each row, here and in the original; nil if text is the original
}

// unwrap joins rows as if each break were a wrap inside a word. A blank row is no wrap, and stays.
func unwrap(text string) view {
	var joined strings.Builder
	var starts, origins []int
	offset := 0
	for row := range strings.Lines(text) {
		content := strings.Trim(row, rowEdge)
		starts, origins = append(starts, joined.Len()), append(origins, offset+strings.Index(row, content))
		if content == "" {
			content = "\n"
		}
		joined.WriteString(content)
		offset += len(row)
	}
	return view{text: joined.String(), starts: starts, origins: origins}
}

func (v view) origin(at int) int {
	if v.origins == nil {
		return at
	}
	next, _ := slices.BinarySearch(v.starts, at+1)
	return v.origins[next-1] + at - v.starts[next-1]
}

func (v view) startsRow(at int) bool { return at == 0 || v.origin(at-1) != v.origin(at)-1 }

// startsWord also allows for the "\n" of an escaped string, whose n is no part of a word.
func (v view) startsWord(at int) bool {
	if v.startsRow(at) || at >= 2 && v.text[at-2] == '\\' {
		return true
	}
	before := v.text[at-1] | 0x20
	return before < 'a' || before > 'z'
}

// occurrences finds a value, in which a wrap may have taken the place of a space.
func (v view) occurrences(value string) []span {
	var found []span
	first, _, _ := strings.Cut(value, " ")
	for from := 0; ; from++ {
		skipped := strings.Index(v.text[from:], first)
		if skipped < 0 {
			return found
		}
		from += skipped
		at, matched := from, 0
		for ; matched < len(value) && at < len(v.text); matched++ {
			if v.text[at] == value[matched] {
				at++
			} else if value[matched] != ' ' || !v.startsRow(at) {
				break
			}
		}
		if matched == len(value) {
			found = append(found, span{start: from, end: at})
		}
	}
}
