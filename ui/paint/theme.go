// Package paint has the theme, and the helpers that fit text into rows. It holds no state.
package paint

import (
	"image/color"

	"charm.land/lipgloss/v2"
)

// Theme uses only the terminal's own palette, which suits light and dark alike.
// Colour is never the only sign of anything.
type Theme struct {
	Faint, Strong, Chosen   lipgloss.Style
	Good, Bad, Warn, Accent lipgloss.Style
}

// NewTheme returns the theme, with attributes alone if noColor is set.
func NewTheme(noColor bool) Theme {
	plain := lipgloss.NewStyle()
	colored := func(foreground color.Color) lipgloss.Style {
		if noColor {
			return plain
		}
		return plain.Foreground(foreground)
	}
	return Theme{
		Faint:  plain.Faint(true),
		Strong: plain.Bold(true),
		Chosen: plain.Reverse(true),
		Good:   colored(lipgloss.Green),
		Bad:    colored(lipgloss.Red),
		Warn:   colored(lipgloss.Yellow),
		Accent: colored(lipgloss.Cyan),
	}
}

// Key draws the name of a key.
func (t Theme) Key(name string) string {
	return t.Accent.Bold(true).Render(name)
}
