package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// GridCell is one scenario on one harness.
type GridCell struct {
	Row, Column int
	Mark        Mark
	Text        string // what it got
	Seconds     float64
	Detail      string
	Version     string // the harness's
	Screen      []string
}

// Grid names the rows and columns of the matrix.
type Grid struct {
	Scenarios, Expected []string // by row
	Harnesses           []string // by column
}

const (
	gridHeaderRows = 2
	gridFooterRows = 3
	minCellWidth   = 14 // a mark and a class
	fullCellWidth  = 20 // and the seconds
	maxCellWidth   = 28
)

type gridDoneMsg struct{}

type gridModel struct {
	Grid
	theme         theme
	cells         [][]GridCell
	versions      []string
	row, column   int
	done          bool
	screen        *viewport.Model
	width, height int
}

// ShowGrid shows cells as they arrive, until the user leaves.
func ShowGrid(ctx context.Context, terminal Terminal, grid Grid, cells <-chan GridCell) error {
	return runScreen(ctx, terminal, newGridModel(grid, terminal.NoColor), func(send func(tea.Msg)) {
		for cell := range cells {
			send(cell)
		}
		send(gridDoneMsg{})
	})
}

func newGridModel(grid Grid, noColor bool) *gridModel {
	g := &gridModel{Grid: grid, theme: newTheme(noColor), versions: make([]string, len(grid.Harnesses))}
	for range grid.Scenarios {
		g.cells = append(g.cells, make([]GridCell, len(grid.Harnesses)))
	}
	return g
}

func (*gridModel) Init() tea.Cmd { return nil }

func (g *gridModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if g.width, g.height = msg.Width, msg.Height; g.screen != nil {
			g.openScreen()
		}
	case GridCell:
		if g.cells[msg.Row][msg.Column] = msg; msg.Version != "" {
			g.versions[msg.Column] = msg.Version
		}
	case gridDoneMsg:
		g.done = true
	default:
		return g, g.input(msg)
	}
	return g, nil
}

func (g *gridModel) input(msg tea.Msg) (cmd tea.Cmd) {
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case press.String() == "ctrl+c", g.screen == nil && key.Matches(press, listKeys.leave):
		return tea.Quit
	case g.screen != nil && key.Matches(press, listKeys.leave, listKeys.open):
		g.screen = nil
	case g.screen != nil:
		*g.screen, cmd = g.screen.Update(msg)
	case key.Matches(press, listKeys.open):
		g.openScreen()
	default:
		g.move(msg)
	}
	return cmd
}

func (g *gridModel) move(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		g.row = clampIndex(g.row+stepOf(msg, listKeys.up, listKeys.down), len(g.Scenarios))
		g.column = clampIndex(g.column+stepOf(msg, listKeys.left, listKeys.right), len(g.Harnesses))
	case tea.MouseWheelMsg:
		g.row = clampIndex(g.row+wheelStep(msg), len(g.Scenarios))
	case tea.MouseClickMsg:
		at := g.layout()
		row, column := at.firstRow+msg.Y-gridHeaderRows, at.firstColumn+(msg.X-at.left)/at.cell
		if msg.Y >= gridHeaderRows && msg.X >= at.left && row < at.endRow && column < at.endColumn {
			g.row, g.column = row, column
			g.openScreen()
		}
	}
}

func (g *gridModel) openScreen() {
	screen := viewport.New(viewport.WithWidth(g.width), viewport.WithHeight(max(g.height-1, 1)))
	cell := g.cells[g.row][g.column]
	screen.SetContent(strings.Join(slices.Concat(cell.Screen, []string{"", ansi.Wrap(cell.Detail, g.width, "")}), "\n"))
	screen.GotoBottom()
	g.screen = &screen
}

// gridLayout is the part of the grid that fits, around the selected cell.
type gridLayout struct {
	name, expected, left, cell               int // widths
	firstRow, endRow, firstColumn, endColumn int
}

func (g *gridModel) layout() (at gridLayout) {
	widest := func(texts []string) (width int) {
		for _, text := range texts {
			width = max(width, ansi.StringWidth(text)+2)
		}
		return width
	}
	at.name, at.expected = widest(g.Scenarios), widest(append([]string{"expected"}, g.Expected...))
	if at.name+at.expected+fullCellWidth*len(g.Harnesses) > g.width {
		at.expected = 0 // the row under the grid has it too
	}
	at.left = at.name + at.expected
	columns := max(min((g.width-at.left)/minCellWidth, len(g.Harnesses)), 1)
	rows := max(min(g.height-gridHeaderRows-gridFooterRows, len(g.Scenarios)), 1)
	at.cell = max(min((g.width-at.left)/columns, maxCellWidth), 1)
	at.firstRow, at.firstColumn = max(g.row+1-rows, 0), max(g.column+1-columns, 0)
	at.endRow, at.endColumn = at.firstRow+rows, at.firstColumn+columns
	return at
}

func (g *gridModel) View() tea.View {
	t := g.theme
	if g.screen != nil {
		title := g.Scenarios[g.row] + " on " + g.Harnesses[g.column] + " · ↑↓ scroll · Esc back"
		return listView(strings.Split(g.screen.View(), "\n"), t.faint.Render(fit(title, g.width)), g.height)
	}
	at := g.layout()
	names, versions := padded("scenario", at.name)+padded("expected", at.expected), padded("", at.left)
	for column := at.firstColumn; column < at.endColumn; column++ {
		names += padded(g.Harnesses[column], at.cell)
		versions += padded(g.versions[column], at.cell)
	}
	rows := []string{t.strong.Render(names), t.faint.Render(versions)}
	for row := at.firstRow; row < at.endRow; row++ {
		parts := []string{padded(g.Scenarios[row], at.name), t.faint.Render(padded(g.Expected[row], at.expected))}
		for column := at.firstColumn; column < at.endColumn; column++ {
			parts = append(parts, g.drawCell(row, column, at.cell))
		}
		rows = append(rows, strings.Join(parts, ""))
	}
	rows = append(rows, "", fit(strings.ReplaceAll(g.cells[g.row][g.column].Detail, "\n", " "), g.width))
	keys := "Enter screen · q quit"
	if at.endColumn-at.firstColumn < len(g.Harnesses) {
		keys = "←→ more · " + keys
	}
	return listView(rows, spread(g.tally(), t.faint.Render(keys), g.width), g.height)
}

func (g *gridModel) drawCell(row, column, width int) string {
	cell, room := g.cells[row][column], width-3
	text := fmt.Sprintf("%s %.1fs", cell.Text, cell.Seconds)
	if cell.Mark != Good && cell.Mark != Bad || ansi.StringWidth(text) > room {
		text = cell.Text
	}
	text = padded(text, room)
	if row == g.row && column == g.column {
		text = g.theme.chosen.Render(text)
	} else if cell.Mark == Absent {
		text = g.theme.faint.Render(text)
	}
	return g.theme.mark(cell.Mark) + " " + text + " "
}

func (g *gridModel) tally() string {
	counts := map[Mark]int{}
	for _, cell := range slices.Concat(g.cells...) {
		counts[cell.Mark]++
	}
	tally := fmt.Sprintf("%d passed, %d failed, %d skipped", counts[Good], counts[Bad], counts[Absent])
	if !g.done {
		tally += fmt.Sprintf(", %d to go", counts[Unmarked]+counts[Pending])
	}
	return tally
}
