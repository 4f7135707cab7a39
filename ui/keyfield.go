package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

var (
	useKeyKey    = key.NewBinding(key.WithKeys("enter", "ctrl+j"))
	cancelKeyKey = key.NewBinding(key.WithKeys("esc", "ctrl+c"))
)

// keyField is where a replacement key is typed or pasted, unseen. While it is open it takes all input.
// Only the user opens and closes it, so that no part of a key can go astray.
type keyField struct {
	input *textinput.Model // nil while it is closed
}

func (f *keyField) isOpen() bool { return f.input != nil }

func (f *keyField) open() {
	input := textinput.New()
	input.Prompt = ""
	input.EchoMode = textinput.EchoPassword
	input.EchoCharacter = '•'
	input.KeyMap.Paste.Unbind() // the terminal pastes
	input.SetStyles(textinput.Styles{})
	input.SetVirtualCursor(false)
	input.Focus()
	f.input = &input
}

// close returns the key, and forgets it.
func (f *keyField) close() string {
	value := f.value()
	f.input = nil
	return value
}

func (f *keyField) value() string {
	return strings.TrimSpace(f.input.Value())
}

func (f *keyField) key(press tea.KeyPressMsg) request {
	switch {
	case key.Matches(press, cancelKeyKey):
		return request{verb: closeKeyField}
	case key.Matches(press, useKeyKey):
		return f.submission()
	}
	f.edit(press)
	return request{}
}

func (f *keyField) submission() request {
	if f.value() == "" {
		return request{}
	}
	return request{verb: useKey, question: "Use the new key"}
}

func (f *keyField) edit(change tea.Msg) {
	edited, _ := f.input.Update(change) // its commands blink a cursor and read the clipboard, and both are off
	f.input = &edited
}

func (f *keyField) draw(c *canvas, sc scene) {
	const minDots = 8
	lead := sc.theme.Badge("New key") + " "
	labels := []label{
		{text: sc.theme.Key("Enter") + " use", request: f.submission()},
		{text: sc.theme.Key("Esc") + " cancel", request: request{verb: closeKeyField}},
	}
	if !offers(sc.state, driver.ReplaceKey) {
		labels[0] = label{text: "not needed now"}
	}
	left := ansi.StringWidth(lead)
	if left+minDots+widthOf(labels) >= c.width {
		labels = labels[1:]
	}
	room := max(c.width-1-left-len(labelGap)-widthOf(labels), 0)
	dots := ansi.Truncate(f.input.View(), room, "")
	c.cursor = term.Cursor{X: left + min(f.input.Position(), room), Y: c.y(), Shown: true}
	addLabels(c, lead+paint.Pad(dots, room)+labelGap, labels)
}
