package menu

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

type cellIndex struct{ row, column int }

// table is the matrix's results so far, and the cell that is selected.
type table struct {
	grid     Grid
	cells    [][]GridCell
	versions []string
	selected cellIndex
	done     bool
}

func newTable(grid Grid) table {
	t := table{grid: grid, versions: make([]string, len(grid.Harnesses))}
	for range grid.Scenarios {
		t.cells = append(t.cells, make([]GridCell, len(grid.Harnesses)))
	}
	return t
}

func (t *table) set(cell GridCell) {
	t.cells[cell.Row][cell.Column] = cell
	if cell.Version != "" {
		t.versions[cell.Column] = cell.Version
	}
}

func (t *table) moveBy(rows, columns int) {
	t.selected.row = paint.ClampIndex(t.selected.row+rows, len(t.grid.Scenarios))
	t.selected.column = paint.ClampIndex(t.selected.column+columns, len(t.grid.Harnesses))
}

func (t *table) selectedCell() GridCell {
	return t.cells[t.selected.row][t.selected.column]
}

func (t *table) selectedName() string {
	return t.grid.Scenarios[t.selected.row] + " on " + t.grid.Harnesses[t.selected.column]
}

const (
	headerRows    = 2
	footerRows    = 3
	minCellWidth  = 14 // a mark and a class
	fullCellWidth = 20 // and the seconds
	maxCellWidth  = 28
)

// tableLayout is the part of the table that fits, around the selected cell.
type tableLayout struct {
	nameWidth, expectedWidth, cellWidth int
	first, end                          cellIndex
}

func (t *table) layout(window tea.WindowSizeMsg) tableLayout {
	harnesses := len(t.grid.Harnesses)
	layout := tableLayout{
		nameWidth:     columnWidth(t.grid.Scenarios...),
		expectedWidth: max(columnWidth("expected"), columnWidth(t.grid.Expected...)),
	}
	if layout.left()+fullCellWidth*harnesses > window.Width {
		layout.expectedWidth = 0 // the row under the table has it too
	}
	room := window.Width - layout.left()
	columns := max(min(room/minCellWidth, harnesses), 1)
	rows := max(min(window.Height-headerRows-footerRows, len(t.grid.Scenarios)), 1)
	layout.cellWidth = max(min(room/columns, maxCellWidth), 1)
	layout.first = cellIndex{row: max(t.selected.row+1-rows, 0), column: max(t.selected.column+1-columns, 0)}
	layout.end = cellIndex{row: layout.first.row + rows, column: layout.first.column + columns}
	return layout
}

func columnWidth(texts ...string) int {
	const gap = 2
	width := 0
	for _, text := range texts {
		width = max(width, ansi.StringWidth(text)+gap)
	}
	return width
}

// left is the column at which the cells start.
func (l tableLayout) left() int {
	return l.nameWidth + l.expectedWidth
}

func (l tableLayout) cellAt(x, y int) (at cellIndex, found bool) {
	if y < headerRows || x < l.left() {
		return cellIndex{}, false
	}
	at.row = l.first.row + y - headerRows
	at.column = l.first.column + (x-l.left())/l.cellWidth
	return at, at.row < l.end.row && at.column < l.end.column
}

func (t *table) draw(theme paint.Theme, window tea.WindowSizeMsg) (rows []string, hints string) {
	layout := t.layout(window)
	rows = t.drawHeader(theme, layout)
	for row := layout.first.row; row < layout.end.row; row++ {
		rows = append(rows, t.drawRow(theme, layout, row))
	}
	detail := strings.ReplaceAll(t.selectedCell().Detail, "\n", " ")
	rows = append(rows, "", paint.Fit(detail, window.Width))

	keys := "Enter open · q quit"
	if layout.end.column-layout.first.column < len(t.grid.Harnesses) {
		keys = "←→ more · " + keys
	}
	return rows, paint.Spread(t.tally(), theme.Faint.Render(keys), window.Width)
}

func (t *table) drawHeader(theme paint.Theme, layout tableLayout) []string {
	var names, versions strings.Builder
	names.WriteString(paint.Pad("scenario", layout.nameWidth))
	names.WriteString(paint.Pad("expected", layout.expectedWidth))
	versions.WriteString(paint.Pad("", layout.left()))
	for column := layout.first.column; column < layout.end.column; column++ {
		names.WriteString(paint.Pad(t.grid.Harnesses[column], layout.cellWidth))
		versions.WriteString(paint.Pad(t.versions[column], layout.cellWidth))
	}
	return []string{theme.Strong.Render(names.String()), theme.Faint.Render(versions.String())}
}

func (t *table) drawRow(theme paint.Theme, layout tableLayout, row int) string {
	var text strings.Builder
	text.WriteString(paint.Pad(t.grid.Scenarios[row], layout.nameWidth))
	text.WriteString(theme.Faint.Render(paint.Pad(t.grid.Expected[row], layout.expectedWidth)))
	for column := layout.first.column; column < layout.end.column; column++ {
		text.WriteString(t.drawCell(theme, cellIndex{row: row, column: column}, layout.cellWidth))
	}
	return text.String()
}

func (t *table) drawCell(theme paint.Theme, at cellIndex, width int) string {
	const markAndGaps = 3
	cell := t.cells[at.row][at.column]
	room := width - markAndGaps
	text := fmt.Sprintf("%s %.1fs", cell.Text, cell.Seconds)
	hasRun := cell.Mark == Good || cell.Mark == Bad
	if !hasRun || ansi.StringWidth(text) > room {
		text = cell.Text
	}
	text = paint.Pad(text, room)
	if at == t.selected {
		text = theme.Chosen.Render(text)
	} else if cell.Mark == Absent {
		text = theme.Faint.Render(text)
	}
	return cell.Mark.draw(theme) + " " + text + " "
}

func (t *table) tally() string {
	counts := map[Mark]int{}
	for _, cell := range slices.Concat(t.cells...) {
		counts[cell.Mark]++
	}
	tally := fmt.Sprintf("%d passed, %d failed, %d skipped", counts[Good], counts[Bad], counts[Absent])
	if !t.done {
		tally += fmt.Sprintf(", %d to go", counts[Unmarked]+counts[Pending])
	}
	return tally
}
