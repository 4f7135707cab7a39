package ui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"tackup/ui/pager"
	"tackup/ui/paint"
)

// Bubbles leaves out a binding that has no key, so each gesture has its name as one.
var scrollingHelp = []key.Binding{
	scrollBack,
	scrollForward,
	letter("wheel", "scroll"),
	letter("drag", "select and copy"),
	letter("double click", "copy a word"),
	letter("triple click", "copy a line"),
}

var groupHelp = []key.Binding{previousBlockKey, nextBlockKey, toggleBlockKey, leaveGroupKey}

// helpSheet is made from the bindings, so that it cannot fall behind them.
func helpSheet(sc scene, width int) string {
	var offered []key.Binding
	for _, c := range sc.commands {
		offered = append(offered, c.binding)
	}
	if isLive(sc.state) {
		offered = append(offered, letter(sc.prefix, "send it to the harness"))
	}
	title := "After " + sc.prefix
	if isReplay(sc.state) {
		title = "Keys"
	}
	sections := []string{
		helpSection(sc.theme, title, offered),
		helpSection(sc.theme, "While scrolling", pager.Bindings()),
		helpSection(sc.theme, "At any time", scrollingHelp),
	}
	if sc.state.Grouped {
		sections = append(sections, helpSection(sc.theme, "In the setup group", groupHelp))
	}
	return inColumns(sections, width)
}

func helpSection(theme paint.Theme, title string, bindings []key.Binding) string {
	keys := theme.Help().FullHelpView([][]key.Binding{bindings})
	return lipgloss.NewStyle().Padding(0, 1).Render(theme.Strong.Render(title) + "\n" + keys)
}

// inColumns makes as many columns as fit, and puts each section into the shortest.
func inColumns(sections []string, width int) string {
	const maxColumnWidth = 46
	widest := lipgloss.Width(lipgloss.JoinVertical(lipgloss.Left, sections...))
	count := min(max(width/widest, 1), len(sections))
	columns := slices.Clone(sections[:count])
	for _, section := range sections[count:] {
		shortest := 0
		for i, column := range columns {
			if lipgloss.Height(column) < lipgloss.Height(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] += "\n\n" + section
	}
	for i, column := range columns {
		columns[i] = lipgloss.NewStyle().Width(min(width/count, max(widest, maxColumnWidth))).Render(column)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, columns...)
}
