package ui

import (
	"fmt"
	"strings"
	"time"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/term"
)

const (
	enterFullScreen = "\x1b[?1049h"
	checkResult     = "credential found"
)

func aTour() *Tour {
	return &Tour{
		Number:  3,
		Count:   18,
		Name:    "late-failure",
		Caption: "Past the watch window (short here), the session stays and recovers.",
	}
}

func terminalWith(text string) *term.Terminal {
	terminal := term.New(term.Size{Cols: 80, Rows: 5}, term.Hooks{})
	terminal.Print(text)
	return terminal
}

func numbered(lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintln(&text, "line", n)
	}
	return text.String() + "> "
}

func block(title string, status blocks.Status, output string) blocks.Block {
	return blocks.Block{
		Title:    title,
		Status:   status,
		Duration: 1200 * time.Millisecond,
		ExitCode: 1,
		Terminal: terminalWith(output),
	}
}

func running(output string) driver.State {
	return driver.State{
		Harness:    "Codex",
		Phase:      driver.Running,
		Activity:   driver.Working,
		Grouped:    true,
		Credential: checkResult,
		Blocks:     []blocks.Block{block("npm ci", blocks.Passed, "added 3 packages")},
		Terminal:   terminalWith(output),
	}
}

func failedCheck() driver.State {
	return driver.State{
		Harness: "Codex",
		Phase:   driver.Halted,
		Grouped: true,
		Actions: []driver.Action{driver.LogIn, driver.Restart, driver.StartAnyway},
		Blocks: []blocks.Block{
			block("npm ci", blocks.Passed, "added 3 packages"),
			block("codex login status", blocks.Failed, "Not logged in"),
		},
		Failure: &driver.Failure{
			Label:  "not logged in",
			Remedy: "Log in with `codex login`.",
			Detail: "Not logged in",
			Step:   "check",
			Message: "Harness 'codex' authentication check failed: login credentials are invalid or expired. " +
				"Verify that the authentication secret configured for this harness is correct.",
		},
	}
}

// lateFailure has left the harness running.
func lateFailure() driver.State {
	state := running(numbered(30))
	state.Activity = driver.Errored
	state.Kept = "still running"
	state.Actions = []driver.Action{driver.LogIn, driver.UnsetVariable, driver.Restart}
	state.Failure = &driver.Failure{
		Label:   "out of credit",
		Remedy:  strings.Repeat("Add credit. ", 8),
		Message: strings.Repeat("日本語 words ", 30),
		Excerpt: "No credit",
		Unset:   "A_KEY",
	}
	return state
}

func stopping() driver.State {
	state := lateFailure()
	state.Phase = driver.Stopping
	state.Kept = ""
	return state
}

func stopped() driver.State {
	state := stopping()
	state.Phase = driver.Halted
	return state
}

// limitReached offers every way to get going again.
func limitReached() driver.State {
	state := lateFailure()
	state.Failure = &driver.Failure{
		Label:   "usage limit reached",
		Remedy:  "Wait for the limit to reset: 3:45pm. Or buy more usage.",
		Excerpt: "You've hit your usage limit. Try again at 3:45 PM.",
	}
	state.Fallbacks = []string{"spare", "gemini"}
	state.Actions = []driver.Action{
		driver.Wait, driver.ReplaceKey, driver.Restart, driver.FallBackTo(0), driver.FallBackTo(1),
	}
	return state
}

func stoppedAtLimit() driver.State {
	state := limitReached()
	state.Phase = driver.Halted
	state.Kept = ""
	return state
}

func waitingForReset() driver.State {
	state := stoppedAtLimit()
	state.Actions[0] = driver.CancelRecovery
	state.Recovery = &driver.Recovery{
		Does:     "continuing",
		At:       time.Date(2026, time.March, 2, 15, 45, 0, 0, time.Local),
		Left:     2*time.Hour + 14*time.Minute,
		ForReset: true,
	}
	return state
}

func replaying() driver.State {
	state := stopped()
	state.Grouped = false
	state.Blocks = nil
	state.Actions = nil
	state.Replay = &driver.Progress{Length: time.Minute, Speed: 1}
	return state
}
