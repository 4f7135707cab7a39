package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/term/input"
	"tackup/ui/outer"
)

// routed is what came of a piece of input that tackup looked at.
type routed struct {
	cmd    tea.Cmd
	passOn bool // it is the harness's after all
}

// route hands each piece of input to tackup or to the harness, in order.
func (m *model) route(pieces outer.InputMsg) tea.Cmd {
	var cmds []tea.Cmd
	var forHarness []input.Piece
	for _, piece := range pieces {
		if m.screen.keyField.isOpen() {
			cmds = append(cmds, m.routeToKeyField(piece, decode(piece)))
			if !m.screen.keyField.isOpen() {
				break // the rest of this read may be the rest of a paste that the terminal did not mark
			}
			continue
		}
		if m.screen.passesTyping() && !m.keyboard.mayTake(piece) {
			forHarness = append(forHarness, piece)
			continue
		}
		m.send(forHarness)
		forHarness = nil
		result := m.routeEvent(piece, decode(piece))
		cmds = append(cmds, result.cmd)
		if result.passOn {
			forHarness = append(forHarness, piece)
		}
	}
	m.send(forHarness)
	if m.leaving && !m.screen.keyField.isOpen() {
		return tea.Quit
	}
	return tea.Batch(cmds...)
}

func decode(piece input.Piece) uv.Event {
	if piece.Kind != input.Key && piece.Kind != input.MouseReport {
		return nil
	}
	var decoder uv.EventDecoder
	_, event := decoder.Decode(piece.Bytes)
	return event
}

func (m *model) routeEvent(piece input.Piece, event uv.Event) routed {
	switch event := event.(type) {
	case uv.MouseEvent:
		return routed{cmd: m.routeMouse(event)}
	case uv.KeyPressEvent:
		return m.routeKey(piece, tea.KeyPressMsg(event))
	case uv.KeyReleaseEvent:
		return routed{passOn: m.screen.harnessHasFocus() && !m.keyboard.prefixed}
	}
	// What is left is a paste, or a key that has no name.
	m.screen.question.withdraw()
	if m.screen.reader.isTyping() {
		return routed{cmd: m.screen.reader.paste(piece)}
	}
	m.keyboard.prefixed = false
	return routed{passOn: m.screen.returnToHarness()}
}

func isModifier(press tea.KeyPressMsg) bool {
	return uv.KeyLeftShift <= press.Code && press.Code <= uv.KeyIsoLevel5Shift
}

func (m *model) routeKey(piece input.Piece, press tea.KeyPressMsg) routed {
	if isModifier(press) {
		return routed{}
	}
	screen := &m.screen
	screen.status.clear()
	target := m.keyboard.press(piece, press, screen.focus(press))
	switch target {
	case toHarness:
		m.repairFor(press)
		return routed{passOn: screen.returnToHarness()}
	case toHarnessScrollback:
		screen.letHarnessScroll(press)
		return routed{passOn: true}
	case toScrollback:
		screen.scrollByKey(press)
	case toCommands:
		return routed{cmd: m.perform(requestFor(press, screen.commands()))}
	case toQuestion:
		return routed{cmd: m.perform(screen.question.answer(press))}
	case toInterrupt:
		return routed{cmd: m.perform(interrupt)}
	case toPager:
		copied, cmd := screen.reader.key(press)
		return routed{cmd: tea.Batch(cmd, m.copy(copied))}
	case toGroup:
		return routed{cmd: m.perform(screen.group.key(press, screen.state))}
	case toNobody:
	}
	return routed{}
}

// repairFor lets Ctrl+L repair a window that something else has written on. The harness
// draws the same frame again, and the display would send none of it.
func (m *model) repairFor(press tea.KeyPressMsg) {
	if key.Matches(press, redrawKey) {
		m.stage.display.Forget()
	}
}

func (m *model) routeMouse(event uv.MouseEvent) tea.Cmd {
	screen := &m.screen
	at := event.Mouse()
	under, inArea := m.mouse.track(event, screen.canvas)
	if _, isPress := event.(uv.MouseClickEvent); isPress {
		screen.status.clear()
		if clicked, found := screen.canvas.buttonAt(at); found {
			m.keyboard.prefixed = false
			return m.perform(clicked)
		}
		screen.question.withdraw()
	}
	if !inArea {
		return nil
	}
	if _, isWheel := event.(uv.MouseWheelEvent); isWheel {
		under = screen.wheelArea(under)
	}
	if report, isTaken := reportMouse(event, under, screen.pane.modes); isTaken {
		m.sendReport(report)
		return nil
	}
	copied, cmd := m.mouse.read(event, under, &screen.reader)
	return tea.Batch(cmd, m.copy(copied))
}
