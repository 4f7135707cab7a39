package workbench

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"tackup/ui/paint"
)

var legend = []struct{ sign, means string }{
	{"✓ ✗", "It went as expected, or it did not."},
	{"–", "It was skipped."},
	{markedSign, "A person has marked it, and the mark is what counts."},
	{changedSign, "It differs from the earlier pass, or a candidate differs from the installed CLI."},
}

// helpRows puts the groups of keys side by side if they fit.
func helpRows(theme paint.Theme, width int) []string {
	const signWidth = 5
	keys := theme.Help()
	text := keys.FullHelpView(helpGroups)
	if lipgloss.Width(text) > width {
		text = keys.FullHelpView([][]key.Binding{slices.Concat(helpGroups...)})
	}
	rows := append(strings.Split(text, "\n"), "")
	for _, entry := range legend {
		lead := theme.Strong.Render(paint.Pad(entry.sign, signWidth))
		rows = append(rows, line{lead: lead, text: entry.means}.draw("", width)...)
	}
	return rows
}
