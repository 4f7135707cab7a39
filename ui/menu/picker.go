package menu

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/spinner"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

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
	p := newPicker(paint.NewTheme(terminal.NoColor), choices)
	err = terminal.Run(ctx, p)
	return p.selected, p.chosen, err
}

type inspectedMsg struct {
	index int
	mark  Mark
	note  string
}

// picker scrolls a viewport, since the items of Bubbles' list all have one height, and would cut a long note.
type picker struct {
	theme    paint.Theme
	choices  []Choice
	selected int
	chosen   bool

	spinner  spinner.Model
	viewport viewport.Model
	choiceAt []int // for each row in the viewport
}

func newPicker(theme paint.Theme, choices []Choice) *picker {
	return &picker{
		theme:    theme,
		choices:  choices,
		spinner:  spinner.New(spinner.WithSpinner(spinner.MiniDot), spinner.WithStyle(theme.Accent)),
		viewport: viewport.New(),
	}
}

func (p *picker) Init() tea.Cmd {
	cmds := []tea.Cmd{tea.RequestBackgroundColor, p.spinner.Tick}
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
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.viewport.SetWidth(msg.Width)
		p.viewport.SetHeight(max(msg.Height-1, 1))
	case tea.BackgroundColorMsg:
		p.theme = p.theme.On(msg.Color, outer.Colors())
	case inspectedMsg:
		p.choices[msg.index].Mark = msg.mark
		p.choices[msg.index].Note = msg.note
	case spinner.TickMsg:
		if slices.ContainsFunc(p.choices, func(choice Choice) bool { return choice.Mark == Pending }) {
			p.spinner, cmd = p.spinner.Update(msg)
		}
	case tea.MouseWheelMsg:
		p.moveBy(wheelStep(msg))
	case tea.MouseClickMsg:
		cmd = p.click(msg.Y)
	case tea.KeyPressMsg:
		cmd = p.key(msg)
	}
	p.layOut()
	return p, cmd
}

func (p *picker) click(y int) tea.Cmd {
	row := p.viewport.YOffset() + y
	if y >= p.viewport.Height() || row >= len(p.choiceAt) || p.choiceAt[row] == noChoice {
		return nil
	}
	return p.choose(p.choiceAt[row])
}

func (p *picker) key(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, openKey):
		return p.choose(p.selected)
	case key.Matches(press, leaveKey):
		return tea.Quit
	}
	p.moveBy(paint.KeyStep(press, upKey, downKey))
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
