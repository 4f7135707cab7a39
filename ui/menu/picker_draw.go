package menu

import (
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

const (
	noChoice = -1
	tagline  = " runs a coding agent, and tells you why it fails."
	// A note goes under its name if it would have less room than this beside it.
	minNoteWidth = 60
)

var pickerHints = []key.Binding{hint("↑↓", "choose"), hint("Enter", "start"), hint("q", "quit")}

func hint(keys, does string) key.Binding {
	return key.NewBinding(key.WithKeys(keys), key.WithHelp(keys, does))
}

func (p *picker) View() tea.View {
	width := p.viewport.Width()
	hints := p.theme.Help().ShortHelpView(pickerHints) + " "
	left := p.theme.Badge("tackup")
	if more := left + " ↓ more"; !p.viewport.AtBottom() && ansi.StringWidth(more+hints) < width {
		left = more
	}
	bar := p.theme.Panel.Fill(paint.Spread(left, hints, width), width)
	return viewOf(strings.Split(p.viewport.View(), "\n"), bar, p.viewport.Height()+1)
}

// layOut fills the viewport, and scrolls as little as shows the selected choice.
func (p *picker) layOut() {
	var rows []string
	p.choiceAt = nil
	add := func(choice int, texts ...string) {
		rows = append(rows, texts...)
		p.choiceAt = append(p.choiceAt, slices.Repeat([]int{choice}, len(texts))...)
	}
	add(noChoice, paint.Hang("  ", p.theme.Key("tackup")+tagline, p.viewport.Width()-1, math.MaxInt)...)
	for index, choice := range p.choices {
		if index == 0 || choice.Section != p.choices[index-1].Section {
			add(noChoice, "", "  "+p.theme.Strong.Render(choice.Section))
		}
		add(index, p.drawChoice(index)...)
	}
	p.viewport.SetContentLines(rows)

	first := slices.Index(p.choiceAt, p.selected)
	end := first
	for end >= 0 && end < len(rows) && p.choiceAt[end] == p.selected {
		end++
	}
	offset := p.viewport.YOffset()
	if p.selected == 0 {
		offset = 0
	}
	p.viewport.SetYOffset(min(max(offset, end-p.viewport.Height()), first))
}

func (p *picker) drawChoice(index int) []string {
	choice := p.choices[index]
	width := p.viewport.Width()
	edge := "  "
	nameStyle := lipgloss.NewStyle()
	noteStyle := p.theme.Faint
	if index == p.selected {
		edge = p.theme.Accent.Render(paint.Edge) + " "
		noteStyle = nameStyle
		nameStyle = p.theme.Accent.Bold(true)
	}
	mark := choice.Mark.draw(p.theme)
	if choice.Mark == Pending {
		mark = p.spinner.View()
	}

	var rows []string
	lead := mark + " " + nameStyle.Render(paint.Pad(choice.Name, p.widestName(choice.Section))) + "  "
	room := width - ansi.StringWidth(edge) - 1
	if room-ansi.StringWidth(lead) < minNoteWidth {
		rows = append(rows, edge+lead)
		lead = "    "
	}
	for _, note := range paint.Wrap(choice.Note, room-ansi.StringWidth(lead), math.MaxInt) {
		rows = append(rows, edge+lead+noteStyle.Render(note))
		lead = paint.Pad("", ansi.StringWidth(lead))
	}
	if index == p.selected {
		for i, row := range rows {
			rows[i] = p.theme.AccentPanel.Fill(row, width)
		}
	}
	return rows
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
