package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/internal/driver"
	"tackup/term/input"
)

// These two scroll with no prefix, as they do in a terminal.
var (
	scrollBack    = binding("Shift+PgUp", "scroll back", "shift+pgup")
	scrollForward = binding("Shift+PgDn", "scroll forward", "shift+pgdown")
)

// editingKeys may be typed ahead of the harness, with text. Enter may not: a dialog could come first.
var editingKeys = key.NewBinding(key.WithKeys("backspace", "ctrl+h", "ctrl+u", "ctrl+w"))

// route hands each piece of input to tackup or to the harness, in order. Plain typing needs no redraw.
func (m *model) route(pieces inputMsg) (cmd tea.Cmd, redraw bool) {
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
	return !m.harnessHasKeys() || m.prefixed || m.pager != nil || m.group.focused || m.flash != "" ||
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
		return nil, false
	}
	if m.pager != nil && m.pager.typing {
		if piece.Kind != input.PasteText {
			return nil, false
		}
		return m.pager.edit(tea.PasteMsg{Content: string(piece.Bytes)}), false
	}
	m.prefixed = false
	return nil, m.returnToHarness()
}

func (m *model) keyPress(piece input.Piece, press tea.KeyPressMsg) (cmd tea.Cmd, passOn bool) {
	switch wasPrefixed := m.prefixed; {
	case m.isPrefix(piece):
		m.prefixed = !wasPrefixed
		return nil, wasPrefixed && m.returnToHarness()
	case wasPrefixed:
		m.prefixed = false
		return m.runCommand(press), false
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
		return doing(driver.Quit)(m), false
	}
	return m.runPlainKey(press), false
}

// returnToHarness does what typing does in a terminal: it goes back to the live screen.
// It reports whether the key goes on to the harness. It must not answer a dialog that was out of sight.
func (m *model) returnToHarness() bool {
	if !m.takesKeys() {
		return m.state.Phase == driver.Preparing
	}
	unseenDialog := m.state.Activity == driver.Waiting && (m.pager != nil || m.group.focused)
	m.pager, m.sheet = nil, nil
	m.group.open, m.group.focused = m.group.open && !m.group.focused, false
	return !unseenDialog
}
