package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/pager"
	"tackup/ui/paint"
)

var scrollingHelp = []key.Binding{
	scrollBack,
	scrollForward,
	binding("wheel", "scroll"),
	binding("drag", "select and copy"),
	binding("double click", "copy a word"),
	binding("triple click", "copy a line"),
}

var groupHelp = []key.Binding{previousBlockKey, nextBlockKey, toggleBlockKey, leaveGroupKey}

// help is made from the bindings, so that it cannot fall behind them.
func help(sc scene) string {
	var offered []key.Binding
	for _, c := range sc.commands {
		offered = append(offered, c.binding)
	}
	if isLive(sc.state) {
		offered = append(offered, binding(sc.prefix, "send it to the harness"))
	}
	title := "After " + sc.prefix
	if isReplay(sc.state) {
		title = "Keys"
	}
	sections := []string{
		helpSection(sc.theme, title, offered),
		helpSection(sc.theme, "At any time", scrollingHelp),
		helpSection(sc.theme, "While scrolling", pager.Bindings()),
	}
	if sc.state.Grouped {
		sections = append(sections, helpSection(sc.theme, "In the setup group", groupHelp))
	}
	return strings.Join(sections, "\n\n")
}

func helpSection(theme paint.Theme, title string, bindings []key.Binding) string {
	width := 0
	for _, b := range bindings {
		width = max(width, ansi.StringWidth(b.Help().Key))
	}
	rows := []string{theme.Strong.Render(title)}
	for _, b := range bindings {
		name := theme.Accent.Render(paint.Pad(b.Help().Key, width))
		rows = append(rows, "  "+name+"  "+b.Help().Desc)
	}
	return strings.Join(rows, "\n")
}
