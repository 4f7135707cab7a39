package workbench

import (
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/pass"
	"tackup/ui"
	"tackup/ui/paint"
)

type (
	changedMsg struct{}
	tickMsg    time.Time
)

// mode is what fills the window.
type mode uint8

const (
	showsGrid mode = iota
	showsCell
	showsHelp
)

type model struct {
	bench Bench
	done  <-chan struct{} // closed when nobody listens for changes
	pass  pass.Snapshot

	look    look
	window  tea.WindowSizeMsg
	mode    mode
	grid    grid
	sheet   sheet
	prompt  *prompt // nil unless the user is typing
	message message // until the next key
	// leaving says that the user has been asked whether to quit and lose their marks.
	leaving bool
	ticking bool
}

func newModel(bench Bench, theme paint.Theme, options ui.Options) *model {
	m := &model{
		bench: bench,
		pass:  bench.Snapshot(),
		look:  look{theme: theme, options: options, now: time.Now()},
		sheet: newSheet(),
	}
	m.grid = newGrid(m.pass.Pass)
	return m
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(tea.RequestBackgroundColor, m.awaitChange, m.tick())
}

func (m *model) awaitChange() tea.Msg {
	select {
	case <-m.bench.Changed():
		return changedMsg{}
	case <-m.done:
		return nil
	}
}

// tick keeps the spinners moving, and stops when there are none.
func (m *model) tick() tea.Cmd {
	if m.ticking || !slices.ContainsFunc(m.pass.Cells, pass.Cell.IsBusy) {
		return nil
	}
	m.ticking = true
	return tea.Tick(paint.Tick, func(now time.Time) tea.Msg { return tickMsg(now) })
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tickMsg:
		m.ticking = false
		m.look.now = time.Time(msg)
	case changedMsg:
		cmd = m.awaitChange
	case tea.WindowSizeMsg:
		m.window = msg
	case tea.ColorProfileMsg:
		m.look.profile = msg.Profile
	case tea.BackgroundColorMsg:
		m.look.setBackground(msg)
	case message:
		m.message = msg
	case visitedMsg:
		m.endVisit(msg)
	case tea.KeyPressMsg:
		cmd = m.key(msg)
	case tea.PasteMsg:
		if m.prompt != nil {
			m.prompt.edit(msg)
		}
	case tea.MouseMsg:
		m.mouse(msg)
	}
	m.pass = m.bench.Snapshot()
	m.layOut()
	return m, tea.Batch(cmd, m.tick())
}

func (m *model) selected() pass.Cell { return m.pass.Cell(m.grid.selected()) }

func (m *model) key(press tea.KeyPressMsg) tea.Cmd {
	m.message = message{}
	switch {
	case m.prompt != nil:
		return m.promptKey(press)
	case m.leaving:
		return m.answerLeaving(press)
	case key.Matches(press, abortKey):
		return m.quit()
	case key.Matches(press, backKey, quitKey) && m.mode != showsGrid:
		m.mode = showsGrid
	case key.Matches(press, backKey, quitKey):
		return m.quit()
	case key.Matches(press, helpKey):
		m.toggle(showsHelp)
	case key.Matches(press, pageKeys), key.Matches(press, upKey, downKey) && m.mode != showsGrid:
		m.sheet.scroll(press)
	case m.mode == showsHelp:
		m.mode = showsGrid
		return m.cellKey(press)
	case key.Matches(press, zoomKey):
		m.toggle(showsCell)
	default:
		m.grid.moveBy(paint.KeyStep(press, upKey, downKey), paint.KeyStep(press, leftKey, rightKey))
		return m.cellKey(press)
	}
	return nil
}

func (m *model) toggle(wanted mode) {
	if m.mode == wanted {
		wanted = showsGrid
	}
	m.mode = wanted
}

func (m *model) mouse(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	_, isClick := msg.(tea.MouseClickMsg)
	switch {
	case m.prompt != nil:
	case m.mode != showsGrid, mouse.X >= m.grid.width():
		m.sheet.scroll(msg)
	case mouse.Button == tea.MouseWheelUp:
		m.grid.moveBy(-1, 0)
	case mouse.Button == tea.MouseWheelDown:
		m.grid.moveBy(1, 0)
	case isClick:
		if clickedAgain := m.grid.click(mouse.X, mouse.Y-m.bodyTop()); clickedAgain {
			m.mode = showsCell
		}
	}
}
