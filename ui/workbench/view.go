package workbench

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"tackup/ui/paint"
)

const (
	// The selected cell is beside the grid in a window that is at least this wide.
	minSplitWidth = 72
	// The grid leaves it the first width, and has wide cells only if that leaves it the second.
	minSheetWidth  = 38
	goodSheetWidth = 60
	// A window of this height has a blank row under its first.
	minAiryHeight = 28

	divider = "│ "
)

func (m *model) bodyTop() int {
	if m.window.Height >= minAiryHeight {
		return 2
	}
	return 1
}

func (m *model) bodyHeight() int { return max(m.window.Height-m.bodyTop()-1, 0) }

func (m *model) isSplit() bool { return m.mode == showsGrid && m.window.Width >= minSplitWidth }

// sheetWidth leaves a margin on either side.
func (m *model) sheetWidth() int {
	if m.isSplit() {
		return m.window.Width - m.grid.width() - len([]rune(divider)) - 1
	}
	return max(m.window.Width-2, 1)
}

func (m *model) layOut() {
	width := m.window.Width
	if width >= minSplitWidth {
		m.grid.layOut(m.pass.Pass, width-goodSheetWidth, width-minSheetWidth, m.bodyHeight())
	} else {
		m.grid.layOut(m.pass.Pass, width, width, m.bodyHeight()-1) // the cell's title is under it
	}
	next := subject{
		cell:    m.selected(),
		caption: m.pass.Scenarios[m.grid.row].Caption,
		isHelp:  m.mode == showsHelp,
		width:   m.sheetWidth(),
		look:    m.look,
	}
	next.look.now = time.Time{}
	m.sheet.show(next, m.bodyHeight()-1)
	if m.prompt != nil {
		m.prompt.layOut(m.look.theme, width)
	}
}

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	width := m.window.Width
	if width == 0 {
		return view
	}
	rows := make([]string, m.bodyTop())
	rows[0] = m.look.theme.Panel.Fill(m.firstRow(), width)
	for _, row := range withHeight(m.body(), m.bodyHeight()) {
		rows = append(rows, paint.Fit(row, width))
	}
	rows = append(rows, m.look.theme.Panel.Fill(m.lastRow(), width))
	view.Content = strings.Join(rows[max(len(rows)-m.window.Height, 0):], "\n")
	return view
}

func withHeight(rows []string, height int) []string {
	height = max(height, 0)
	return append(rows, make([]string, height)...)[:height]
}

func (m *model) body() []string {
	height := m.bodyHeight()
	if m.mode != showsGrid {
		return m.sheetRows(" ")
	}
	if !m.isSplit() {
		rows := withHeight(m.grid.draw(m.pass.Pass, m.look, height-1), height-1)
		return append(rows, " "+cellTitle(m.selected(), m.look, m.window.Width-1))
	}
	rows := withHeight(m.grid.draw(m.pass.Pass, m.look, height), height)
	for y, beside := range withHeight(m.sheetRows(m.look.theme.Faint.Render(divider)), height) {
		rows[y] = paint.Pad(rows[y], m.grid.width()) + beside
	}
	return rows
}

func (m *model) sheetRows(margin string) []string {
	width := m.sheetWidth()
	title := cellTitle(m.selected(), m.look, width)
	if m.mode == showsHelp {
		title = m.look.theme.Strong.Render("Keys")
	}
	rows := slices.Insert(m.sheet.draw(m.look.theme), 0, title)
	for i, row := range rows {
		rows[i] = margin + row
	}
	return rows
}
