package menu

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/exp/golden"
)

func someChoices() []Choice {
	const harnesses, demos = "Harnesses", "Demos, with no account"
	return []Choice{
		{Section: harnesses, Name: "claude", Mark: Good, Note: "2.1.294, credential found: claude.ai login"},
		{Section: harnesses, Name: "codex", Mark: Pending, Note: "checking"},
		{
			Section: harnesses, Name: "gemini", Mark: Absent,
			Note: "not installed. Install it with: npm install --global @google/gemini-cli",
		},
		{
			Section: demos, Name: "out-of-credits",
			Note: "The check passes, then the API refuses: the banner comes at once.",
		},
		{Section: demos, Name: "overloaded-recovers", Note: "A retry shows in the status row, and is no failure."},
	}
}

func TestThePicker(t *testing.T) {
	var screens strings.Builder
	windows := []tea.WindowSizeMsg{{Width: 40, Height: 10}, {Width: 80, Height: 24}, {Width: 140, Height: 40}}
	for _, window := range windows {
		p := newPicker(plain, someChoices())
		p.Update(window)
		fmt.Fprintf(&screens, "-- %dx%d --\n%s\n", window.Width, window.Height, textOf(p))
	}
	golden.RequireEqual(t, screens.String())
}

func TestThePickersSpinnerStopsWithTheLastCheck(t *testing.T) {
	p := newPicker(plain, someChoices())
	if _, next := p.Update(p.spinner.Tick()); next == nil {
		t.Error("the spinner stands still during a check")
	}
	p.Update(inspectedMsg{index: 1, mark: Good})
	if _, next := p.Update(p.spinner.Tick()); next != nil {
		t.Error("the spinner ticks with nothing to check")
	}
}

func TestThePickerScrollsAndTakesAClick(t *testing.T) {
	var choices []Choice
	for n := range 20 {
		choices = append(choices, Choice{Section: "Demos", Name: fmt.Sprint("demo ", n)})
	}
	p := newPicker(plain, choices)
	p.Update(tea.WindowSizeMsg{Width: 80, Height: 10})
	for range 15 {
		p.Update(tea.KeyPressMsg{Code: tea.KeyDown})
	}
	p.Update(tea.MouseClickMsg{Y: 0})
	if !p.chosen || p.selected != 7 {
		t.Errorf("chosen is %v with choice %d, want choice 7", p.chosen, p.selected)
	}
}
