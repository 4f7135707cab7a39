package ui

import (
	"context"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Mark is how an item stands.
type Mark uint8

// The marks of choices and of the matrix's cells.
const (
	Unmarked Mark = iota
	Pending
	Good
	Bad
	Absent
)

func (t theme) mark(mark Mark) string {
	return [...]string{
		Unmarked: " ", Pending: t.accent.Render("…"), Good: t.good.Render("✓"), Bad: t.bad.Render("✗"), Absent: t.faint.Render("–"),
	}[mark]
}

// Choice is one row of the picker.
type Choice struct {
	Section, Name string
	Mark          Mark
	Note          string
	// Inspect, if set, finds the mark and the note while the picker shows.
	Inspect func() (Mark, string)
}

var listKeys = struct{ up, down, left, right, open, leave key.Binding }{
	up: binding("", "", "up", "k"), down: binding("", "", "down", "j"),
	left: binding("", "", "left", "h"), right: binding("", "", "right", "l"),
	open: binding("", "", "enter"), leave: binding("", "", "q", "esc", "ctrl+c"),
}

type inspectedMsg struct {
	index int
	mark  Mark
	note  string
}

type picker struct {
	theme         theme
	choices       []Choice
	selected      int
	chosen        bool
	width, height int
}

// Pick lets the user choose. It reports false if they leave instead.
func Pick(ctx context.Context, terminal Terminal, choices []Choice) (index int, chosen bool, err error) {
	p := &picker{theme: newTheme(terminal.NoColor), choices: choices}
	err = runScreen(ctx, terminal, p, func(func(tea.Msg)) {})
	return p.selected, p.chosen, err
}

func (p *picker) Init() tea.Cmd {
	var cmds []tea.Cmd
	for index, choice := range p.choices {
		if choice.Inspect != nil {
			cmds = append(cmds, func() tea.Msg {
				mark, note := choice.Inspect()
				return inspectedMsg{index: index, mark: mark, note: note}
			})
		}
	}
	return tea.Batch(cmds...)
}

func (p *picker) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.width, p.height = msg.Width, msg.Height
	case inspectedMsg:
		p.choices[msg.index].Mark, p.choices[msg.index].Note = msg.mark, msg.note
	case tea.MouseWheelMsg:
		p.selected = clampIndex(p.selected+wheelStep(msg), len(p.choices))
	case tea.MouseClickMsg:
		if _, owners := p.rows(); msg.Y < len(owners) && owners[msg.Y] >= 0 {
			p.selected, p.chosen = owners[msg.Y], true
			return p, tea.Quit
		}
	case tea.KeyPressMsg:
		p.selected = clampIndex(p.selected+stepOf(msg, listKeys.up, listKeys.down), len(p.choices))
		if p.chosen = key.Matches(msg, listKeys.open); p.chosen || key.Matches(msg, listKeys.leave) {
			return p, tea.Quit
		}
	}
	return p, nil
}

func stepOf(press tea.KeyPressMsg, back, forward key.Binding) int {
	switch {
	case key.Matches(press, back):
		return -1
	case key.Matches(press, forward):
		return 1
	}
	return 0
}

func wheelStep(wheel tea.MouseWheelMsg) int {
	return map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[wheel.Button]
}

func clampIndex(index, length int) int { return max(min(index, length-1), 0) }

// rows returns the rows in view, and the choice in each, or -1.
func (p *picker) rows() (rows []string, owners []int) {
	add := func(row string, owner int) { rows, owners = append(rows, fit(row, p.width)), append(owners, owner) }
	nameWidths, selectedRow := map[string]int{}, 0
	for _, choice := range p.choices {
		nameWidths[choice.Section] = max(nameWidths[choice.Section], ansi.StringWidth(choice.Name))
	}
	add(p.theme.strong.Render("tackup")+p.theme.faint.Render("  runs a coding agent, and tells you why it fails"), -1)
	for index, choice := range p.choices {
		if index == 0 || choice.Section != p.choices[index-1].Section {
			add("", -1)
			add(p.theme.strong.Render(choice.Section), -1)
		}
		pointer, name := "  ", padded(choice.Name, nameWidths[choice.Section])
		if index == p.selected {
			pointer, name, selectedRow = p.theme.accent.Render("❯ "), p.theme.accent.Bold(true).Render(name), len(rows)
		}
		add(pointer+p.theme.mark(choice.Mark)+" "+name+"  "+p.theme.faint.Render(choice.Note), index)
	}
	room := max(p.height-1, 1)
	first := max(selectedRow+1-room, 0)
	last := min(first+room, len(rows))
	return rows[first:last], owners[first:last]
}

func (p *picker) View() tea.View {
	rows, _ := p.rows()
	return listView(rows, p.theme.faint.Render(fit("↑↓ choose · Enter start · q quit", p.width)), p.height)
}

// listView puts a row of hints at the bottom of the window.
func listView(rows []string, hints string, height int) tea.View {
	rows = append(rows, make([]string, max(height-1-len(rows), 0))...)
	return tea.View{Content: strings.Join(append(rows, hints), "\n"), AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}
