package outer

import (
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// Reports follows what the terminal says by itself: its focus and its colour scheme.
type Reports struct {
	Palette *term.Palette
	Window  *Window

	blurred       bool
	schemeChanged bool
}

// Blurred reports whether the user is known to be in another window.
func (r *Reports) Blurred() bool { return r.blurred }

// Update takes any message, and returns the report, if any, for a harness that is in these modes.
func (r *Reports) Update(msg tea.Msg, modes term.Modes) (report string) {
	switch msg.(type) {
	case tea.FocusMsg:
		r.blurred = false
		if modes.Focus {
			return ansi.Focus
		}
	case tea.BlurMsg:
		r.blurred = true
		if modes.Focus {
			return ansi.Blur
		}
	case uv.DarkColorSchemeEvent, uv.LightColorSchemeEvent:
		r.schemeChanged = true // the harness will ask for the new colours, so learn them first
		r.Window.Ask(term.PaletteQuery())
	case PaletteMsg:
		changed := r.schemeChanged
		r.schemeChanged = false
		if changed && modes.ColorScheme {
			return r.Palette.SchemeReport()
		}
	}
	return ""
}
