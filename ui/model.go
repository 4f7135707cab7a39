package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/display"
	"tackup/ui/outer"
	"tackup/ui/paint"
)

type (
	refreshMsg    struct{} // the session has changed
	finishedMsg   struct{ cancelled bool }
	tickMsg       struct{}
	backgroundMsg struct{} // tackup was in the background a moment ago
	resizedMsg    term.Size
)

// model joins a session, the screen that shows it, and the user's terminal.
type model struct {
	session Session

	screen   screen
	keyboard keyboard
	shortcut shortcut
	mouse    mouse
	autoplay *autoplay // nil unless a tour plays by itself

	stage   *stage
	desktop outer.Desktop
	reports outer.Reports

	sendsStatus    bool // the user's terminal takes status reports
	joinsGraphemes bool // it has to be asked to measure text as the pane does
	ticking        bool
	suspended      bool
	leaving        bool
	cancelled      bool // the run has ended, and by a signal or the user's wish
	tourStep       int
}

func newModel(session Session, terminal Terminal, options Options, on *stage) *model {
	m := &model{
		session:  session,
		screen:   newScreen(options, paint.NewTheme(terminal.NoColor), session.State()),
		keyboard: keyboard{prefix: options.Prefix},
		stage:    on,
		desktop:  outer.Desktop{Output: on.window.Output, InTmux: terminal.InTmux},
		reports:  outer.Reports{Palette: session.Palette(), Window: on.window},
	}
	m.shortcut.prefix = options.Prefix
	m.shortcut.toHarness = m.send
	if options.Tour != nil && options.Tour.Auto {
		m.autoplay = new(autoplay)
	}
	return m
}

// update ends by drawing the screen.
func (m *model) update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case awaitedMsg:
		defer close(msg.done)
		return m.update(msg.msg)
	case outer.InputMsg:
		cmd = m.takeInput(msg)
	case autoplayMsg:
		cmd = m.playOn(msg)
	case tea.BackgroundColorMsg:
		m.screen.theme = m.screen.theme.On(msg.Color, outer.Colors())
	case refreshMsg:
		cmd = m.refresh()
	case tickMsg:
		m.ticking = false
		cmd = m.refresh()
	case resizedMsg:
		m.resize(term.Size(msg))
		cmd = m.refresh()
	case selectionShownMsg:
		if msg.pressedAt.Equal(m.mouse.pressedAt) && m.screen.reader.looksLive() {
			m.screen.reader.close()
			m.screen.status.clear()
		}
	case finishedMsg:
		cmd = tea.Batch(m.refresh(), m.leave(msg.cancelled))
	case tea.ResumeMsg:
		m.suspended = false
		cmd = m.stage.resume()
		m.session.Do(driver.Continue)
	case backgroundMsg:
		if !m.suspended {
			cmd = m.stage.resume()
		}
	case tea.ProgramStatusSupportMsg:
		m.sendsStatus = true
	case outer.GraphemeModeMsg:
		m.joinsGraphemes = true
	default:
		m.sendReport(m.reports.Update(msg, m.screen.pane.modes))
		return nil
	}
	m.redraw()
	return cmd
}

func (m *model) takeInput(pieces outer.InputMsg) tea.Cmd {
	if m.autoplay != nil {
		m.autoplay.postpone()
	}
	if m.screen.canvas.pane.Source != nil { // a click or a scroll must land on what the user sees
		m.screen.pane.catchUp()
		m.screen.layOut(m.keyboard.prefixed)
	}
	return m.route(pieces)
}

func (m *model) resize(size term.Size) {
	m.stage.display.Forget()
	m.screen.resize(size)
	m.session.Resize(m.screen.harnessSize())
}

// refresh takes the session's state, and does what follows from its changes.
func (m *model) refresh() tea.Cmd {
	before := m.screen.state
	state := m.session.State()
	m.screen.follow(state)
	if state.Grouped != before.Grouped {
		m.session.Resize(m.screen.harnessSize())
	}
	m.readPane()
	cmds := []tea.Cmd{m.tick()}
	if m.autoplay != nil {
		cmds = append(cmds, m.autoplay.follow(state, m.screen.pane.written()))
	}
	hasNewFailure := state.Failure != nil && state.Failure != before.Failure
	if hasNewFailure && m.reports.Blurred() {
		m.desktop.Notify(driver.Plain(failureTitle(state) + ". " + state.Failure.Remedy))
	}
	if state.Suspended && !before.Suspended {
		cmds = append(cmds, m.suspend())
	}
	return tea.Batch(cmds...)
}

// readPane takes the harness's frame, and passes on what it asks of the user's terminal.
func (m *model) readPane() {
	state := m.screen.state
	news := m.screen.pane.read(state)
	if news.wantsFocus && m.reports.Blurred() {
		m.sendReport(ansi.Blur) // it notifies only when it knows that the user is away
	}
	if isReplay(state) { // a recording must not write the clipboard
		return
	}
	m.desktop.PassOn(news.alerts)
	if isStopped(state) {
		m.desktop.Clear()
	}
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

func (m *model) redraw() {
	drawn := m.screen.layOut(m.keyboard.prefixed)
	picture := display.Picture{
		Cols:           drawn.width,
		Rows:           drawn.rows,
		Cursor:         drawn.cursor,
		Title:          m.screen.pane.frame.Title,
		Modes:          m.screen.pane.modes,
		JoinsGraphemes: m.joinsGraphemes,
	}
	if m.sendsStatus && !m.leaving {
		picture.Status = programStatus(m.screen.state)
	}
	seesEverything := m.autoplay != nil // it times a tour by the output and the keys
	if !seesEverything {
		picture.Pane = drawn.pane
	}
	m.shortcut.isOpen.Store(m.screen.passesTyping() && !m.keyboard.prefixed && !m.leaving && !seesEverything)
	m.stage.display.Show(picture)
}

// send is also called by the shortcut, on another goroutine.
func (m *model) send(pieces []input.Piece) {
	if len(pieces) > 0 {
		m.stage.display.ExpectEcho()
		m.session.Send(pieces)
	}
}

// sendReport sends what is already in the harness's form.
func (m *model) sendReport(report string) {
	if report != "" {
		m.send([]input.Piece{{Kind: input.Reply, Bytes: []byte(report)}})
	}
}
