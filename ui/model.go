package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/outer"
	"tackup/ui/paint"
)

type (
	finishedMsg struct{ cancelled bool }
	tickMsg     struct{}
)

// model joins a session, the screen that shows it, and the user's terminal.
type model struct {
	session Session
	pacer   *pacer

	screen   screen
	keyboard keyboard
	mouse    mouse
	autoplay *autoplay // nil unless a tour plays by itself
	view     tea.View

	output  *outer.Output
	desktop outer.Desktop
	reports outer.Reports

	sendsStatus bool // the user's terminal takes status reports
	ticking     bool
	leaving     bool
	tourStep    int
}

func newModel(session Session, terminal Terminal, options Options, output *outer.Output) *model {
	m := &model{
		session:  session,
		pacer:    newPacer(),
		screen:   newScreen(options, paint.NewTheme(terminal.NoColor), session.State()),
		keyboard: keyboard{prefix: options.Prefix},
		output:   output,
		desktop:  outer.Desktop{Output: output, InTmux: terminal.InTmux},
		reports:  outer.Reports{Palette: session.Palette()},
	}
	if options.Tour != nil && options.Tour.Auto {
		m.autoplay = new(autoplay)
	}
	m.redraw()
	return m
}

func (*model) Init() tea.Cmd { return outer.Ask() }

func (m *model) View() tea.View { return m.view }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case outer.InputMsg:
		if m.autoplay != nil {
			m.autoplay.postpone()
		}
		return m, m.route(msg)
	case autoplayMsg:
		cmd = m.playOn(msg)
	case tea.BackgroundColorMsg:
		m.screen.theme = m.screen.theme.On(msg.Color, outer.Colors())
	case refreshMsg:
		cmd = m.refresh()
	case tickMsg:
		m.ticking = false
		cmd = m.refresh()
	case tea.WindowSizeMsg:
		m.resize(term.Size{Cols: msg.Width, Rows: msg.Height})
		cmd = m.refresh()
	case selectionShownMsg:
		if msg.pressedAt.Equal(m.mouse.pressedAt) && m.screen.reader.looksLive() {
			m.screen.reader.close()
			m.screen.status.clear()
		}
	case finishedMsg:
		cmd = tea.Batch(m.refresh(), m.leave(msg.cancelled))
	case tea.ResumeMsg:
		m.session.Do(driver.Continue)
		cmd = outer.Resume()
	case tea.ProgramStatusSupportMsg:
		m.sendsStatus = true
	default:
		report, query := m.reports.Update(msg, m.screen.pane.modes)
		m.sendReport(report)
		return m, query
	}
	return m, tea.Batch(cmd, m.redraw())
}

func (m *model) resize(size term.Size) {
	if size.Cols > 0 && size.Rows > 0 {
		m.screen.resize(size)
		m.session.Resize(m.screen.harnessSize())
	}
}

// refresh takes the session's state, and does what follows from its changes.
func (m *model) refresh() tea.Cmd {
	before := m.screen.state
	state := m.session.State()
	m.screen.follow(state)
	if state.Grouped != before.Grouped {
		m.session.Resize(m.screen.harnessSize())
	}
	cmds := []tea.Cmd{m.tick(), m.readPane()}
	if m.autoplay != nil {
		cmds = append(cmds, m.autoplay.follow(state, m.screen.pane.written))
	}
	hasNewFailure := state.Failure != nil && state.Failure != before.Failure
	if hasNewFailure && m.reports.Blurred() {
		cmds = append(cmds, m.desktop.Notify(driver.Plain(failureTitle(state)+". "+state.Failure.Remedy)))
	}
	if state.Suspended && !before.Suspended {
		cmds = append(cmds, m.suspend())
	}
	return tea.Batch(cmds...)
}

// readPane takes the harness's frame, and passes on what it asks of the user's terminal.
func (m *model) readPane() tea.Cmd {
	state := m.screen.state
	news := m.screen.pane.read(state)
	m.pacer.noteFrame(news.written)
	if news.wantsFocus && m.reports.Blurred() {
		m.sendReport(ansi.Blur) // it notifies only when it knows that the user is away
	}
	switch {
	case isReplay(state): // a recording must not write the clipboard
		return nil
	case isStopped(state):
		return tea.Batch(m.desktop.PassOn(news.alerts), m.desktop.Clear())
	}
	return m.desktop.PassOn(news.alerts)
}

func (m *model) playOn(msg autoplayMsg) tea.Cmd {
	playedOut, cmd := m.autoplay.ring(msg, m.screen.isInUse())
	if playedOut {
		m.moveInTour(1)
	}
	return cmd
}

// tick keeps spinners and countdowns moving, and stops when there are none.
func (m *model) tick() tea.Cmd {
	if m.ticking || !isAnimated(m.screen.state) {
		return nil
	}
	m.ticking = true
	return tea.Tick(paint.Tick, func(time.Time) tea.Msg { return tickMsg{} })
}

func (m *model) redraw() tea.Cmd {
	drawn := m.screen.layOut(m.keyboard.prefixed)
	m.view = outer.View(drawn.content(), drawn.cursor, m.screen.pane.modes)
	m.view.WindowTitle = m.screen.pane.frame.Title
	if m.sendsStatus && !m.leaving {
		m.view.ProgramStatus = programStatus(m.screen.state)
	}
	return m.output.ShowCursor(drawn.cursor.Shown || m.leaving)
}

func (m *model) send(pieces []input.Piece) {
	if len(pieces) > 0 {
		m.pacer.expectEcho()
		m.session.Send(pieces)
	}
}

// sendReport sends what is already in the harness's form.
func (m *model) sendReport(report string) {
	if report != "" {
		m.send([]input.Piece{{Kind: input.Reply, Bytes: []byte(report)}})
	}
}
