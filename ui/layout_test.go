package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/term"
)

func failedCheck() driver.State {
	return driver.State{
		Harness: "Codex", Phase: driver.Halted, Grouped: true, Actions: []driver.Action{driver.LogIn, driver.Restart, driver.StartAnyway},
		Blocks: []blocks.Block{block("npm ci", blocks.Passed, "added 3 packages"), block("codex login status", blocks.Failed, "Not logged in")},
		Failure: &driver.Failure{
			Label: "not logged in", Remedy: "Log in with `codex login`.", Detail: "Not logged in",
			Message: "Harness 'codex' authentication check failed: login credentials are invalid or expired.",
		},
	}
}

func lateFailure() driver.State {
	state := running(numbered(30))
	state.Activity, state.Kept, state.Actions = driver.Errored, "still running", []driver.Action{driver.UnsetVariable, driver.Restart}
	state.Failure = &driver.Failure{
		Label: "out of credit", Remedy: strings.Repeat("Add credit. ", 8), Message: strings.Repeat("日本語 words ", 30), Excerpt: "No credit", Unset: "A_KEY",
	}
	return state
}

func TestARunningHarnessLosesTwoRowsAndNoColumns(t *testing.T) {
	s := showing(t, 44, 6, running("hello\n> "))
	s.wantText(`
▸ Ran setup commands        credential found
hello
>


● Codex · working              Ctrl+\ ? help`)
	want(t, s.size, term.Size{Cols: 44, Rows: 4})
	want(t, s.View().Cursor.Position, tea.Position{X: 2, Y: 2})
}

func TestAFailedCheckShowsTheBannerOverTheOpenGroup(t *testing.T) {
	showing(t, 60, 12, failedCheck()).wantText(`
┃ ✗ Codex: not logged in
┃ Harness 'codex' authentication check failed: login
┃ credentials are invalid or expired.
┃ → Log in with ` + "`codex login`" + `.
┃ l log in  r restart  s start anyway  c copy  q quit
▾ Set up environment commands
  ▸ ✓ npm ci                                            1.2s
  ▾ ✗ codex login status                       exit 1 · 1.2s
    │ Not logged in


✗ Codex · not started                                 ? help`)
}

func TestABannerNeverResizesTheHarnessOrHidesItsInput(t *testing.T) {
	s := showing(t, 40, 10, lateFailure())
	want(t, s.size, term.Size{Cols: 40, Rows: 8})
	for _, text := range []string{"out of credit", "Add credit", "r restart", "\n>"} {
		s.wantShown(text, true)
	}
	s.input(prefix + "x")
	s.wantShown("Add credit", false)
	s.wantShown("failed · out of credit", true)
}

func TestEveryViewFitsEverySize(t *testing.T) {
	for _, state := range []func() driver.State{failedCheck, lateFailure} {
		for _, keys := range []string{"", prefix, prefix + "g\r", prefix + "?", prefix + "d", prefix + "/line", prefix + "[vkk"} {
			for _, size := range [][2]int{{1, 1}, {5, 2}, {20, 5}, {40, 10}, {41, 13}, {80, 24}, {250, 70}} {
				s := showing(t, size[0], size[1], state())
				s.input(keys)
				rows := s.rows()
				tooWide := slices.ContainsFunc(rows, func(row string) bool { return ansi.StringWidth(row) > size[0] })
				if len(rows) != size[1] || tooWide && size[0] >= 20 {
					t.Errorf("after %q at %v:\n%s", keys, size, s.text())
				}
			}
		}
	}
}

func TestNoColorLeavesOnlyAttributes(t *testing.T) {
	s := showing(t, 80, 24, failedCheck())
	coloured := regexp.MustCompile(`\x1b\[[0-9;]*[349][0-8]`)
	want(t, coloured.MatchString(s.View().Content), true)
	s.theme = newTheme(true)
	s.Update(refreshMsg{})
	want(t, coloured.MatchString(s.View().Content), false)
}

func TestTheStatusRow(t *testing.T) {
	for text, change := range map[string]func(*driver.State){
		"↻ Codex · retrying · attempt 2/5 · 529":        func(s *driver.State) { s.Activity, s.Detail = driver.RetryingRequest, "attempt 2/5 · 529" },
		"◆ Codex · waiting for you":                     func(s *driver.State) { s.Activity = driver.Waiting },
		"◆ Codex · possible failure · confirming in 7s": func(s *driver.State) { s.Confirming = 6500 * time.Millisecond },
	} {
		state := running("")
		change(&state)
		showing(t, 80, 5, state).wantShown(text, true)
	}
}

func TestHelpListsEveryKeyOnOffer(t *testing.T) {
	s := showing(t, 80, 70, lateFailure())
	s.input(prefix + "?")
	for _, c := range s.offered() {
		s.wantShown(c.Help().Desc, true)
	}
	for _, k := range pagerKeys() {
		s.wantShown(k.Help().Desc, true)
	}
}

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
