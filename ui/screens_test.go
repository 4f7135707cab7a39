package ui

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

// After a change that is meant, `go test ./ui ./ui/menu -update` writes the golden files again.

const conversation = "❯ Fix the failing test\n\n\x1b[32m●\x1b[m Bash(go test ./...)\n  ⎿  ok\n\n" +
	"\x1b[31m■ Quota exceeded.\x1b[m\n\n❯ "

func outOfCredit() driver.State {
	state := running(conversation)
	state.Harness = "Claude Code"
	state.Phase = driver.Halted
	state.Actions = []driver.Action{driver.ReplaceKey, driver.UnsetVariable, driver.Restart}
	state.Failure = &driver.Failure{
		Label:    "out of credit",
		Class:    "billing",
		Evidence: "status",
		Pattern:  "Credit balance is too low",
		Excerpt:  "Credit balance is too low · Add funds",
		Remedy:   "Add credit or raise the cap at platform.claude.com, or unset ANTHROPIC_API_KEY to use a login.",
		Message: "Harness 'claude' could not make a successful API request. Matched failure pattern " +
			`'Credit balance is too low' in harness output: "Credit balance is too low · Add funds". ` +
			"This usually means the API key is invalid, out of credits, or the account is misconfigured.",
		Unset: "ANTHROPIC_API_KEY",
	}
	state.Timeline = []driver.TimelineEntry{
		{Text: "claude auth status --json: passed"},
		{Text: "started claude 2.1.294"},
		{At: 62 * time.Second, Text: "retrying · attempt 1/10 · 529"},
		{At: 65 * time.Second, Text: "out of credit"},
	}
	return state
}

// talking gives a state a harness's screen that is fit to look at.
func talking(state func() driver.State) func() driver.State {
	return func() driver.State {
		changed := state()
		changed.Terminal = terminalWith(conversation)
		return changed
	}
}

func working() driver.State { return running(conversation) }

func settingUp() driver.State {
	return driver.State{
		Harness: "Codex",
		Grouped: true,
		Blocks:  []blocks.Block{block("npm ci", blocks.Passed, ""), block("make generate", blocks.Passed, "")},
	}
}

func replayOfAFailure() driver.State {
	state := outOfCredit()
	state.Grouped = false
	state.Actions = nil
	state.Activity = driver.Errored
	state.Replay = &driver.Progress{At: 65 * time.Second, Length: 2 * time.Minute, Speed: 2}
	return state
}

var screens = []struct {
	name  string
	state func() driver.State
	keys  string
	tour  *Tour
}{
	{name: "setup", state: settingUp},
	{name: "failed-check", state: failedCheck},
	{name: "working", state: working},
	{name: "open-group", state: working, keys: prefix + "g" + enter},
	{name: "stopped", state: outOfCredit},
	{name: "limit", state: talking(limitReached)},
	{name: "waiting", state: talking(waitingForReset)},
	{name: "prefix", state: talking(limitReached), keys: prefix},
	{name: "question", state: talking(limitReached), keys: prefix + "1"},
	{name: "new-key", state: outOfCredit, keys: prefix + "kdummy-key"},
	{name: "details", state: outOfCredit, keys: prefix + "d"},
	{name: "help", state: talking(limitReached), keys: prefix + "?"},
	{name: "search", state: working, keys: prefix + "/test" + enter},
	{name: "tour", state: outOfCredit, tour: aTour()},
	{name: "replay", state: replayOfAFailure},
}

var windows = []term.Size{{Cols: 40, Rows: 10}, {Cols: 80, Rows: 24}, {Cols: 140, Rows: 40}}

func TestScreens(t *testing.T) {
	for _, screen := range screens {
		t.Run(screen.name, func(t *testing.T) {
			var drawn strings.Builder
			for _, window := range windows {
				u := showingWith(t, setting{width: window.Cols, height: window.Rows, tour: screen.tour}, screen.state())
				u.session.loss = "your draft"
				u.types(screen.keys)
				fmt.Fprintf(&drawn, "-- %dx%d --\n%s\n", window.Cols, window.Rows, u.text())
			}
			golden.RequireEqual(t, drawn.String())
		})
	}
}

func TestThemes(t *testing.T) {
	colored := paint.NewTheme(false)
	for name, theme := range map[string]paint.Theme{
		"dark":     colored.On(color.Black, colorprofile.TrueColor),
		"light":    colored.On(color.White, colorprofile.TrueColor),
		"256":      colored.On(color.Black, colorprofile.ANSI256),
		"16":       colored.On(color.Black, colorprofile.ANSI),
		"no-color": paint.NewTheme(true).On(color.Black, colorprofile.TrueColor),
	} {
		t.Run(name, func(t *testing.T) {
			rows := Render(failedCheck(), term.Size{Cols: 60, Rows: 12}, theme, Options{Prefix: prefix[0]})
			golden.RequireEqual(t, strings.Join(rows, "\n")+"\n")
		})
	}
}

func TestRenderGivesWhatTheUserSees(t *testing.T) {
	for _, state := range []func() driver.State{failedCheck, working, outOfCredit, waitingForReset, replaying} {
		u := showing(t, 80, 24, state())
		rows := Render(u.session.state, term.Size{Cols: 80, Rows: 24}, u.model.screen.theme, u.model.screen.options)
		want(t, strings.Join(rows, "\n"), u.content())
	}
}

func TestRenderCutsAWiderHarness(t *testing.T) {
	rows := Render(running(strings.Repeat("x", 80)), term.Size{Cols: 30, Rows: 8}, paint.NewTheme(true), Options{})
	want(t, ansi.Strip(rows[1]), strings.Repeat("x", 30))
}

func TestTheBannerTakesFiveRowsAtMost(t *testing.T) {
	crowded := lateFailure()
	crowded.Failure.Remedy = strings.Repeat("Add credit. ", 40)
	crowded.Failure.Excerpt = crowded.Failure.Message
	for n := range driver.MaxFallbacks {
		crowded.Fallbacks = append(crowded.Fallbacks, fmt.Sprint("spare-account-", n))
		crowded.Actions = append(crowded.Actions, driver.FallBackTo(n))
	}
	for _, state := range []driver.State{crowded, outOfCredit(), waitingForReset()} {
		u := showing(t, 80, 24, state)
		above, _, _ := strings.Cut(u.text(), "▸ Ran setup commands")
		if strings.Count(above, "\n") > 5 {
			t.Errorf("the banner is\n%s", above)
		}
		u.doesNotSee("Matched failure pattern")
	}
	u := showing(t, 80, 24, crowded)
	u.clicks("? more")
	u.sees("switch to spare-account-8")
}

func TestTheDetailsAreCopiedWholeAndOutlastTheFailure(t *testing.T) {
	state := outOfCredit()
	u := showing(t, 40, 10, state)
	u.types(prefix + "c")
	for _, text := range []string{state.Failure.Message, state.Failure.Remedy, "1:05     out of credit"} {
		want(t, strings.Contains(u.clipboard(), text), true)
	}
	recovered := working()
	recovered.Timeline = state.Timeline
	u.stateBecomes(recovered)
	u.types(prefix + "d")
	u.sees("started claude")
}
