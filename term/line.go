package term

import (
	"strings"
	"unicode/utf8"
)

// Cell is one grapheme of a Line.
type Cell struct {
	Text  string
	Width int
	Style Style
}

var blankCell = Cell{Text: " ", Width: 1}

// Line is an unwrapped line, or a part of one.
type Line []Cell

// decodeLine reads a stored line by the rules that the screen applies, which also
// cleans what the flood path kept as it came.
func decodeLine(stored []byte) Line {
	var (
		line = make(Line, 0, min(len(stored), 256))
		p    parser
		pen  Style
		last cluster
	)
	for len(stored) > 0 {
		found, rest := p.next(stored)
		stored = rest
		switch found {
		case tokenText:
			line = line.appendText(p.text, &last, pen)
			continue
		case tokenCSI:
			pen.apply(p.params)
		case tokenOSC:
			pen.link = linkOf(strings.TrimPrefix(string(p.payload), "8;"))
		default:
		}
		last.close()
	}
	return line.appendText(p.cutRune, &last, pen)
}

func (l Line) appendText(text []byte, last *cluster, pen Style) Line {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		step := last.add(r)
		if step == clusterGrew {
			l = l[:len(l)-1]
		}
		if step != runeDropped {
			l = append(l, Cell{Text: string(last.text), Width: last.width, Style: pen})
		}
	}
	return l
}

func (l Line) trimmed() Line {
	for len(l) > 0 && l[len(l)-1] == blankCell {
		l = l[:len(l)-1]
	}
	return l
}

// Width counts the line's columns.
func (l Line) Width() int {
	width := 0
	for _, c := range l {
		width += c.Width
	}
	return width
}

// Wrap cuts the line into rows of at most cols columns. A blank line is one row.
func (l Line) Wrap(cols int) []Line {
	var rows []Line
	start := 0
	used := 0
	for i, c := range l {
		if used+c.Width > cols && i > start {
			rows = append(rows, l[start:i])
			start = i
			used = 0
		}
		used += c.Width
	}
	return append(rows, l[start:])
}

// Text is the line without its styles.
func (l Line) Text() string {
	var text strings.Builder
	for _, c := range l {
		text.WriteString(c.Text)
	}
	return text.String()
}

// Render is the line with its styles, starting and ending in the default one.
func (l Line) Render() string {
	var (
		out []byte
		pen Style
	)
	for _, c := range l {
		if c.Style != pen {
			out = c.Style.appendChange(out, pen)
			pen = c.Style
		}
		out = append(out, c.Text...)
	}
	if pen != (Style{}) {
		out = Style{}.appendChange(out, pen)
	}
	return string(out)
}
