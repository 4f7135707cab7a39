package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestTheGridOpensACellsLastScreen(t *testing.T) {
	g := newGridModel(Grid{Scenarios: []string{"healthy", "killed"}, Expected: []string{"succeeded", "signal"}, Harnesses: []string{"codex"}}, true)
	g.Update(tea.WindowSizeMsg{Width: 60, Height: 8})
	g.Update(GridCell{Row: 1, Mark: Bad, Text: "other", Seconds: 1.25, Version: "0.1.2", Screen: []string{"its last words"}})
	shown := ansi.Strip(g.View().Content)
	want(t, regexp.MustCompile(`(?s)0\.1\.2.*killed +signal +✗ other +1\.2s.*0 passed, 1 failed, 0 skipped, 1 to go`).MatchString(shown), true)
	g.Update(tea.KeyPressMsg{Code: tea.KeyDown})
	g.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
	want(t, strings.Contains(g.View().Content, "its last words"), true)
}

func TestTheGridShowsEveryHarnessOrSaysThatThereAreMore(t *testing.T) {
	g := newGridModel(Grid{
		Scenarios: []string{"overloaded-recovers"}, Expected: []string{"succeeded"}, Harnesses: []string{"stand-in", "claude", "codex", "gemini"},
	}, true)
	g.Update(GridCell{Mark: Good, Text: "usage_limit", Seconds: 10})
	for width := 40; width < 200; width++ {
		g.Update(tea.WindowSizeMsg{Width: width, Height: 8})
		shown := ansi.Strip(g.View().Content)
		all, more := strings.Contains(shown, "gemini"), strings.Contains(shown, "←→ more")
		if all == more || width >= 80 && !all || !strings.Contains(shown, "✓ usage_limit") {
			t.Fatalf("at width %d:\n%s", width, shown)
		}
	}
}

func TestThePickerScrollsAndTakesAClick(t *testing.T) {
	p := &picker{theme: newTheme(true)}
	for n := range 20 {
		p.choices = append(p.choices, Choice{Section: "Demos", Name: fmt.Sprint("demo ", n)})
	}
	p.Update(tea.WindowSizeMsg{Width: 40, Height: 10})
	for range 15 {
		p.Update(tea.KeyPressMsg{Code: tea.KeyDown})
	}
	p.Update(tea.MouseClickMsg{Y: 0})
	want(t, fmt.Sprint(p.chosen, p.selected), "true 7")
}
