package paint

import (
	"charm.land/bubbles/v2/help"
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
