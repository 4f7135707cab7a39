package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/outer"
)

type (
	finishedMsg struct{}
	tickMsg     struct{}
)

// model is the screen of a session: the banner, the setup group, the pane and the status row.
type model struct {
	session  Session
	terminal Terminal
	options  Options
	theme    theme
	palette  *term.Palette
	desktop  *outer.Desktop
	pump     *pump
	commands []command

	width, height      int
	state              driver.State
	frame              term.Frame
	modes              term.Modes
	written            int64
	source             *term.Terminal // of the frame
	fullScreen, copied bool

	group     group
	pager     *pager // nil while everything follows its output
	sheet     *sheet // the help or the details, over the pane
	question  *question
	mouse     mouse
	prefixed  bool
	dismissed *driver.Failure
	flash     string // shown until the next key, or the next news

	blurred     bool
	outerStates bool // the outer terminal takes status reports
	schemeStale bool
	ticking     bool
	leaving     bool
	next        bool
	canvas      canvas
	view        tea.View
}

func newModel(session Session, terminal Terminal, options Options, output *outer.Output) *model {
	m := &model{
		session: session, terminal: terminal, options: options, theme: newTheme(terminal.NoColor), desktop: &outer.Desktop{Output: output, InTmux: terminal.InTmux},
		palette: session.Palette(), pump: &pump{typed: make(chan struct{}, 1)}, state: session.State(), commands: commands(),
	}
	m.group = group{open: true, expanded: map[string]bool{}}
	m.draw()
	return m
}

func (m *model) Init() tea.Cmd {
	return outer.Ask()
}

func (m *model) View() tea.View { return m.view }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case outer.InputMsg:
		var redraw bool
		if cmd, redraw = m.route(msg); !redraw {
			return m, cmd
		}
	case refreshMsg:
		cmd = m.refresh()
	case tickMsg:
		m.ticking = false
		cmd = m.refresh()
	case tea.WindowSizeMsg:
		m.resize(msg.Width, msg.Height)
		cmd = m.refresh()
	case thawMsg:
		m.thaw(msg)
	case finishedMsg:
		m.leaving, cmd = true, tea.Batch(m.refresh(), tea.Quit)
	case tea.ResumeMsg:
		m.session.Do(driver.Continue)
		cmd = outer.Resume()
	case tea.ProgramStatusSupportMsg:
		m.outerStates = true
	default:
		return m, m.relayReport(msg)
	}
	return m, tea.Batch(cmd, m.draw())
}

// relayReport passes the outer terminal's focus and colour scheme to a harness that asked for them.
func (m *model) relayReport(msg tea.Msg) tea.Cmd {
	switch msg.(type) {
	case tea.FocusMsg:
		m.blurred = false
		m.report(m.modes.Focus, ansi.Focus)
	case tea.BlurMsg:
		m.blurred = true
		m.report(m.modes.Focus, ansi.Blur)
	case uv.DarkColorSchemeEvent, uv.LightColorSchemeEvent:
		m.schemeStale = true // the harness will ask for the new colours, so learn them first
		return tea.Raw(term.PaletteQuery())
	case outer.PaletteMsg:
		m.report(m.schemeStale && m.modes.ColorScheme, m.palette.SchemeReport())
		m.schemeStale = false
	}
	return nil
}

func (m *model) report(wanted bool, sequence string) {
	if wanted && sequence != "" {
		m.session.Send([]input.Piece{{Kind: input.Reply, Bytes: []byte(sequence)}})
		m.pump.expectEcho()
	}
}

func (m *model) resize(width, height int) {
	if width > 0 && height > 0 {
		m.width, m.height = width, height
		m.session.Resize(m.paneSize())
	}
}

// paneSize leaves room for our standing rows. A banner or an open group takes its
// rows from the view of the pane, not from the harness, which never has to redraw for it.
func (m *model) paneSize() term.Size {
	rows := m.height - 1
	if m.state.Grouped {
		rows--
	}
	if m.options.Caption != "" {
		rows--
	}
	return term.Size{Cols: m.width, Rows: max(rows, 1)}
}

// live is the terminal that takes the user's keys or last did, if any.
func (m *model) live() *term.Terminal {
	if blocks := m.state.Blocks; m.state.Phase == driver.LoggingIn && len(blocks) > 0 {
		return blocks[len(blocks)-1].Terminal
	}
	return m.state.Terminal
}

func (m *model) takesKeys() bool {
	return m.state.Phase == driver.Running || m.state.Phase == driver.LoggingIn
}

func (m *model) refresh() tea.Cmd {
	before := m.state
	m.state = m.session.State()
	m.group.follow(before, m.state)
	if m.state.Activity != before.Activity || m.state.Phase != before.Phase {
		m.flash = ""
	}
	if m.state.Phase != before.Phase || m.state.Failure != before.Failure {
		m.question = nil
	}
	if m.state.Grouped != before.Grouped {
		m.session.Resize(m.paneSize())
	}
	if m.state.Terminal != before.Terminal && m.state.Replay == nil && m.pager != nil && m.pager.source == before.Terminal {
		m.pager.source = m.state.Terminal // a stop must not take the text from under a reader
	}
	if m.pager != nil && m.pager.following {
		m.pager.load()
	}
	cmds := []tea.Cmd{m.tick(), m.readPane()}
	if m.state.Failure != nil && m.state.Failure != before.Failure && m.blurred {
		cmds = append(cmds, m.desktop.Notify(driver.Plain(m.state.Harness+": "+m.state.Failure.Label+". "+m.state.Failure.Remedy)))
	}
	if m.state.Suspended && !before.Suspended {
		cmds = append(cmds, m.suspend())
	}
	return tea.Batch(cmds...)
}

func (m *model) readPane() tea.Cmd {
	live, previous := m.live(), m.source
	m.source = live
	var alerts []term.Alert
	if previous != nil && previous != live {
		alerts = previous.TakeAlerts()
	}
	wantedFocus := m.modes.Focus && previous == live
	m.frame, m.modes = term.Frame{}, term.Modes{}
	if live != nil {
		written := live.Written()
		m.pump.flooding.Store(written-m.written > floodBytes)
		m.frame, m.written = live.Frame(), written
		alerts = append(alerts, live.TakeAlerts()...)
	}
	if live != nil && m.takesKeys() {
		m.modes = live.Modes()
	}
	// A stop may swap the screen for a copy of it, which has no scrollback either.
	if m.isStopped() {
		m.fullScreen = m.frame.FullScreen || m.fullScreen && (previous != live || m.copied)
		m.copied = m.copied || previous != live
	} else {
		m.fullScreen, m.copied = m.frame.FullScreen, false
	}
	m.report(m.modes.Focus && !wantedFocus && m.blurred, ansi.Blur)
	if m.state.Replay != nil { // a recording must not write the clipboard
		return nil
	}
	passed := m.desktop.PassOn(alerts)
	if m.takesKeys() {
		return passed
	}
	return tea.Batch(passed, m.desktop.Clear())
}

func (m *model) isStopped() bool { return !m.takesKeys() && m.state.Replay == nil }

// tick keeps spinners and countdowns moving, and stops when there are none.
func (m *model) tick() tea.Cmd {
	if m.ticking || m.state.Confirming == 0 && (m.state.Phase != driver.Preparing || len(m.state.Blocks) == 0) {
		return nil
	}
	m.ticking = true
	return tea.Tick(tickEvery, func(time.Time) tea.Msg { return tickMsg{} })
}
