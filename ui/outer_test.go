package ui

import (
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
)

func TestReportsGoOnlyToAHarnessThatAsked(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.model.Update(tea.FocusMsg{})
	u.harnessWrites("\x1b[?1004;1000;1006h")
	u.model.Update(tea.BlurMsg{})
	u.types(mouseDown(leftButton, 4, 3))
	want(t, u.session.sent, ansi.Blur+mouseDown(leftButton, 4, 2))
}

func TestAHarnessThatStartsUnwatchedIsToldSo(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.model.Update(tea.BlurMsg{})
	u.harnessWrites("\x1b[?1004h")
	u.harnessWrites("more")
	want(t, u.session.sent, ansi.Blur)
}

func TestWhatAHarnessAsksOfTheOuterTerminal(t *testing.T) {
	const requests = "\a\x1b]777;notify;4;1;done\a\x1b]52;p;b25l\a"
	u := showing(t, 80, 24, running(""))
	u.harnessWrites(requests + "\x1b]0;A title\a\x1b[6 q\x1b[>3u")
	want(t, u.requests(), requests)
	view := u.model.View()
	want(t, view.WindowTitle, "A title")
	want(t, view.Cursor.Shape, tea.CursorBar)
	want(t, view.KeyboardEnhancements.ReportEventTypes, true)
}

func TestTheRunsStatusGoesOnlyToATerminalThatTakesIt(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	want(t, u.model.View().ProgramStatus, nil)
	u.model.Update(tea.ProgramStatusSupportMsg{})
	want(t, u.model.View().ProgramStatus.State, tea.ProgramStateWorking)
}

func TestAStopClearsTheProgressBar(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.session.state.Terminal.Print("\x1b]9;4;3;\a")
	u.stateBecomes(stopped())
	want(t, u.requests(), "\x1b]9;4;3;\a\x1b]9;4;0;\a")
}

func TestAHarnesssLastRequestIsNotLost(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.session.state.Terminal.Print("\x1b]9;bye\a")
	u.model.Update(finishedMsg{})
	want(t, u.requests(), "\x1b]9;bye\a")
}

func TestARecordingAsksNothingOfTheOuterTerminal(t *testing.T) {
	u := showing(t, 80, 24, replaying())
	u.harnessWrites("\x1b]52;c;b25l\a\x1b]9;done\a")
	want(t, u.requests(), "")
}

func TestAFailureRingsOnlyWhenTheUserLooksElsewhere(t *testing.T) {
	for focus, wanted := range map[tea.Msg]string{
		tea.FocusMsg{}: "",
		tea.BlurMsg{}:  "\a\x1b]9;Codex: out of credit. Pay.\a",
	} {
		u := showing(t, 80, 24, running(""))
		u.model.Update(focus)
		u.session.state.Failure = &driver.Failure{Label: "out of credit", Remedy: "Pay."}
		u.harnessWrites("")
		want(t, u.requests(), wanted)
	}
}
