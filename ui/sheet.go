package ui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// sheet is text laid over the screen. It is kept in a terminal, so that it scrolls and copies like the rest.
type sheet struct{ terminal *term.Terminal }

func (m *model) openSheet(text string) tea.Cmd {
	m.sheet = &sheet{terminal: term.New(term.Size{Cols: m.width, Rows: 1}, term.Hooks{})}
	m.sheet.terminal.Print(ansi.Wrap(text, m.width, ""))
	m.pager = newPager(area{source: m.sheet.terminal, cols: m.width, rows: m.height})
	m.pager.hasKeys = true
	m.pager.top = term.Position{}
	return nil
}

// help is made from the bindings, so that it cannot fall behind them.
func (m *model) help() string {
	var text strings.Builder
	section := func(title string, bindings ...key.Binding) {
		width := 0
		for _, b := range bindings {
			width = max(width, ansi.StringWidth(b.Help().Key))
		}
		fmt.Fprintln(&text, m.theme.strong.Render(title))
		for _, b := range bindings {
			fmt.Fprintf(&text, "  %s  %s\n", m.theme.accent.Render(padded(b.Help().Key, width)), b.Help().Desc)
		}
		fmt.Fprintln(&text)
	}
	var ours []key.Binding
	for _, c := range m.offered() {
		if c.Help().Key == "u" {
			c.SetHelp("u", "unset "+m.state.Failure.Unset)
		}
		ours = append(ours, c.Binding)
	}
	title := "After " + m.prefixName()
	if m.state.Replay != nil {
		title = "Keys"
	}
	if m.takesKeys() {
		ours = append(ours, binding(m.prefixName(), "send it to the harness"))
	}
	section(title, ours...)
	section("At any time", scrollBack, scrollForward, binding("wheel", "scroll"), binding("drag", "select and copy"),
		binding("double click", "copy a word"), binding("triple click", "copy a line"))
	var reading []key.Binding
	for _, k := range pagerKeys() {
		reading = append(reading, k.Binding)
	}
	section("While scrolling", reading...)
	if m.state.Grouped {
		section("In the setup group", groupKeys.up, groupKeys.down, groupKeys.toggle, groupKeys.leave)
	}
	return strings.TrimSpace(text.String())
}
