package ui

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
)

func TestARunningHarnessLosesTwoRowsAndNoColumns(t *testing.T) {
	u := showing(t, 44, 6, running("hello\n> "))
	u.seesExactly(`
▸ Ran setup commands       credential found
hello
>


 tackup  ● Codex · working    Ctrl+\ ? help`)
	want(t, u.session.size, term.Size{Cols: 44, Rows: 4})
	want(t, u.outside().Frame().Cursor, term.Cursor{X: 2, Y: 2, Shown: true})
}

func TestABannerNeverResizesTheHarnessOrHidesItsInput(t *testing.T) {
	u := showing(t, 40, 10, lateFailure())
	want(t, u.session.size, term.Size{Cols: 40, Rows: 8})
	for _, text := range []string{"out of credit", "Add credit", "r restart", "\n>"} {
		u.sees(text)
	}
	u.types(prefix + "x")
	u.doesNotSee("Add credit")
	u.sees("failed · out of credit")
}

func TestEveryViewFitsEverySize(t *testing.T) {
	views := []string{
		"", "x", prefix, prefix + "q", prefix + "g\r", prefix + "?", prefix + "d", prefix + "/line", prefix + "[vkk",
		prefix + "k" + pasted(strings.Repeat("key", 50)),
	}
	sizes := [][2]int{{1, 1}, {5, 2}, {20, 5}, {40, 10}, {41, 13}, {80, 24}, {250, 70}}
	for _, state := range []func() driver.State{failedCheck, lateFailure, stopped, replaying, waitingForReset} {
		for _, keys := range views {
			for _, size := range sizes {
				width := size[0]
				height := size[1]
				u := showingWith(t, setting{width: width, height: height, tour: aTour()}, state())
				u.session.loss = "the running turn"
				u.types(keys)
				tooWide := slices.ContainsFunc(u.rows(), func(row string) bool { return ansi.StringWidth(row) > width })
				if len(u.rows()) != height || tooWide && width >= 20 {
					t.Errorf("after %q at %v:\n%s", keys, size, u.text())
				}
			}
		}
	}
}

func TestNoColorLeavesOnlyAttributes(t *testing.T) {
	coloured := regexp.MustCompile(`\x1b\[[0-9;]*[349][0-8]`) // ESC [1;31m
	for _, noColor := range []bool{false, true} {
		u := showingWith(t, setting{width: 80, height: 24, noColor: noColor}, failedCheck())
		want(t, coloured.MatchString(u.content()), !noColor)
	}
}

func TestTheStatusRow(t *testing.T) {
	for _, test := range []struct {
		activity   driver.Activity
		detail     string
		confirming time.Duration
		want       string
	}{
		{driver.RetryingRequest, "attempt 2/5 · 529", 0, "↻ Codex · retrying · attempt 2/5 · 529"},
		{driver.Waiting, "", 0, "◆ Codex · waiting for you"},
		{driver.Working, "", 6500 * time.Millisecond, "◆ Codex · possible failure · confirming in 7s"},
	} {
		state := running("")
		state.Activity = test.activity
		state.Detail = test.detail
		state.Confirming = test.confirming
		showing(t, 80, 5, state).sees(test.want)
	}
}
