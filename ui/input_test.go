package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
)

// effects runs a command, and returns what it would send to the outer terminal.
func effects(cmd tea.Cmd) (sent string) {
	if cmd == nil {
		return ""
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			sent += effects(cmd)
		}
	case tea.RawMsg:
		sent = fmt.Sprint(msg.Msg)
	}
	return sent
}

func TestKeysReachTheHarnessAsTheyCame(t *testing.T) {
	s := showing(t, 80, 24, running(""))
	const keys = "q\x03\x1b[13;2u\x1bOA\x1a日\x1b[200~" + prefix + "q\xff\x1b[201~\x1b"
	s.input(keys)
	want(t, s.sent, keys)
	want(t, len(s.actions), 0)
}

func TestThePrefix(t *testing.T) {
	s := showing(t, 80, 24, running(""))
	s.input("a" + prefix + prefix + "b" + "\x1b[92;5u\x1b[92;5:3u" + "qc")
	want(t, s.sent, "a"+prefix+"bc")
	want(t, slices.Equal(s.actions, []driver.Action{driver.Quit}), true)
}

func TestPlainKeysAndClicksWorkWhenNoHarnessRuns(t *testing.T) {
	s := showing(t, 80, 24, failedCheck())
	s.input("lu")
	s.clickOn("start anyway")
	want(t, slices.Equal(s.actions, []driver.Action{driver.LogIn, driver.StartAnyway}), true)
	s.input("\x1b[A\r")
	s.wantShown("added 3 packages", true)
	s.clickOn("npm ci")
	s.wantShown("added 3 packages", false)
}

func TestTypingAheadOfTheHarnessIsNotACommand(t *testing.T) {
	s := showing(t, 80, 24, driver.State{Phase: driver.Preparing, Grouped: true})
	s.input("quick\x7f\r")
	want(t, s.sent, "quick\x7f")
	want(t, len(s.actions), 0)
}

func TestTheGroupOpensAgainAndTypingClosesIt(t *testing.T) {
	s := showing(t, 80, 24, running(""))
	s.input(prefix + "g\r")
	s.wantShown("added 3 packages", true)
	s.input("x")
	s.wantShown("Ran setup commands", true)
	want(t, s.sent, "x")
}

func TestScrollbackHoldsStillAndReflows(t *testing.T) {
	s := showing(t, 40, 7, running(numbered(50)))
	s.input(strings.Repeat(sgrMouse(64, 3, 3, 'M'), 2))
	want(t, s.rows()[1], "line 40")
	s.output(strings.Repeat("more\r\n", 99))
	want(t, s.rows()[1], "line 40")
	s.Update(tea.WindowSizeMsg{Width: 5, Height: 7})
	want(t, strings.Join(s.rows()[1:3], "|"), "line|40")
	s.input("x")
	s.wantShown("more", true)
	want(t, s.sent, "x")
}

func TestAKeyNeverAnswersADialogThatWasOutOfSight(t *testing.T) {
	s := showing(t, 60, 7, running(numbered(50)))
	s.input("\x1b[5;2~")
	s.fakeSession.state.Activity = driver.Waiting
	s.output("Proceed?")
	s.wantShown("waiting for you", true)
	s.input("\r")
	s.wantShown("Proceed?", true)
	want(t, s.sent, "")
}

func TestTypingThroughAStopRunsNoCommand(t *testing.T) {
	for keys, commands := range map[string]int{"run it, quickly": 0, "r": 1} {
		synctest.Test(t, func(t *testing.T) {
			s := showing(t, 80, 24, running(""))
			s.fakeSession.state.Phase, s.fakeSession.state.Actions = driver.Halted, []driver.Action{driver.Restart}
			s.output("")
			first := s.runPlainKey(tea.KeyPressMsg{Code: 'r', Text: "r"})
			time.Sleep(keyPause / 4)
			s.input(keys[1:])
			s.Update(first())
			want(t, len(s.actions), commands)
		})
	}
}

func TestSearchHighlightsAndMoves(t *testing.T) {
	s := showing(t, 40, 7, running(numbered(50)))
	s.input(prefix + "/LINE 1\r")
	s.wantShown("line 19", true)
	want(t, strings.Contains(s.View().Content, "7;4;33mline 1\x1b[0m9"), true)
	s.input("nnv$")
	want(t, s.pager.selectedText(), "line 17")
	s.input("\x1b")
	want(t, s.sent, "")
}

func TestDraggingAndClickingSelect(t *testing.T) {
	s := showing(t, 12, 7, running("see src/a.go: 日本語 done\nnext"))
	s.input(sgrMouse(0, 4, 1, 'M') + sgrMouse(32, 1, 4, 'M') + sgrMouse(0, 1, 4, 'm'))
	want(t, s.pager.selectedText(), "src/a.go: 日本語 done\nne")
	want(t, s.flash, "copied")
	s.clickOn("a.go")
	s.clickOn("a.go")
	want(t, s.pager.selectedText(), "src/a.go:")
}

func TestABlocksOutputSelectsToo(t *testing.T) {
	s := showing(t, 80, 24, failedCheck())
	for range 3 {
		s.clickOn("Not logged in")
	}
	want(t, s.pager.selectedText(), "Not logged in")
}

func TestReportsGoOnlyToAHarnessThatAsked(t *testing.T) {
	s := showing(t, 80, 24, running(""))
	s.Update(tea.BlurMsg{})
	s.output("\x1b[?1004;1000;1006h")
	s.Update(tea.FocusMsg{})
	s.input(sgrMouse(0, 4, 3, 'M'))
	want(t, s.sent, "\x1b[I"+sgrMouse(0, 4, 2, 'M'))
}

func TestWhatAHarnessAsksOfTheOuterTerminal(t *testing.T) {
	s := showing(t, 80, 24, running(""))
	sent := effects(s.output("\a\x1b]777;notify;4;1;done\a\x1b]0;A title\a\x1b[6 q\x1b[>3u"))
	view := s.View()
	want(t, sent, "\a\x1b]9;4: 1,done\a")
	want(t, fmt.Sprintf("%s %v %v", view.WindowTitle, view.Cursor.Shape == tea.CursorBar, view.KeyboardEnhancements.ReportEventTypes), "A title true true")
	want(t, view.ProgramStatus == nil, true)
	s.Update(tea.ProgramStatusSupportMsg{})
	want(t, s.View().ProgramStatus.State, tea.ProgramStateWorking)
}

func TestAFailureRingsOnlyWhenTheUserLooksElsewhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for blurred, wanted := range map[bool]string{false: "", true: "\a\x1b]9;Codex: out of credit. Pay.\a"} {
			s := showing(t, 80, 24, running(""))
			s.blurred = blurred
			s.fakeSession.state.Failure = &driver.Failure{Label: "out of credit", Remedy: "Pay."}
			want(t, effects(s.output("")), wanted)
		}
	})
}
