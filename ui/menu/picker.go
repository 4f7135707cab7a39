package menu

import (
	"context"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/outer"
	"tackup/ui/paint"
)

// Choice is one row of the picker.
type Choice struct {
	Section, Name string
	Mark          Mark
	Note          string
	// Inspect, if set, finds the mark and the note while the picker shows.
	Inspect func() (Mark, string)
}

// Pick lets the user choose. It reports false if they leave instead.
func Pick(ctx context.Context, terminal outer.Terminal, choices []Choice) (index int, chosen bool, err error) {
	p := &picker{theme: paint.NewTheme(terminal.NoColor), choices: choices}
	err = run(ctx, terminal, p)
	return p.selected, p.chosen, err
}

type inspectedMsg struct {
	index int
	mark  Mark
	note  string
}

type picker struct {
	theme    paint.Theme
	choices  []Choice
	selected int
	chosen   bool
	window   tea.WindowSizeMsg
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
		p.window = msg
	case inspectedMsg:
		p.choices[msg.index].Mark = msg.mark
		p.choices[msg.index].Note = msg.note
	case tea.MouseWheelMsg:
		p.moveBy(wheelStep(msg))
	case tea.MouseClickMsg:
		rows := p.visibleRows()
		if msg.Y < len(rows) && rows[msg.Y].choice != noChoice {
			return p, p.choose(rows[msg.Y].choice)
		}
	case tea.KeyPressMsg:
		return p, p.key(msg)
	}
	return p, nil
}

func (p *picker) key(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, openKey):
		return p.choose(p.selected)
	case key.Matches(press, leaveKey):
		return tea.Quit
	}
	p.moveBy(keyStep(press, upKey, downKey))
	return nil
}

func (p *picker) moveBy(step int) {
	p.selected = paint.ClampIndex(p.selected+step, len(p.choices))
}

func (p *picker) choose(index int) tea.Cmd {
	p.selected = index
	p.chosen = true
	return tea.Quit
}

func (p *picker) View() tea.View {
	var texts []string
	for _, row := range p.visibleRows() {
		texts = append(texts, paint.Fit(row.text, p.window.Width))
	}
	hints := paint.Fit("↑↓ choose · Enter start · q quit", p.window.Width)
	return viewOf(texts, p.theme.Faint.Render(hints), p.window.Height)
}

const noChoice = -1

type pickerRow struct {
	text   string
	choice int
}

// visibleRows scrolls as little as shows the selected choice.
func (p *picker) visibleRows() []pickerRow {
	title := p.theme.Strong.Render("tackup") + p.theme.Faint.Render("  runs a coding agent, and tells you why it fails")
	rows := []pickerRow{{text: title, choice: noChoice}}
	selectedRow := 0
	for index, choice := range p.choices {
		if index == 0 || choice.Section != p.choices[index-1].Section {
			heading := pickerRow{text: p.theme.Strong.Render(choice.Section), choice: noChoice}
			rows = append(rows, pickerRow{choice: noChoice}, heading)
		}
		if index == p.selected {
			selectedRow = len(rows)
		}
		rows = append(rows, pickerRow{text: p.drawChoice(index), choice: index})
	}
	room := max(p.window.Height-1, 1)
	first := max(selectedRow+1-room, 0)
	return rows[first:min(first+room, len(rows))]
}

func (p *picker) drawChoice(index int) string {
	choice := p.choices[index]
	pointer := "  "
	name := paint.Pad(choice.Name, p.widestName(choice.Section))
	if index == p.selected {
		pointer = p.theme.Accent.Render("❯ ")
		name = p.theme.Accent.Bold(true).Render(name)
	}
	return pointer + choice.Mark.draw(p.theme) + " " + name + "  " + p.theme.Faint.Render(choice.Note)
}

func (p *picker) widestName(section string) int {
	widest := 0
	for _, choice := range p.choices {
		if choice.Section == section {
			widest = max(widest, ansi.StringWidth(choice.Name))
		}
	}
	return widest
}
