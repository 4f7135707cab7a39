package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/outer"
)

// These two scroll with no prefix, as they do in a terminal.
var (
	scrollBack    = binding("Shift+PgUp", "scroll back", "shift+pgup")
	scrollForward = binding("Shift+PgDn", "scroll forward", "shift+pgdown")
)

// editingKeys may be typed ahead of the harness, with text. Enter may not: a dialog could come first.
var editingKeys = key.NewBinding(key.WithKeys("backspace", "ctrl+h", "ctrl+u", "ctrl+w"))

// route hands each piece of input to tackup or to the harness, in order. Plain typing needs no redraw.
func (m *model) route(pieces outer.InputMsg) (cmd tea.Cmd, redraw bool) {
	var (
		cmds      []tea.Cmd
		forwarded []input.Piece
	)
	flush := func() {
		if len(forwarded) > 0 {
			m.pump.expectEcho()
			m.session.Send(forwarded)
			forwarded = nil
		}
	}
	for _, piece := range pieces {
		event := decode(piece)
		if !m.wants(piece, event) {
			forwarded = append(forwarded, piece)
			continue
		}
		flush()
		cmd, passOn := m.take(piece, event)
		if cmds, redraw = append(cmds, cmd), true; passOn {
			forwarded = append(forwarded, piece)
		}
	}
	flush()
	return tea.Batch(cmds...), redraw
}

func decode(piece input.Piece) uv.Event {
	if piece.Kind != input.Key && piece.Kind != input.MouseReport {
		return nil
	}
	_, event := new(uv.EventDecoder).Decode(piece.Bytes)
	return event
}

func (m *model) isPrefix(piece input.Piece) bool {
	legacy := input.Legacy(piece)
	return piece.Kind == input.Key && len(legacy) == 1 && legacy[0] == m.options.Prefix
}

// harnessHasKeys includes the moment before a harness with no setup starts, so that nothing typed ahead is lost.
func (m *model) harnessHasKeys() bool {
	return m.takesKeys() || m.state.Phase == driver.Preparing && !m.state.Grouped
}

func (m *model) wants(piece input.Piece, event uv.Event) bool {
	press, _ := event.(uv.KeyPressEvent)
	return !m.harnessHasKeys() || m.prefixed || m.question != nil || m.pager != nil || m.group.focused || m.flash != "" ||
		piece.Kind == input.MouseReport || m.isPrefix(piece) || key.Matches(press, scrollBack, scrollForward)
}

// take handles input that may be ours. passOn says that it turned out to be the harness's.
func (m *model) take(piece input.Piece, event uv.Event) (cmd tea.Cmd, passOn bool) {
	switch event := event.(type) {
	case uv.MouseEvent:
		return m.mouseEvent(event), false
	case uv.KeyPressEvent:
		if isModifier := uv.KeyLeftShift <= event.Code && event.Code <= uv.KeyIsoLevel5Shift; isModifier {
			return nil, false
		}
		m.flash = ""
		return m.keyPress(piece, tea.KeyPressMsg(event))
	case uv.KeyReleaseEvent:
		return nil, m.takesKeys() && !m.prefixed && m.question == nil && m.pager == nil && !m.group.focused
	}
	m.question = nil
	if m.pager != nil && m.pager.typing {
		if piece.Kind != input.PasteText {
			return nil, false
		}
		return m.pager.edit(tea.PasteMsg{Content: string(piece.Bytes)}), false
	}
	m.prefixed = false
	return nil, m.returnToHarness()
}

// scrollsItself reports whether a terminal is a running full-screen harness, which keeps its own scrollback.
func (m *model) scrollsItself(source *term.Terminal) bool {
	return m.takesKeys() && m.fullScreen && source == m.live()
}

// letHarnessScroll keeps a pager that has the keys, so that its Esc cannot reach the harness.
func (m *model) letHarnessScroll() {
	if m.pager != nil && m.pager.hasKeys {
		m.pager.following, m.pager.selecting, m.pager.missed = true, false, false
	} else {
		m.pager = nil
	}
}

func (m *model) keyPress(piece input.Piece, press tea.KeyPressMsg) (cmd tea.Cmd, passOn bool) {
	isPageKey := press.Code == tea.KeyPgUp || press.Code == tea.KeyPgDown
	switch wasPrefixed := m.prefixed; {
	case m.isPrefix(piece) && !wasPrefixed:
		m.prefixed = true
		return nil, false
	case m.isPrefix(piece):
		m.prefixed, m.question = false, nil
		return nil, m.returnToHarness()
	case m.question != nil && !wasPrefixed:
		repeated := m.question.action == driver.Quit && press.String() == "ctrl+c" && !m.harnessHasKeys()
		return m.answer(repeated || press.Text == "y" || press.Text == "Y"), false
	case isPageKey && m.scrollsItself(m.readable()):
		m.prefixed, m.question = false, nil
		m.letHarnessScroll()
		if press.Mod&tea.ModShift != 0 { // Claude Code and Codex ignore it
			m.flash = m.state.Harness + " keeps its own scrollback. Use PgUp, PgDn or the wheel."
		}
		return nil, true
	case wasPrefixed:
		m.prefixed = false
		return m.withdrawingQuestion(func() tea.Cmd { return m.runCommand(press) }), false
	case key.Matches(press, scrollBack):
		m.scrollBy(m.readable(), -m.height/2)
		return nil, false
	case key.Matches(press, scrollForward):
		m.scrollBy(m.readable(), m.height/2)
		return nil, false
	case m.pager != nil && (m.pager.hasKeys || press.Code == tea.KeyEscape):
		// An Esc that was meant to leave the scrollback must not interrupt the agent.
		return m.pagerKey(press), false
	case m.groupKey(press):
		return nil, false
	case m.harnessHasKeys(), m.state.Phase == driver.Preparing && (press.Text != "" || key.Matches(press, editingKeys)):
		return nil, m.returnToHarness()
	case press.String() == "ctrl+c":
		return quit(m), false
	case m.state.Replay != nil:
		return m.runCommand(press), false
	case press.Code == tea.KeyPgUp:
		m.scrollBy(m.readable(), -m.height/2)
	case press.Code == tea.KeyPgDown:
		m.scrollBy(m.readable(), m.height/2)
	default:
		m.returnToHarness()
	}
	return nil, false
}

// returnToHarness does what typing does in a terminal: it goes back to the live screen.
// It reports whether the key goes on to the harness. It must not answer a dialog that was out of sight.
func (m *model) returnToHarness() bool {
	if m.isStopped() && m.state.Phase != driver.Preparing {
		m.pager, m.sheet, m.group.focused = nil, nil, false
		m.flash = m.stoppedAdvice()
	}
	if !m.takesKeys() {
		return m.state.Phase == driver.Preparing
	}
	unseenDialog := m.state.Activity == driver.Waiting && (m.pager != nil || m.group.focused)
	m.pager, m.sheet = nil, nil
	m.group.open, m.group.focused = m.group.open && !m.group.focused, false
	return !unseenDialog
}

func (m *model) stoppedAdvice() string {
	if m.state.Phase != driver.Halted {
		return m.state.Harness + " is stopping."
	}
	advice := m.state.Harness + " is not running. " + m.prefixName() + " then r restarts it, and Ctrl+C quits."
	if ansi.StringWidth(advice)+2 > m.width {
		return "Not running. " + m.prefixName() + " then r restarts."
	}
	return advice
}
