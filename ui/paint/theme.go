// Package paint has the theme, and the helpers that fit text into rows. It holds no state.
package paint

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Theme is all the styles that tackup draws with. Colour is never the only sign of anything.
type Theme struct {
	// Text takes its colours from the terminal's own palette, which suits light and dark alike.
	Faint, Strong, Chosen   lipgloss.Style
	Good, Bad, Warn, Accent lipgloss.Style

	// Surfaces have no tint until On is given the terminal's background.
	Panel, Button                    Surface
	BadPanel, WarnPanel, AccentPanel Surface

	noColor bool
}

// NewTheme returns the theme for 16 colours, or with attributes alone if noColor is set.
func NewTheme(noColor bool) Theme {
	plain := lipgloss.NewStyle()
	colored := func(foreground color.Color) lipgloss.Style {
		if noColor {
			return plain
		}
		return plain.Foreground(foreground)
	}
	return Theme{
		Faint:   plain.Faint(true),
		Strong:  plain.Bold(true),
		Chosen:  plain.Reverse(true),
		Good:    colored(lipgloss.Green),
		Bad:     colored(lipgloss.Red),
		Warn:    colored(lipgloss.Yellow),
		Accent:  colored(lipgloss.Cyan),
		noColor: noColor,
	}
}

// What is mixed into the background for a tint.
var (
	grey  = color.RGBA{R: 0x80, G: 0x84, B: 0x90, A: 0xff}
	red   = color.RGBA{R: 0xf0, G: 0x40, B: 0x48, A: 0xff}
	amber = color.RGBA{R: 0xe0, G: 0xa0, B: 0x20, A: 0xff}
	cyan  = color.RGBA{R: 0x20, G: 0xa8, B: 0xc0, A: 0xff}
)

// On returns the theme with surfaces that are a shade off a terminal's background, be that light or dark.
func (t Theme) On(background color.Color, profile colorprofile.Profile) Theme {
	if t.noColor || background == nil || profile < colorprofile.ANSI256 {
		return t
	}
	const panelPercent, buttonPercent = 14, 32
	t.Panel = tinted(background, grey, panelPercent, profile)
	t.Button = tinted(background, grey, buttonPercent, profile)
	t.BadPanel = tinted(background, red, panelPercent, profile)
	t.WarnPanel = tinted(background, amber, panelPercent, profile)
	t.AccentPanel = tinted(background, cyan, panelPercent, profile)
	return t
}

// Key draws the name of a key.
func (t Theme) Key(name string) string {
	return t.Accent.Bold(true).Render(name)
}

// Badge draws the word that starts a row of tackup's own.
func (t Theme) Badge(word string) string {
	return t.Accent.Bold(true).Reverse(true).Render(" " + word + " ")
}
