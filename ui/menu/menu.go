// Package menu is the picker. It has no harness in it, so it uses Bubble Tea's own input.
package menu

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/ui/paint"
)

// Mark is the sign beside a choice.
type Mark uint8

// Absent is for what is not installed.
const (
	Unmarked Mark = iota
	Pending
	Good
	Bad
	Absent
)

func (m Mark) draw(theme paint.Theme) string {
	switch m {
	case Pending:
		return theme.Accent.Render("…")
	case Good:
		return theme.Good.Render("✓")
	case Bad:
		return theme.Bad.Render("✗")
	case Absent:
		return theme.Faint.Render("–")
	default:
		return " "
	}
}

var (
	upKey    = key.NewBinding(key.WithKeys("up", "k"))
	downKey  = key.NewBinding(key.WithKeys("down", "j"))
	openKey  = key.NewBinding(key.WithKeys("enter"))
	leaveKey = key.NewBinding(key.WithKeys("q", "esc", "ctrl+c"))
)

func wheelStep(wheel tea.MouseWheelMsg) int {
	switch wheel.Button {
	case tea.MouseWheelUp:
		return -1
	case tea.MouseWheelDown:
		return 1
	}
	return 0
}

// viewOf puts a row of hints at the bottom of the window.
func viewOf(rows []string, hints string, height int) tea.View {
	blanks := make([]string, max(height-1-len(rows), 0))
	rows = append(rows, blanks...)
	rows = append(rows, hints)
	return tea.View{Content: strings.Join(rows, "\n"), AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}
