package term

import (
	"strconv"
	"unicode/utf8"

	"github.com/hinshun/vt10x"
)

// cell is a glyph and the number of its style.
type cell struct {
	glyph rune
	style uint32
}

// store keeps cells in vt10x. It has no cell setter, so cells go in as escape
// sequences, with the style's number as the 24-bit foreground colour.
type store struct {
	vt     vt10x.Terminal
	pen    uint32
	script []byte
}

func newStore(size Size) *store {
	s := &store{vt: vt10x.New(vt10x.WithSize(size.Cols, size.Rows))}
	s.run(append(s.script, "\x1b[2J"...)) // its own reset swaps rows and columns
	return s
}

func (s *store) cell(x, y int) cell {
	glyph := s.vt.Cell(x, y)
	if glyph.FG == vt10x.DefaultFG {
		return cell{glyph: glyph.Char}
	}
	return cell{glyph: glyph.Char, style: uint32(glyph.FG)}
}

func (s *store) load(y int, cells []cell) {
	for x := range cells {
		cells[x] = s.cell(x, y)
	}
}

// save writes the cells of a row that differ, because vt10x allocates for each rune.
func (s *store) save(y int, cells []cell) {
	script := s.script
	cursor := -1
	for x, c := range cells {
		if s.cell(x, y) == c {
			continue
		}
		if x != cursor {
			script = appendCSI(script, 'H', y+1, x+1)
		}
		if c.style != s.pen {
			s.pen = c.style
			script = appendCSI(script, 'm', 38, 2, int(c.style>>16), int(c.style>>8&255), int(c.style&255))
		}
		script = utf8.AppendRune(script, c.glyph)
		cursor = x + 1
	}
	s.run(script)
}

// scroll moves rows top to bottom up by n, or down if n is negative.
func (s *store) scroll(top, bottom, n int) {
	script := appendCSI(s.script, 'r', top+1, bottom+1)
	if n > 0 {
		s.run(appendCSI(script, 'S', n))
	} else {
		s.run(appendCSI(script, 'T', -n))
	}
}

func (s *store) run(script []byte) {
	if len(script) > 0 {
		_, _ = s.vt.Write(script) // fails only on a cut rune, and scripts have none
	}
	s.script = script[:0]
}

func appendCSI(out []byte, final byte, first int, rest ...int) []byte {
	out = append(out, esc, '[')
	out = strconv.AppendInt(out, int64(first), 10)
	out = appendParams(out, rest...)
	return append(out, final)
}
