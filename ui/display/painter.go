package display

import (
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// painter knows what the terminal shows, and writes the difference to a picture.
type painter struct {
	cols  int
	shown []string // nil while that is not known
	pen   pen

	// These are kept for their room.
	decoder  term.LineDecoder
	old, new term.Line
}

func (p *painter) forget() { p.shown = nil }

// appendFrame makes a frame of several rows one synchronized update. For a terminal that has none, it hides the cursor.
func (p *painter) appendFrame(out []byte, picture Picture) []byte {
	isKnown := p.shown != nil && p.cols == picture.Cols && len(p.shown) == len(picture.Rows)
	isLarge := !isKnown || countChanged(p.shown, picture.Rows) > 1
	p.pen.out = out
	if isLarge {
		p.pen.write(ansi.SetModeSynchronizedOutput)
		p.pen.showCursor(false)
	}
	if !isKnown {
		p.cols = picture.Cols
		p.shown = make([]string, len(picture.Rows))
		p.pen.eraseScreen()
	} else if isLarge {
		p.scroll(findScroll(p.shown, picture.Rows))
	}
	for y, row := range picture.Rows {
		if row != p.shown[y] {
			p.paintRow(y, row)
		}
	}
	p.pen.setStyle(term.Style{})
	// A hidden cursor is placed too, since an input method opens there.
	p.pen.moveTo(picture.Cursor.X, picture.Cursor.Y)
	p.pen.showCursor(picture.Cursor.Shown)
	if isLarge {
		p.pen.write(ansi.ResetModeSynchronizedOutput)
	}
	return p.pen.out
}

func countChanged(shown, rows []string) (count int) {
	for y, row := range rows {
		if row != shown[y] {
			count++
		}
	}
	return count
}

func (p *painter) scroll(moved scroll) {
	if moved.by != 0 {
		p.pen.scroll(moved)
		moved.apply(p.shown)
	}
}

func (p *painter) paintRow(y int, row string) {
	p.old = p.cellsOf(p.shown[y], p.old)
	p.new = p.cellsOf(row, p.new)
	p.shown[y] = row
	if slices.ContainsFunc(p.old, isCluster) || slices.ContainsFunc(p.new, isCluster) {
		p.rewriteRow(y)
	} else {
		p.patchRow(y)
	}
}

// cellsOf leaves out what does not fit.
func (p *painter) cellsOf(row string, room term.Line) term.Line {
	cells := p.decoder.Decode(row, room)
	width := 0
	for i := range cells {
		width += cells[i].Width
		if width > p.cols {
			return cells[:i].Trimmed()
		}
	}
	return cells.Trimmed()
}

// isCluster is true of a cell of several code points. Terminals disagree on its width,
// so no column is known from there on.
func isCluster(cell term.Cell) bool {
	return len(cell.Text) > 2 && utf8.RuneCountInString(cell.Text) > 1
}

// rewriteRow keeps only what comes before the first change and the first cluster.
func (p *painter) rewriteRow(y int) {
	kept := 0
	for kept < min(len(p.old), len(p.new)) && p.old[kept] == p.new[kept] && !isCluster(p.new[kept]) {
		kept++
	}
	p.pen.moveTo(p.new[:kept].Width(), y)
	p.pen.eraseToEnd()
	p.pen.print(p.new[kept:], p.cols)
}

// patchRow writes the runs of cells that have changed.
func (p *painter) patchRow(y int) {
	const shortestSkip = 5 // cells that cost more to write again than a move does
	old := columns{cells: p.old}
	start, end := 0, 0 // of the run that is open, if they differ
	x := 0
	for i := range p.new {
		cell := &p.new[i]
		if !old.has(x, cell) {
			if start == end || i-end >= shortestSkip {
				p.pen.print(p.new[start:end], p.cols)
				p.pen.moveTo(x, y)
				start = i
			}
			end = i + 1
		}
		x += cell.Width
	}
	p.pen.print(p.new[start:end], p.cols)
	if x < p.old.Width() {
		p.pen.moveTo(x, y)
		p.pen.eraseToEnd()
	}
}

// columns reads a line by column, from left to right.
type columns struct {
	cells term.Line
	x     int // where the first of them starts
}

// has reports whether a cell like this one starts at a column.
func (c *columns) has(x int, cell *term.Cell) bool {
	for len(c.cells) > 0 && c.x < x {
		c.x += c.cells[0].Width
		c.cells = c.cells[1:]
	}
	if len(c.cells) == 0 {
		return c.x <= x && cell.IsBlank()
	}
	return c.x == x && c.cells[0] == *cell
}
