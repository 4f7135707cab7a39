package ui

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tackup/internal/driver"
)

// keystroke is what one read may bring while a sentence is typed. No key has a timer, so speed and pauses
// show only in how the keys fall into reads, and in the refreshes between them.
var keystroke = rapid.OneOf(
	rapid.StringMatching(`[lursqcdxnpgzyvwak012/?\[ ]`), // the letters that are commands somewhere
	rapid.StringMatching(`[ -~é日]{1,12}`),
	rapid.SampledFrom([]string{enter, "\n", "\t", "\x7f", "\x15", "\x1b[13;2u", "\x1b[27u", "\x1b[114u", up, pageUp}),
	rapid.Map(rapid.StringMatching("[ -~\r"+prefix+ctrlC+"]{0,20}"), pasted),
)

func TestNoTypedSentenceFiresAnAction(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		u := showingWith(t, setting{width: 80, height: 24, tour: aTour()}, running(numbered(50)))
		u.t = rt
		u.session.loss = "your draft"
		beforeTheStop := rapid.SampledFrom([]string{"", "half a", shiftPageUp, prefix + "g", prefix + "q"})
		u.types(beforeTheStop.Draw(rt, "before"))
		sentBefore := u.session.sent

		states := []func() driver.State{stopping, stopped, failedCheck, stoppedAtLimit, waitingForReset}
		state := rapid.SampledFrom(states).Draw(rt, "state")()
		u.session.loss = ""
		for _, read := range rapid.SliceOfN(keystroke, 1, 60).Draw(rt, "reads") {
			u.stateBecomes(state)
			u.types(read)
			u.sees(state.Failure.Label) // so no help or details, and the banner is not hidden
			u.doesNotSee("y copy")
			u.doesNotSee("New key")
		}
		u.hasAskedFor()
		want(rt, u.session.sent, sentBefore)
		want(rt, u.requests(), "")
	})
}

func TestASentenceCopiesNothingFromDetailsThatAClickOpened(t *testing.T) {
	u := showing(t, 80, 24, stopped())
	u.clicks("out of credit")
	u.types("very well" + enter)
	want(t, u.requests(), "")
	u.hasAskedFor()
}

func TestAStoppedPaneIsDimAndHasNoCursor(t *testing.T) {
	state := stopped()
	state.Terminal = terminalWith("\x1b[1;31mred \x1b]8;;http://a\alink\x1b]8;;\a")
	u := showing(t, 80, 24, state)
	u.sees("out of credit · stopped")
	want(t, strings.Contains(u.content(), "\x1b[2mred \x1b]8;;http://a\alink\x1b]8;;\a\x1b[m"), true)
	want(t, u.outside().Frame().Cursor.Shown, false)
}

func TestTypingAtAStoppedPaneSaysWhatToDo(t *testing.T) {
	for _, keys := range []string{"please continue", enter, pasted("go on")} {
		u := showing(t, 80, 24, stopped())
		u.types(keys)
		u.sees(`Codex is not running. Ctrl+\ then r restarts it, and Ctrl+C quits.`)
	}
	narrow := showing(t, 40, 10, stopped())
	narrow.types("x")
	narrow.sees(`Not running. Ctrl+\ then r restarts.`)
}

func TestTheEnterOfASentenceLeavesAFailedStepOpen(t *testing.T) {
	u := showing(t, 80, 24, failedCheck())
	u.types("go on" + enter)
	u.sees("▌   Not logged in")
}

func TestAfterAStopTheActionsAreOneStepAway(t *testing.T) {
	u := showing(t, 80, 24, stopped())
	u.sees(`Ctrl+\ then  l log in   u unset A_KEY   r restart   q quit`)
	u.types("please" + prefix + "u")
	u.clicks("r restart")
	u.types(ctrlC)
	u.hasAskedFor(driver.UnsetVariable, driver.Restart, driver.Interrupt)
}
