package workbench

import (
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/pass"
	"tackup/ui/paint"
)

var promptHints = []key.Binding{briefly(zoomKey, "save"), briefly(backKey, "cancel")}

// prompt asks for one line of text, in the last row.
type prompt struct {
	badge string
	input textinput.Model
	use   func(text string) tea.Cmd
}

func newPrompt(badge, placeholder, text string, use func(string) tea.Cmd) *prompt {
	input := textinput.New()
	input.Prompt = ""
	input.Placeholder = placeholder
	input.CharLimit = pass.MaxNote
	input.KeyMap.Paste.Unbind() // the terminal pastes
	input.SetVirtualCursor(true)
	input.SetValue(text)
	input.Focus()
	return &prompt{badge: badge, input: input, use: use}
}

func (p *prompt) edit(change tea.Msg) {
	p.input, _ = p.input.Update(change) // its commands blink the cursor and read the clipboard, and both are off
}

func (p *prompt) submit() tea.Cmd { return p.use(strings.TrimSpace(p.input.Value())) }

// parts returns what is drawn on either side of the field. A narrow row has no hints.
func (p *prompt) parts(theme paint.Theme, width int) (lead, hints string) {
	const minWidthForHints = 60
	if width >= minWidthForHints {
		hints = theme.Help().ShortHelpView(promptHints) + " "
	}
	return theme.Badge(p.badge) + " ", hints
}

func (p *prompt) layOut(theme paint.Theme, width int) {
	const cursorAndGap = 2
	lead, hints := p.parts(theme, width)
	p.input.SetStyles(textinput.Styles{Focused: textinput.StyleState{Placeholder: theme.Faint}})
	p.input.SetWidth(max(width-ansi.StringWidth(lead+hints)-cursorAndGap, 1))
	p.input.SetCursor(p.input.Position()) // which scrolls the text to fit
}

func (p *prompt) draw(theme paint.Theme, width int) string {
	lead, hints := p.parts(theme, width)
	return paint.Spread(lead+p.input.View(), hints, width)
}
