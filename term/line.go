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

// IsBlank reports whether the cell is as an erased one in the default style.
func (c Cell) IsBlank() bool { return c == blankCell }

// Line is an unwrapped line, or a part of one.
type Line []Cell

func decodeLine(stored []byte) Line {
	var decoder LineDecoder
	return decoder.decode(make(Line, 0, min(len(stored), 256)), string(stored), stored)
}

// LineDecoder reads text, SGR and links by the rules that the screen applies, and drops all else. That also
// cleans what the flood path kept as it came. It reuses its buffers.
type LineDecoder struct {
	parser parser
	last   cluster
	input  []byte
}

// Decode returns a row's cells, in the room of an old line.
func (d *LineDecoder) Decode(row string, room Line) Line {
	d.input = append(d.input[:0], row...)
	return d.decode(room[:0], row, d.input)
}

// decode takes the row in both forms. The parser reads bytes, and the cells share the string.
func (d *LineDecoder) decode(line Line, row string, input []byte) Line {
	p := &d.parser
	p.enter(inGround)
	p.cutRune = p.cutRune[:0]
	d.last.close()
	var pen Style
	for len(input) > 0 {
		found, rest := p.next(input)
		input = rest
		switch found {
		case tokenText:
			end := len(row) - len(rest)
			line = d.appendText(line, row[end-len(p.text)-len(p.cutRune):end], pen)
			continue
		case tokenCSI:
			pen.apply(p.params)
		case tokenOSC:
			pen.link = linkOf(strings.TrimPrefix(string(p.payload), "8;"))
		default:
		}
		d.last.close()
	}
	return line
}

func (d *LineDecoder) appendText(line Line, text string, pen Style) Line {
	for start, r := range text {
		if r < del {
			d.last.startASCII(byte(r))
			line = append(line, Cell{Text: text[start : start+1], Width: 1, Style: pen})
			continue
		}
		step := d.last.add(r)
		switch {
		case step == clusterGrew:
			line[len(line)-1] = Cell{Text: string(d.last.text), Width: d.last.width, Style: pen}
		case step == clusterStarted && r == utf8.RuneError:
			line = append(line, Cell{Text: string(utf8.RuneError), Width: d.last.width, Style: pen})
		case step == clusterStarted:
			line = append(line, Cell{Text: text[start : start+len(d.last.text)], Width: d.last.width, Style: pen})
		}
	}
	return line
}

// Trimmed is the line without the blanks at its end.
func (l Line) Trimmed() Line {
	for len(l) > 0 && l[len(l)-1].IsBlank() {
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
			out = c.Style.AppendChange(out, pen)
			pen = c.Style
		}
		out = append(out, c.Text...)
	}
	if pen != (Style{}) {
		out = Style{}.AppendChange(out, pen)
	}
	return string(out)
}
