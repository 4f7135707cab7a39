package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/internal/driver"
	"tackup/term/input"
)

// keyFieldGrace is how long an open key field keeps the screen after the run has ended.
const keyFieldGrace = 10 * time.Second

// routeToKeyField takes every piece of input while the key field is open. None goes on to the harness.
func (m *model) routeToKeyField(piece input.Piece, event uv.Event) tea.Cmd {
	screen := &m.screen
	switch event := event.(type) {
	case uv.KeyPressEvent:
		press := tea.KeyPressMsg(event)
		switch {
		case isModifier(press):
			return nil
		case screen.question.isOpen():
			return m.perform(screen.question.answer(press))
		}
		return m.perform(screen.keyField.key(press))
	case uv.MouseClickEvent:
		clicked, _ := screen.canvas.buttonAt(event.Mouse())
		if clicked.verb == useKey || clicked.verb == closeKeyField {
			return m.perform(clicked)
		}
	}
	if piece.Kind == input.PasteText {
		screen.question.withdraw()
		screen.keyField.edit(tea.PasteMsg{Content: string(piece.Bytes)})
	}
	return nil
}

func (m *model) useKey() {
	key := m.screen.keyField.close()
	if offers(m.screen.state, driver.ReplaceKey) {
		m.session.UseKey(key)
	} else {
		m.screen.status.say("the key was not used")
	}
}

// leave ends the program, though not at once while a key is being typed: the shell would get the rest of it.
func (m *model) leave(cancelled bool) tea.Cmd {
	m.leaving = true
	m.cancelled = cancelled
	if cancelled || !m.screen.keyField.isOpen() {
		return tea.Quit
	}
	return tea.Tick(keyFieldGrace, func(time.Time) tea.Msg { return tea.Quit() })
}
