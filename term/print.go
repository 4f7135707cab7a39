package term

import "unicode/utf8"

// charsets says which of G0 and G1 hold the DEC line-drawing set, and which is in use.
type charsets struct{ g0, g1, shifted bool }

func (c charsets) drawsLines() bool {
	if c.shifted {
		return c.g1
	}
	return c.g0
}

// lineDrawing maps the bytes from ` to ~.
var lineDrawing = []rune("◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")

func (e *emulator) print(text []byte) {
	for len(text) > 0 {
		e.collect()
		if text[0] < del && !e.insert && !e.charsets.drawsLines() {
			printed := e.printASCII(text)
			text = text[printed:]
			continue
		}
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		if '`' <= r && r <= '~' && e.charsets.drawsLines() {
			r = lineDrawing[r-'`']
		}
		e.printRune(r)
	}
}

// printASCII prints the leading ASCII that fits in the row, and returns its length.
func (e *emulator) printASCII(text []byte) int {
	e.makeRoom(1)
	style := e.styleNumber(e.pen)
	cells := e.grid.edit(e.y)
	splitWide(cells, e.x)
	room := cells[e.x:]
	text = text[:min(len(text), len(room))]
	n := 0
	for ; n < len(text) && text[n] < del; n++ {
		room[n] = cell{glyph: rune(text[n]), style: style}
	}
	e.x += n
	if n < len(room) && room[n].glyph == wideTail {
		room[n].glyph = ' '
	}
	e.last.startASCII(text[n-1])
	return n
}

func (e *emulator) printRune(r rune) {
	widthBefore := e.last.width
	step := e.last.add(r)
	switch step {
	case clusterGrew:
		e.x = max(e.x-widthBefore, 0)
		if e.insert {
			e.deleteCells(widthBefore)
		}
		e.putLast()
	case clusterStarted:
		e.putLast()
	case runeDropped:
	}
}

func (e *emulator) putLast() {
	width := e.last.width
	e.makeRoom(width)
	if e.insert {
		e.insertCells(width)
	}
	style := e.styleNumber(e.pen)
	cells := e.grid.edit(e.y)
	splitWide(cells, e.x)
	splitWide(cells, e.x+width)
	cells[e.x] = cell{glyph: e.glyphFor(e.last.text), style: style}
	if width == 2 {
		cells[e.x+1] = cell{glyph: wideTail, style: style}
	}
	e.x += width
}

// repeatLast is REP. More than a screenful would only waste time.
func (e *emulator) repeatLast(times int) {
	if len(e.last.text) == 0 {
		return
	}
	for range min(times, e.size.Cols*e.size.Rows) {
		e.putLast()
	}
}

// makeRoom wraps, or steps back where wrapping is off, until width cells fit.
func (e *emulator) makeRoom(width int) {
	switch {
	case e.x+width <= e.size.Cols:
	case !e.modes.has(modeWrap):
		e.x = e.size.Cols - width
	default:
		if e.x < e.size.Cols {
			cells := e.grid.edit(e.y)
			splitWide(cells, e.x)
			cells[e.x] = cell{glyph: wrapGap}
		}
		e.grid.rows[e.y].wrapped = true
		e.x = 0
		e.nextRow()
	}
}

// splitWide blanks a wide cluster that lies across the left edge of column x.
func splitWide(cells []cell, x int) {
	if 0 < x && x < len(cells) && cells[x].glyph == wideTail {
		cells[x-1].glyph = ' '
		cells[x].glyph = ' '
	}
}
