package pager

import (
	"slices"

	"tackup/term"
)

// Draw returns the window's rows and cursor at a size. It leaves the pager as it is.
func (p *Pager) Draw(size term.Size) (rows []string, cursor term.Cursor) {
	resized := *p
	resized.Resize(size)
	rows = make([]string, size.Rows)
	for y, row := range resized.visibleRows() {
		rows[y] = resized.drawRow(row)
	}
	return rows, resized.drawCursor()
}

// Place returns the number of the line that is being read, from one, and how many there are.
func (p *Pager) Place() (line, lines int) {
	at := p.top
	if p.hasKeys {
		at = p.cursor
	}
	return at.Line - p.text.start().Line + 1, p.text.lineCount()
}

// HasLostLines reports whether the terminal has dropped its oldest lines.
func (p *Pager) HasLostLines() bool {
	return p.text.start().Line > 0
}

func (p *Pager) visibleRows() []term.Position {
	row := p.top
	rows := []term.Position{row}
	for len(rows) < p.rows {
		next := p.text.rowAfter(row, 1)
		if next == row {
			break
		}
		row = next
		rows = append(rows, row)
	}
	return rows
}

// cursorRow is the cursor's row in the window, or -1.
func (p *Pager) cursorRow() int {
	return slices.Index(p.visibleRows(), p.text.rowOf(p.cursor))
}

func (p *Pager) drawCursor() term.Cursor {
	if !p.hasKeys || p.isSheet {
		return term.Cursor{}
	}
	x := min(p.text.columnOf(p.cursor), p.text.cols-1)
	y := p.cursorRow()
	return term.Cursor{X: x, Y: y, Shown: y >= 0}
}

func (p *Pager) drawRow(row term.Position) string {
	from, to := p.selection.span(p.cursor)
	matches := p.text.line(row.Line).Matches(p.search.query)
	cells := slices.Clone(p.text.cells(row))
	for i := range cells {
		at := term.Position{Line: row.Line, Cell: row.Cell + i}
		for len(matches) > 0 && matches[0].End <= at.Cell {
			matches = matches[1:]
		}
		isSelected := !at.Before(from) && at.Before(to)
		isMatch := len(matches) > 0 && matches[0].Start <= at.Cell
		if isSelected {
			cells[i].Style = term.Selected
		} else if isMatch {
			cells[i].Style = term.Highlighted
		}
	}
	return cells.Render()
}
