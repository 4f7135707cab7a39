package term

import "slices"

// reflowedRow is a row on its way to a grid of another size.
type reflowedRow struct {
	cells   Line
	wrapped bool
}

func (e *emulator) resize(size Size) {
	if size == e.size {
		return
	}
	e.endFlood()
	e.reflowMain(size)
	if e.alternate != nil {
		e.main.saved.x = e.main.x
		e.main.saved.y = e.main.y
		e.cropAlternate(size)
	}
	e.size = size
	e.clearMargins()
	e.extendTabs()
	e.last.close()
}

func (e *emulator) cropAlternate(size Size) {
	s := e.alternate
	var rows []reflowedRow
	for y := range min(e.size.Rows, size.Rows) {
		cropped := e.lineOf(s, y).Wrap(size.Cols)[0]
		rows = append(rows, reflowedRow{cells: cropped})
	}
	e.refill(s, size, rows)
	s.x = min(s.x, size.Cols-1)
	s.y = min(s.y, size.Rows-1)
}

// reflowMain wraps the main screen's lines anew. Rows that no longer fit go to the
// history, and a full screen that grows takes rows back from it.
func (e *emulator) reflowMain(size Size) {
	s := e.main
	lines, cursor, full := e.unwrapMain()
	var rows []reflowedRow
	for number, line := range lines {
		wrapped := wrapRows(line, size.Cols)
		if number == cursor.Line {
			s.x, s.y = locate(wrapped, cursor.Cell)
			s.y += len(rows)
		}
		rows = append(rows, wrapped...)
	}
	for full && len(rows) < size.Rows && e.history.count > 0 {
		line := decodeLine(e.history.takeLast()).Trimmed()
		older := wrapRows(line, size.Cols)
		rows = slices.Concat(older, rows)
		s.y += len(older)
	}
	overflow := clamp(len(rows)-size.Rows, 0, s.y)
	for _, r := range rows[:overflow] {
		e.history.add([]byte(r.cells.Render()), r.wrapped)
	}
	e.refill(s, size, rows[overflow:min(len(rows), overflow+size.Rows)])
	s.y -= overflow
}

// unwrapMain returns the lines in use, the cursor among them, and whether they fill the screen.
func (e *emulator) unwrapMain() (lines []Line, cursor Position, full bool) {
	s := e.main
	used := e.size.Rows
	for used > s.y+1 && len(e.lineOf(s, used-1)) == 0 {
		used--
	}
	var line Line
	if e.history.endsMidLine() {
		line = decodeLine(e.history.takeLast())
	}
	for y := range used {
		cells := e.lineOf(s, y)
		if y == s.y {
			for cells.Width() < s.x {
				cells = append(cells, blankCell)
			}
			cursor = Position{Line: len(lines), Cell: len(line)}
			if s.x > 0 {
				cursor.Cell += len(cells.Wrap(s.x)[0])
			}
		}
		line = append(line, cells...)
		if !s.grid.rows[y].wrapped || y == used-1 {
			lines = append(lines, line)
			line = nil
		}
	}
	return lines, cursor, used == e.size.Rows
}

func (e *emulator) lineOf(s *screen, y int) Line {
	e.line = e.appendRow(e.line[:0], s.grid.read(y), s.grid.rows[y].wrapped)
	return decodeLine(e.line)
}

func wrapRows(line Line, cols int) []reflowedRow {
	parts := line.Wrap(cols)
	rows := make([]reflowedRow, len(parts))
	for i, part := range parts {
		rows[i] = reflowedRow{cells: part, wrapped: i < len(parts)-1}
	}
	return rows
}

// locate finds the column and row of a line's nth cell.
func locate(rows []reflowedRow, n int) (x, y int) {
	for y < len(rows)-1 && n >= len(rows[y].cells) {
		n -= len(rows[y].cells)
		y++
	}
	cells := rows[y].cells
	return cells[:min(n, len(cells))].Width(), y
}

func (e *emulator) refill(s *screen, size Size, rows []reflowedRow) {
	s.grid = newGrid(size)
	for y, r := range rows {
		var cells []cell
		for _, c := range r.cells {
			style := e.styleNumber(c.Style)
			cells = append(cells, cell{glyph: e.glyphFor([]byte(c.Text)), style: style})
			if c.Width == 2 {
				cells = append(cells, cell{glyph: wideTail, style: style})
			}
		}
		if r.wrapped {
			cells = append(cells, cell{glyph: wrapGap})
		}
		copy(s.grid.edit(y), cells)
		s.grid.rows[y].wrapped = r.wrapped
	}
}
