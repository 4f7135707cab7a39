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
	for offset := 0; ; offset += len(needle) {
		at := bytes.Index(text[offset:], needle)
		if at < 0 {
			return spans
		}
		offset += at
		spans = append(spans, Span{Start: cellAt(offset), End: cellAt(offset+len(needle)-1) + 1})
	}
}

// Find returns the nearest match after from, or before it, going round the end.
func (t *Transcript) Find(query string, from Position, backward bool) (Position, bool) {
	needle := appendFolded(nil, []byte(strings.TrimRight(query, " ")))
	count, step := len(t.lines), 1
	if backward {
		step = count - 1
	}
	var text []byte
	index := clamp(from.Line-t.first, 0, count-1)
	for visited := 0; visited <= count; visited, index = visited+1, (index+step)%count {
		// Decoding into cells is slow, so it waits until the bytes hold the query.
		if text = appendFolded(text[:0], t.lines[index]); !bytes.Contains(text, needle) {
			continue
		}
		spans := t.Line(t.first + index).Matches(query)
		if backward {
			slices.Reverse(spans)
		}
		for _, span := range spans {
			at := Position{Line: t.first + index, Cell: span.Start}
			if visited > 0 || backward && at.Before(from) || !backward && from.Before(at) {
				return at, true
			}
		}
	}
	return Position{}, false
}

// appendFolded appends a stored line in lower case, without its SGR and links.
func appendFolded(out, stored []byte) []byte {
	for i := 0; i < len(stored); i++ {
		switch b := stored[i]; {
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
	if 0x2e00 <= r && r < 0xa640 || 0xac00 <= r && r < 0xff00 || r >= 0x1f000 {
		return r
	}
	return unicode.ToLower(r)
}
