package workbench

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"tackup/internal/pass"
	"tackup/ui"
	"tackup/ui/paint"
)

// The signs after a cell's result.
const (
	markedSign  = "●"
	changedSign = "Δ"
)

// look is what a part may know, besides the pass, when it draws.
type look struct {
	theme   paint.Theme
	options ui.Options
	profile colorprofile.Profile
	isLight bool
	now     time.Time
}

func (l *look) setBackground(background tea.BackgroundColorMsg) {
	l.theme = l.theme.On(background.Color, l.profile)
	l.isLight = !background.IsDark()
}

// sign is one character for a cell's state, and its colour.
func (l look) sign(cell pass.Cell) (string, lipgloss.Style) {
	switch {
	case !cell.RunningSince.IsZero():
		return paint.Spinner(l.elapsed(cell)), l.theme.Accent
	case cell.Queued, cell.Outcome() == pass.Pending:
		return "·", l.theme.Faint
	case cell.Outcome() == pass.Passed:
		return "✓", l.theme.Good
	case cell.Outcome() == pass.Failed:
		return "✗", l.theme.Bad
	}
	return "–", l.theme.Faint
}

func (l look) elapsed(cell pass.Cell) time.Duration { return max(l.now.Sub(cell.RunningSince), 0) }

// screen draws a screen on a dark ground even in a light terminal, since the harness chose its colours for one.
func (l look) screen(screen pass.Screen, width int) []string {
	if !l.isLight || l.profile < colorprofile.ANSI256 {
		return screen.Draw(width, renderer(l.theme, l.options))
	}
	rows := screen.Draw(width, ReportRenderer(l.options))
	for i, row := range rows {
		var drawn strings.Builder
		for _, span := range pass.Spans(row, width) {
			drawn.WriteString(styleOf(span.Look).Render(span.Text))
		}
		rows[i] = drawn.String()
	}
	return rows
}

func styleOf(l pass.Look) lipgloss.Style {
	return lipgloss.NewStyle().
		Foreground(lipgloss.Color(l.Foreground)).
		Background(lipgloss.Color(l.Background)).
		Bold(l.Bold).
		Faint(l.Faint).
		Italic(l.Italic).
		Underline(l.Underline)
}

func seconds(count float64) string {
	return paint.Duration(time.Duration(count * float64(time.Second)))
}
