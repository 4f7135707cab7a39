package ui

import (
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

// Render returns the styled rows that a window of this size would show of a state, banner included.
// It needs no terminal, and changes nothing in the state's own.
func Render(state driver.State, size term.Size, theme paint.Theme, options Options) []string {
	s := newScreen(options, theme, driver.State{})
	s.size = size
	s.follow(state)
	if source := paneTerminal(state); source != nil {
		s.pane = pane{source: source, frame: source.Frame()}
	}
	rows := s.draw(false).rows
	for y, row := range rows {
		rows[y] = ansi.Truncate(row, size.Cols, "") // the harness may have had a wider window
	}
	return rows
}
