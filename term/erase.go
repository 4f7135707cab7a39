package term

// blank is an erased cell: it keeps the pen's background and nothing else.
func (e *emulator) blank() cell {
	e.collect()
	return cell{glyph: ' ', style: e.styleNumber(Style{background: e.pen.background})}
}

func (e *emulator) eraseCells(from, to int) {
	to = min(to, e.size.Cols)
	if from >= to {
		return
	}
	if from == 0 && to == e.size.Cols {
		e.grid.clear(e.y, e.blank())
		return
	}
	cells := e.grid.edit(e.y)
	splitWide(cells, from)
	splitWide(cells, to)
	fill(cells[from:to], e.blank())
	if to == e.size.Cols {
		e.grid.rows[e.y].wrapped = false
	}
}

// What EL and ED erase, counted from the cursor.
const (
	eraseAfter = iota
	eraseBefore
	eraseAll
	eraseScrollback
)

func (e *emulator) eraseInLine(which int) {
	switch which {
	case eraseAfter:
		e.eraseCells(e.x, e.size.Cols)
	case eraseBefore:
		e.eraseCells(0, e.x+1)
	case eraseAll:
		e.eraseCells(0, e.size.Cols)
	}
}

func (e *emulator) eraseInDisplay(which int) {
	switch which {
	case eraseAfter:
		e.eraseInLine(eraseAfter)
		e.eraseRows(e.y+1, e.size.Rows)
	case eraseBefore:
		e.eraseInLine(eraseBefore)
		e.eraseRows(0, e.y)
	case eraseAll:
		e.startOver()
		e.eraseRows(0, e.size.Rows)
	case eraseScrollback:
		e.history.clear()
	}
}

// startOver gives a follower the lines of plain output before the program clears them.
func (e *emulator) startOver() {
	if !e.redraws && e.history.follower != nil {
		e.history.follower.addScreen(e.y)
	}
	e.redraws = true
}

func (e *emulator) eraseRows(from, to int) {
	if from == 0 && to > 0 && e.screen == e.main {
		e.history.open = false
	}
	blank := e.blank()
	for y := from; y < to; y++ {
		e.grid.clear(y, blank)
	}
}

func (e *emulator) insertCells(n int) {
	e.x = e.column()
	n = min(n, e.size.Cols-e.x)
	cells := e.grid.edit(e.y)
	splitWide(cells, e.x)
	splitWide(cells, len(cells)-n)
	copy(cells[e.x+n:], cells[e.x:])
	fill(cells[e.x:e.x+n], e.blank())
}

func (e *emulator) deleteCells(n int) {
	e.x = e.column()
	n = min(n, e.size.Cols-e.x)
	cells := e.grid.edit(e.y)
	splitWide(cells, e.x)
	splitWide(cells, e.x+n)
	last := &cells[len(cells)-1]
	if last.glyph == wrapGap {
		last.glyph = ' '
	}
	copy(cells[e.x:], cells[e.x+n:])
	fill(cells[len(cells)-n:], e.blank())
}

// deleteRows removes n rows at the cursor, or inserts them if n is negative.
func (e *emulator) deleteRows(n int) {
	if e.top <= e.y && e.y <= e.bottom {
		e.grid.scroll(e.y, e.bottom, n, e.blank())
		e.x = 0
	}
}

// scrollUp keeps the rows that leave by the top of the main screen.
func (e *emulator) scrollUp(n int) {
	if e.screen == e.main && e.top == 0 {
		for y := range min(n, e.bottom+1) {
			wrapped := e.grid.rows[y].wrapped
			e.line = e.appendRow(e.line[:0], e.grid.read(y), wrapped)
			e.history.add(e.line, wrapped)
		}
	}
	e.grid.scroll(e.top, e.bottom, n, e.blank())
}
