package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
)

func TestReportsGoOnlyToAHarnessThatAsked(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.model.update(tea.FocusMsg{})
	u.harnessWrites("\x1b[?1004;1000;1006h")
	u.model.update(tea.BlurMsg{})
	u.types(mouseDown(leftButton, 4, 3))
	want(t, u.session.sent, ansi.Blur+mouseDown(leftButton, 4, 2))
}

func TestAHarnessThatStartsUnwatchedIsToldSo(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.model.update(tea.BlurMsg{})
	u.harnessWrites("\x1b[?1004h")
	u.harnessWrites("more")
	want(t, u.session.sent, ansi.Blur)
}

func TestWhatAHarnessAsksOfTheOuterTerminal(t *testing.T) {
	const requests = "\a\x1b]777;notify;4;1;done\a\x1b]52;p;b25l\a"
	u := showing(t, 80, 24, running(""))
	u.harnessWrites(requests + "\x1b]0;A title\a\x1b[6 q\x1b[>3u")
	want(t, u.requests(), requests)
	outside := u.outside()
	want(t, outside.Frame().Title, "A title")
	want(t, outside.Frame().Cursor.Style, 6)
	want(t, outside.Modes().KittyFlags, 3)
}

func TestTheRunsStatusGoesOnlyToATerminalThatTakesIt(t *testing.T) {
	const working = "\x1b]7501;state=working"
	u := showing(t, 80, 24, running(""))
	u.outside()
	want(t, strings.Contains(u.requests(), working), false)
	u.model.update(tea.ProgramStatusSupportMsg{})
	want(t, strings.Contains(u.requests(), working), true)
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
	u.model.update(finishedMsg{})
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
		u.model.update(focus)
		u.session.state.Failure = &driver.Failure{Label: "out of credit", Remedy: "Pay."}
		u.harnessWrites("")
		want(t, u.requests(), wanted)
	}
}
