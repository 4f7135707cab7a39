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

var emptyCell = cell{glyph: ' '}

func trimEmpty(cells []cell) []cell {
	for len(cells) > 0 && cells[len(cells)-1] == emptyCell {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// store keeps cells in vt10x. It has no cell setter, so cells go in as escape
// sequences, with the style's number as the 24-bit foreground colour.
//
// vt10x takes 32 bytes a cell, so it covers only as much of the screen as has been used. The rest is empty.
type store struct {
	vt      vt10x.Terminal
	covered Size
	screen  Size
	pen     uint32
	script  []byte
}

func newStore(size Size) *store {
	return &store{vt: vt10x.New(vt10x.WithSize(1, 1)), screen: size}
}

func (s *store) isBeyond(y int) bool { return y >= s.covered.Rows }

// cover makes room for so many columns and rows. Growing copies every cell, so it takes long steps.
func (s *store) cover(needed Size) {
	if needed.Cols <= s.covered.Cols && needed.Rows <= s.covered.Rows {
		return
	}
	grown := func(have, need, least, most int) int {
		if need <= have {
			return have
		}
		return min(max(need, 2*have, least), most)
	}
	const leastCols, leastRows = 256, 64
	s.covered.Cols = grown(s.covered.Cols, needed.Cols, leastCols, s.screen.Cols)
	s.covered.Rows = grown(s.covered.Rows, needed.Rows, leastRows, s.screen.Rows)
	s.pen = 0
	s.run(append(s.script, "\x1b[m"...)) // new cells take the pen
	s.vt.Resize(s.covered.Cols, s.covered.Rows)
}

func (s *store) cell(x, y int) cell {
	glyph := s.vt.Cell(x, y)
	if glyph.FG == vt10x.DefaultFG {
		return cell{glyph: glyph.Char}
	}
	return cell{glyph: glyph.Char, style: uint32(glyph.FG)}
}

// coveredPart returns those of a row's cells that vt10x has room for.
func (s *store) coveredPart(y int, cells []cell) []cell {
	if s.isBeyond(y) {
		return nil
	}
	return cells[:s.covered.Cols]
}

func (s *store) load(y int, cells []cell) {
	covered := s.coveredPart(y, cells)
	for x := range covered {
		covered[x] = s.cell(x, y)
	}
	fill(cells[len(covered):], emptyCell)
}

// save writes the cells of a row that differ, because vt10x allocates for each rune.
func (s *store) save(y int, cells []cell) {
	used := len(trimEmpty(cells))
	if used > 0 {
		s.cover(Size{Cols: used, Rows: y + 1})
	}
	script := s.script
	cursor := -1
	for x, c := range s.coveredPart(y, cells) {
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
	if s.isBeyond(top) {
		return
	}
	s.cover(Size{Rows: bottom + 1})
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
