package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/display"
	"tackup/ui/paint"
)

// screen holds the parts, and the rules that involve more than one. It does no I/O.
type screen struct {
	options Options
	theme   paint.Theme
	size    term.Size
	state   driver.State

	banner   banner
	group    setupGroup
	pane     pane
	reader   reader
	question question
	keyField keyField
	status   statusRow

	canvas canvas // as it was last drawn, which is what a click lands on
}

func newScreen(options Options, theme paint.Theme, state driver.State) screen {
	return screen{options: options, theme: theme, state: state, group: newSetupGroup()}
}

// follow takes the session's new state.
func (s *screen) follow(state driver.State) {
	before := s.state
	s.state = state
	s.group.follow(before, state)
	s.reader.follow(before, state)
	s.question.follow(before, state)
	s.status.follow(before, state)
}

func (s *screen) resize(size term.Size) {
	s.size = size
	if s.reader.showsSheet() {
		s.openSheet(s.reader.sheet)
	}
}

func (s *screen) openSheet(opened sheet) {
	rows := s.size.Rows - 1 - s.options.Tour.rows(s.size)
	s.reader.openSheet(opened, term.Size{Cols: s.size.Cols, Rows: max(rows, 1)})
}

func (s *screen) perform(asked request) tea.Cmd {
	switch asked.verb {
	case showDetails:
		s.openSheet(sheet{name: "details", scene: s.scene(), draw: detailsSheet})
	case showHelp:
		s.openSheet(sheet{name: "help", scene: s.scene(), draw: helpSheet})
	case hideBanner:
		s.banner.hide(s.state)
	case toggleGroup:
		s.reader.close()
		s.group.toggle(s.state)
	case toggleBlock:
		s.group.toggleBlock(asked.block, s.state)
	case browse:
		if shown, found := s.canvas.areaOf(s.readable()); found {
			s.reader.browse(shown)
		}
	case search:
		if shown, found := s.canvas.areaOf(s.readable()); found {
			return s.reader.search(shown)
		}
	case stopReading:
		s.reader.close()
	case openKeyField:
		s.reader.close()
		s.keyField.open()
	case closeKeyField:
		s.keyField.close()
	default:
	}
	return nil
}

func (s *screen) commands() []command {
	return offeredCommands(availability{
		state:         s.state,
		isTour:        s.options.Tour != nil,
		hasText:       s.readable() != nil,
		canHideBanner: s.banner.canHide(s.state),
	})
}

func (s *screen) focus(press tea.KeyPressMsg) focus {
	return focus{
		state:          s.state,
		asking:         s.question.isOpen(),
		pagerOpen:      s.reader.isOpen(),
		pagerHasKeys:   s.reader.hasKeys(),
		groupWants:     s.group.wants(press, s.state),
		harnessScrolls: s.scrollsItself(s.readable()),
	}
}

// isInUse reports whether the user is reading or answering something of tackup's.
func (s *screen) isInUse() bool {
	return s.question.isOpen() || s.keyField.isOpen() || s.reader.isOpen() || s.group.focused
}

func (s *screen) harnessHasFocus() bool {
	return harnessHasKeys(s.state) && !s.isInUse()
}

// passesTyping reports whether a plain key changes nothing here, and so can go straight to the harness.
func (s *screen) passesTyping() bool {
	return s.harnessHasFocus() && s.status.message == ""
}

// returnToHarness does what typing does in a terminal: it goes back to the live screen.
// It reports whether the key goes on to the harness. It must not answer a dialog that was out of sight.
func (s *screen) returnToHarness() bool {
	s.question.withdraw()
	switch {
	case isReplay(s.state):
		return false
	case s.state.Phase == driver.Preparing:
		return true
	case isStopped(s.state):
		s.reader.close()
		s.group.focused = false
		s.status.say(stoppedAdvice(s.scene(), s.size.Cols))
		return false
	}
	unseenDialog := s.state.Activity == driver.Waiting && (s.reader.isOpen() || s.group.focused)
	s.reader.close()
	s.group.leave()
	return !unseenDialog
}

// readable is the terminal that scrolling and searching by key apply to, if any.
func (s *screen) readable() *term.Terminal {
	if s.reader.isOpen() {
		return s.reader.pager.Source()
	}
	output, shown := s.group.selectedOutput(s.state)
	if shown && s.group.hasKeys(s.state) {
		return output
	}
	return paneTerminal(s.state)
}

func (s *screen) scrollByKey(press tea.KeyPressMsg) {
	rows := s.size.Rows / 2
	if press.Code == tea.KeyPgUp {
		rows = -rows
	}
	if shown, found := s.canvas.areaOf(s.readable()); found {
		s.reader.scroll(shown, rows)
	}
}

// scrollsItself reports whether a terminal is a running full-screen harness's, which keeps its own scrollback.
func (s *screen) scrollsItself(source *term.Terminal) bool {
	return isLive(s.state) && s.pane.isFullScreen(source)
}

func (s *screen) letHarnessScroll(press tea.KeyPressMsg) {
	s.question.withdraw()
	s.reader.letHarnessScroll()
	if key.Matches(press, scrollBack, scrollForward) { // Claude Code and Codex ignore them
		s.status.say(s.state.Harness + " keeps its own scrollback. Use PgUp, PgDn or the wheel.")
	}
}

// wheelArea gives the wheel to a full-screen harness, even where the pager covers it.
func (s *screen) wheelArea(under area) area {
	if !under.isLive() && s.scrollsItself(under.source) {
		s.reader.letHarnessScroll()
		under.screenRows = display.RowsThatFit(s.pane.frame, under.size.Rows, nil)
	}
	return under
}
