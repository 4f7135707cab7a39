package ui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
)

// command is a key of ours. It follows the prefix, so that no typed sentence can run one. In a replay it may stand alone.
type command struct {
	key.Binding
	inBanner bool
	offered  func(*model) bool
	run      func(*model) tea.Cmd
}

func binding(label, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does))
}

func letter(name, does string) key.Binding { return binding(name, does, name) }

func always(*model) bool       { return true }
func hasFailure(m *model) bool { return m.state.Failure != nil }
func isReplay(m *model) bool   { return m.state.Replay != nil }
func hasText(m *model) bool    { return m.readable() != nil }

func doing(action driver.Action) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.pager, m.sheet = nil, nil
		m.session.Do(action)
		return nil
	}
}

func mending(keys key.Binding, action driver.Action) command {
	offered := func(m *model) bool { return slices.Contains(m.state.Actions, action) }
	return command{Binding: keys, inBanner: true, offered: offered, run: ending(action, keys.Help().Desc)}
}

func quit(m *model) tea.Cmd { return ending(driver.Quit, "quit")(m) }

func steering(keys key.Binding, action driver.Action) command {
	return command{Binding: keys, offered: isReplay, run: doing(action)}
}

func commands() []command {
	return []command{
		mending(letter("l", "log in"), driver.LogIn),
		mending(letter("u", "unset the variable"), driver.UnsetVariable),
		mending(letter("r", "restart"), driver.Restart),
		mending(letter("s", "start anyway"), driver.StartAnyway),
		{Binding: letter("c", "copy details"), inBanner: true, offered: hasFailure, run: func(m *model) tea.Cmd { return m.copyText(m.details()) }},
		{Binding: letter("d", "show details"), offered: hasFailure, run: func(m *model) tea.Cmd { return m.openSheet(m.details()) }},
		{Binding: letter("x", "hide banner"), inBanner: true, offered: (*model).canDismiss, run: (*model).dismiss},
		{Binding: letter("n", "next demo"), inBanner: true, offered: func(m *model) bool { return m.options.HasNext }, run: (*model).nextDemo},
		{Binding: letter("q", "quit"), inBanner: true, offered: always, run: quit},
		{Binding: letter("g", "open or close the setup group"), offered: func(m *model) bool { return m.state.Grouped }, run: (*model).toggleGroup},
		{Binding: binding("[", "scroll and select", "[", "pgup"), offered: hasText, run: (*model).browse},
		{Binding: letter("/", "search"), offered: hasText, run: (*model).search},
		{Binding: binding("z", "suspend tackup", "z", "ctrl+z"), offered: always, run: (*model).suspend},
		steering(binding("space", "pause", "space"), driver.TogglePause),
		steering(binding("←", "back 5 s", "left"), driver.SeekBack),
		steering(binding("→", "forward 5 s", "right"), driver.SeekForward),
		steering(binding("+", "faster", "+", "="), driver.Faster),
		steering(letter("-", "slower"), driver.Slower),
		steering(letter("0", "from the start"), driver.Restart),
		{Binding: letter("?", "help"), offered: always, run: func(m *model) tea.Cmd { return m.openSheet(m.help()) }},
	}
}

func (m *model) offered() []command {
	return slices.DeleteFunc(slices.Clone(m.commands), func(c command) bool { return !c.offered(m) })
}

func (m *model) runCommand(press tea.KeyPressMsg) tea.Cmd {
	for _, c := range m.offered() {
		if key.Matches(press, c.Binding) {
			return c.run(m)
		}
	}
	return nil
}

// pressing is what a click on a key's label does.
func pressing(name rune) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd { return m.runCommand(tea.KeyPressMsg{Code: name, Text: string(name)}) }
}

func (m *model) canDismiss() bool { return m.showsBanner() && (m.takesKeys() || isReplay(m)) }

func (m *model) dismiss() tea.Cmd {
	m.dismissed = m.state.Failure
	return nil
}

func (m *model) nextDemo() tea.Cmd {
	m.next = true
	return doing(driver.Quit)(m)
}

func (m *model) prefixName() string {
	if m.options.Prefix == 0 {
		return "Ctrl+Space"
	}
	return "Ctrl+" + strings.ToUpper(string(rune(m.options.Prefix|'@')))
}
