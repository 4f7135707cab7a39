package term

const tabWidth = 8

type savedCursor struct {
	x, y     int
	pen      Style
	charsets charsets
	origin   bool
}

// column is the cursor's column, with a pending wrap counted as the last one.
func (e *emulator) column() int {
	return min(e.x, e.size.Cols-1)
}

// moveTo takes a row as the program counts it: from the top margin in origin mode.
func (e *emulator) moveTo(x, y int) {
	if x == 0 && y == 0 {
		e.startOver()
	}
	e.redraws = true
	e.moveToColumn(x)
	if e.modes.has(modeOrigin) {
		e.y = clamp(y+e.top, e.top, e.bottom)
	} else {
		e.y = clamp(y, 0, e.size.Rows-1)
	}
}

func (e *emulator) moveToColumn(x int) {
	e.x = clamp(x, 0, e.size.Cols-1)
}

// moveBy stops at a margin unless the cursor starts beyond it.
func (e *emulator) moveBy(dx, dy int) {
	if dy < 0 {
		e.redraws = true
	}
	top := e.top
	bottom := e.bottom
	if e.y < top {
		top = 0
	}
	if e.y > bottom {
		bottom = e.size.Rows - 1
	}
	e.moveToColumn(e.column() + dx)
	e.y = clamp(e.y+dy, top, bottom)
}

func (e *emulator) lineFeed() {
	e.grid.rows[e.y].wrapped = false
	e.x = e.column()
	e.nextRow()
}

func (e *emulator) nextRow() {
	if e.y == e.bottom {
		e.scrollUp(1)
	} else if e.y < e.size.Rows-1 {
		e.y++
	}
}

func (e *emulator) reverseLineFeed() {
	e.redraws = true
	e.x = e.column()
	if e.y == e.top {
		e.grid.scroll(e.top, e.bottom, -1, e.blank())
	} else if e.y > 0 {
		e.y--
	}
}

// tab moves over n tab stops, backwards if n is negative.
func (e *emulator) tab(n int) {
	for n > 0 && e.x < e.size.Cols-1 {
		e.x++
		if e.tabs[e.x] {
			n--
		}
	}
	for n < 0 && e.x > 0 {
		e.x--
		if e.tabs[e.x] {
			n++
		}
	}
}

func (e *emulator) clearTabs(which int) {
	const atCursor, all = 0, 3
	switch which {
	case atCursor:
		e.tabs[e.column()] = false
	case all:
		clear(e.tabs)
	}
}

func (e *emulator) extendTabs() {
	for x := len(e.tabs); x < e.size.Cols; x++ {
		e.tabs = append(e.tabs, x%tabWidth == 0)
	}
}

func (e *emulator) setMargins(top, bottom int) {
	if bottom == 0 || bottom > e.size.Rows {
		bottom = e.size.Rows
	}
	if top < bottom {
		e.top = top - 1
		e.bottom = bottom - 1
		e.moveTo(0, 0)
	}
}

func (e *emulator) clearMargins() {
	e.top = 0
	e.bottom = e.size.Rows - 1
}

func (e *emulator) saveCursor() {
	e.saved = savedCursor{x: e.x, y: e.y, pen: e.pen, charsets: e.charsets, origin: e.modes.has(modeOrigin)}
}

func (e *emulator) restoreCursor() {
	e.x = min(e.saved.x, e.size.Cols-1)
	e.y = min(e.saved.y, e.size.Rows-1)
	e.pen = e.saved.pen
	e.charsets = e.saved.charsets
	e.modes.set(modeOrigin, e.saved.origin)
}
