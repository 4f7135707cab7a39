package menu

import (
	"context"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/outer"
	"tackup/ui/paint"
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

// ShowGrid shows cells as they arrive, until the user leaves.
func ShowGrid(ctx context.Context, terminal outer.Terminal, grid Grid, cells <-chan GridCell) error {
	return run(ctx, terminal, newGridModel(grid, paint.NewTheme(terminal.NoColor), cells))
}

type gridDoneMsg struct{}

// gridModel shows the table, or the last screen of the selected cell.
type gridModel struct {
	theme    paint.Theme
	arriving <-chan GridCell
	table    table
	screen   *viewport.Model // nil while the table shows
	window   tea.WindowSizeMsg
}

func newGridModel(grid Grid, theme paint.Theme, arriving <-chan GridCell) *gridModel {
	return &gridModel{theme: theme, arriving: arriving, table: newTable(grid)}
}

func (g *gridModel) Init() tea.Cmd {
	return g.awaitCell
}

func (g *gridModel) awaitCell() tea.Msg {
	if cell, open := <-g.arriving; open {
		return cell
	}
	return gridDoneMsg{}
}

func (g *gridModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		g.window = msg
		if g.screen != nil {
			g.openScreen()
		}
		return g, nil
	case GridCell:
		g.table.set(msg)
		return g, g.awaitCell
	case gridDoneMsg:
		g.table.done = true
		return g, nil
	}
	if g.screen != nil {
		return g, g.screenInput(msg)
	}
	return g, g.tableInput(msg)
}

func (g *gridModel) screenInput(msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case press.String() == "ctrl+c":
		return tea.Quit
	case key.Matches(press, leaveKey, openKey):
		g.screen = nil
		return nil
	}
	screen, cmd := g.screen.Update(msg)
	g.screen = &screen
	return cmd
}

func (g *gridModel) tableInput(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if key.Matches(msg, leaveKey) {
			return tea.Quit
		}
		if key.Matches(msg, openKey) {
			g.openScreen()
		}
		g.table.moveBy(keyStep(msg, upKey, downKey), keyStep(msg, leftKey, rightKey))
	case tea.MouseWheelMsg:
		g.table.moveBy(wheelStep(msg), 0)
	case tea.MouseClickMsg:
		if clicked, found := g.table.layout(g.window).cellAt(msg.X, msg.Y); found {
			g.table.selected = clicked
			g.openScreen()
		}
	}
	return nil
}

func (g *gridModel) openScreen() {
	cell := g.table.selectedCell()
	rows := slices.Concat(cell.Screen, []string{"", ansi.Wrap(cell.Detail, g.window.Width, "")})
	screen := viewport.New(viewport.WithWidth(g.window.Width), viewport.WithHeight(max(g.window.Height-1, 1)))
	screen.SetContent(strings.Join(rows, "\n"))
	screen.GotoBottom()
	g.screen = &screen
}

func (g *gridModel) View() tea.View {
	if g.screen == nil {
		rows, hints := g.table.draw(g.theme, g.window)
		return viewOf(rows, hints, g.window.Height)
	}
	hints := paint.Fit(g.table.selectedName()+" · ↑↓ scroll · Esc back", g.window.Width)
	return viewOf(strings.Split(g.screen.View(), "\n"), g.theme.Faint.Render(hints), g.window.Height)
}
