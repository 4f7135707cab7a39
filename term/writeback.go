package term

import "slices"

// grid is the write-back fast path. Rows being edited are held outside the store until
// they have settled, so a cell that changes many times, as a spinner's does, reaches vt10x
// once. The plain path is the same with a commit after every token.
type grid struct {
	store   *store
	cols    int
	rows    []row
	scratch []cell
}

type row struct {
	cells    []cell // the row's content while held, and a spare buffer otherwise
	held     bool
	unedited int  // readings of the screen since it was edited
	wrapped  bool // the text runs on into the next row

	// Each form of the row is kept until it is edited.
	rendered      string
	text          TextRow
	renderedStale bool
	textStale     bool
}

func newGrid(size Size) grid {
	return grid{
		store:   newStore(size),
		cols:    size.Cols,
		rows:    make([]row, size.Rows),
		scratch: make([]cell, size.Cols),
	}
}

// read returns a row's cells, which hold until the next call.
func (g *grid) read(y int) []cell {
	if g.rows[y].held {
		return g.rows[y].cells
	}
	g.store.load(y, g.scratch)
	return g.scratch
}

// edit returns a row's cells for changing.
func (g *grid) edit(y int) []cell {
	wasHeld := g.rows[y].held
	cells := g.hold(y)
	if !wasHeld {
		g.store.load(y, cells)
	}
	return cells
}

func (g *grid) hold(y int) []cell {
	r := &g.rows[y]
	if r.cells == nil {
		r.cells = make([]cell, g.cols)
	}
	r.held = true
	r.unedited = 0
	r.renderedStale = true
	r.textStale = true
	return r.cells
}

func (g *grid) clear(y int, blank cell) {
	r := &g.rows[y]
	r.wrapped = false
	isUntouched := r.cells == nil && blank == emptyCell && g.store.isBeyond(y)
	if !isUntouched { // a huge screen is mostly that
		fill(g.hold(y), blank)
	}
}

// scroll moves rows top to bottom up by n, or down if n is negative, and clears those that come in.
func (g *grid) scroll(top, bottom, n int, blank cell) {
	region := g.rows[top : bottom+1]
	n = clamp(n, -len(region), len(region))
	isInStore := func(r row) bool { return !r.held }
	if slices.ContainsFunc(region, isInStore) {
		g.store.scroll(top, bottom, n)
	}
	rotate(region, (n+len(region))%len(region))
	for y := bottom + 1 - n; y <= bottom; y++ { // after a move up
		g.clear(y, blank)
	}
	for y := top; y < top-n; y++ { // after a move down
		g.clear(y, blank)
	}
}

// commit stores the rows that have been left alone since so many calls ago.
func (g *grid) commit(readings int) {
	for y := range g.rows {
		r := &g.rows[y]
		if r.held && r.unedited >= readings {
			g.store.save(y, r.cells)
			r.held = false
		}
		r.unedited++
	}
}

func rotate(rows []row, n int) {
	if n == 1 {
		first := rows[0]
		copy(rows, rows[1:])
		rows[len(rows)-1] = first
		return
	}
	slices.Reverse(rows[:n])
	slices.Reverse(rows[n:])
	slices.Reverse(rows)
}

func fill(cells []cell, with cell) {
	if len(cells) == 0 {
		return
	}
	cells[0] = with
	for done := 1; done < len(cells); done *= 2 {
		copy(cells[done:], cells[:done])
	}
}
