package term

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is the cells of one line from Start up to End.
type Span struct{ Start, End int }

// Matches returns where query occurs in the line, in any letter case.
func (l Line) Matches(query string) []Span {
	needle := appendFolded(nil, []byte(query))
	if len(needle) == 0 {
		return nil
	}
	var text []byte
	ends := make([]int, len(l))
	for i, c := range l {
		text = appendFolded(text, []byte(c.Text))
		ends[i] = len(text)
	}
	cellAt := func(offset int) int {
		i, _ := slices.BinarySearch(ends, offset+1)
		return i
	}
	var spans []Span
	searched := 0
	for {
		at := bytes.Index(text[searched:], needle)
		if at < 0 {
			return spans
		}
		start := searched + at
		searched = start + len(needle)
		spans = append(spans, Span{Start: cellAt(start), End: cellAt(searched-1) + 1})
	}
}

// Find returns the nearest match after from, or before it, going round the end.
func (t *Transcript) Find(query string, from Position, backward bool) (Position, bool) {
	needle := appendFolded(nil, []byte(strings.TrimRight(query, " ")))
	count := t.lines.count()
	step := 1
	if backward {
		step = -1
	}
	isAhead := func(at Position) bool {
		if backward {
			return at.Before(from)
		}
		return from.Before(at)
	}
	start := clamp(from.Line-t.first, 0, count-1)
	var text []byte
	for visited := range count + 1 { // the first line again, for what lies behind from
		index := (count + start + visited*step) % count
		text = appendFolded(text[:0], t.lines.at(index))
		if !bytes.Contains(text, needle) {
			continue // decoding into cells is slow, so it waits until the bytes hold the query
		}
		spans := t.Line(t.first + index).Matches(query)
		if backward {
			slices.Reverse(spans)
		}
		for _, span := range spans {
			at := Position{Line: t.first + index, Cell: span.Start}
			if visited > 0 || isAhead(at) {
				return at, true
			}
		}
	}
	return Position{}, false
}

// appendFolded appends a stored line in lower case, without its SGR and links.
func appendFolded(out, stored []byte) []byte {
	for i := 0; i < len(stored); i++ {
		b := stored[i]
		switch {
		case 'A' <= b && b <= 'Z':
			out = append(out, b+'a'-'A')
		case b == esc && i+1 < len(stored):
			end := byte('m')
			if stored[i+1] == ']' {
				end = bel
			}
			i += max(bytes.IndexByte(stored[i:], end), 0)
		case b < utf8.RuneSelf:
			out = append(out, b)
		default:
			r, size := utf8.DecodeRune(stored[i:])
			out = utf8.AppendRune(out, lower(r))
			i += size - 1
		}
	}
	return out
}

// lower skips the table search for CJK, Hangul and emoji, which have no case.
func lower(r rune) rune {
	isCJK := 0x2e00 <= r && r < 0xa640
	isHangul := 0xac00 <= r && r < 0xff00
	isEmoji := r >= 0x1f000
	if isCJK || isHangul || isEmoji {
		return r
	}
	return unicode.ToLower(r)
}
