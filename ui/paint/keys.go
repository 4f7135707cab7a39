package paint

import (
	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

// Help returns Bubbles' help in this theme.
func (t Theme) Help() help.Model {
	keys := help.New()
	keys.ShortSeparator = "  "
	keys.Styles = help.Styles{
		ShortKey: t.Accent.Bold(true),
		FullKey:  t.Accent.Bold(true).PaddingRight(1),
	}
	return keys
}

// KeyStep is -1 for the key that goes back, 1 for the one that goes forward, and 0 for any other.
func KeyStep(press tea.KeyPressMsg, back, forward key.Binding) int {
	switch {
	case key.Matches(press, back):
		return -1
	case key.Matches(press, forward):
		return 1
	}
	return 0
}
