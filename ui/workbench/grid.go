package workbench

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/pass"
	"tackup/ui/paint"
)

const (
	// A wide cell holds "✓ 12.4s●Δ", and a narrow one "✓●Δ". Each has a gap after it.
	wideCell   = 10
	narrowCell = 4
	maxCell    = 16
	// nameMargin is a space before a scenario's name, and one after it.
	nameMargin = 2
)

// grid is the selected cell, and the part of the pass that shows around it.
type grid struct {
	columns []int    // of the pass, without those that are not installed
	missing []string // the names of those
	rows    int

	row, column int // selected; column is an index into columns
	top, left   int // the first that show

	nameWidth, cellWidth    int
	shownRows, shownColumns int
}

func newGrid(p pass.Pass) grid {
	g := grid{rows: len(p.Scenarios)}
	g.columns, g.missing = p.Installed()
	if len(g.columns) == 0 {
		g.missing = nil
		for column := range p.Columns {
			g.columns = append(g.columns, column)
		}
	}
	return g
}

func (g *grid) selected() pass.Position {
	return pass.Position{Row: g.row, Column: g.columns[g.column]}
}

func (g *grid) moveBy(rows, columns int) {
	g.row = paint.ClampIndex(g.row+rows, g.rows)
	g.column = paint.ClampIndex(g.column+columns, len(g.columns))
}

func (g *grid) moveTo(at pass.Position) {
	g.row = at.Row
	g.column = max(slices.Index(g.columns, at.Column), 0)
}

// moveToNext goes round, and reports whether any cell is wanted.
func (g *grid) moveToNext(p pass.Pass, isWanted func(pass.Cell) bool) bool {
	count := g.rows * len(g.columns)
	from := g.row*len(g.columns) + g.column
	for ahead := 1; ahead <= count; ahead++ {
		index := (from + ahead) % count
		at := pass.Position{Row: index / len(g.columns), Column: g.columns[index%len(g.columns)]}
		if isWanted(p.Cell(at)) {
			g.moveTo(at)
			return true
		}
	}
	return false
}

// click selects the cell at a place in the grid, and reports whether it was selected already.
func (g *grid) click(x, y int) (again bool) {
	y -= g.headerRows()
	if y < 0 || y >= g.shownRows {
		return false
	}
	before := g.selected()
	g.row = g.top + y
	if x >= g.nameWidth {
		g.column = g.left + min((x-g.nameWidth)/g.cellWidth, g.shownColumns-1)
	}
	return g.selected() == before
}

func (g *grid) isWide() bool { return g.cellWidth > narrowCell }

// headerRows are the names, and in a wide grid the versions.
func (g *grid) headerRows() int {
	if g.isWide() {
		return 2
	}
	return 1
}

func (g *grid) width() int { return g.nameWidth + g.shownColumns*g.cellWidth }

// layOut makes the cells wide if they all fit in the room to spare, and otherwise narrow.
// It then scrolls as little as shows the selected one.
func (g *grid) layOut(p pass.Pass, spareWidth, maxWidth, height int) {
	g.nameWidth = len("scenario") + nameMargin
	for _, scenario := range p.Scenarios {
		g.nameWidth = max(g.nameWidth, len(scenario.Name)+nameMargin)
	}
	g.nameWidth = max(min(g.nameWidth, maxWidth-2*narrowCell), 1)
	g.cellWidth = wideCell
	for _, column := range g.columns {
		title := max(len(p.Columns[column].Name), ansi.StringWidth(p.Columns[column].Version))
		g.cellWidth = min(max(g.cellWidth, title+1), maxCell)
	}
	g.shownColumns = len(g.columns)
	if g.width() > spareWidth {
		g.cellWidth = narrowCell
		g.shownColumns = max(min((maxWidth-g.nameWidth)/narrowCell, len(g.columns)), 1)
	}
	g.shownRows = max(min(height-g.headerRows(), g.rows), 1)
	g.top = scrolled(g.top, g.row, g.shownRows, g.rows)
	g.left = scrolled(g.left, g.column, g.shownColumns, len(g.columns))
}

func scrolled(first, selected, shown, count int) int {
	first = max(first, selected+1-shown)
	return min(first, selected, count-shown)
}
