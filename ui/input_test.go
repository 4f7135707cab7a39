package ui

import (
	"strings"
	"testing"

	"tackup/internal/driver"
)

func TestKeysReachTheHarnessAsTheyCame(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	keys := "q\x03\x1b[13;2u\x1bOA\x1a日" + pasted(prefix+"q\xff") + pageUp + escape
	u.types(keys)
	want(t, u.session.sent, keys)
	u.hasAskedFor()
}

func TestThePrefix(t *testing.T) {
	const kittyPrefixDownAndUp = "\x1b[92;5u\x1b[92;5:3u"
	u := showing(t, 80, 24, running(""))
	u.types("a" + prefix + prefix + "b" + kittyPrefixDownAndUp + "qc")
	want(t, u.session.sent, "a"+prefix+"bc")
	u.hasAskedFor(driver.Quit)
}

func TestAKeysReleaseReachesTheHarnessWhileAMessageShows(t *testing.T) {
	const spaceUp = "\x1b[32;1:3u"
	u := showing(t, 80, 24, lateFailure())
	u.types(prefix + "c" + spaceUp)
	u.sees("copied")
	want(t, u.session.sent, spaceUp)
}

func TestTypingAheadOfTheHarnessIsNotACommand(t *testing.T) {
	u := showing(t, 80, 24, driver.State{Phase: driver.Preparing, Grouped: true})
	u.types("quick\x7f" + enter)
	want(t, u.session.sent, "quick\x7f")
	u.hasAskedFor()
}

func TestTheGroupOpensAgainAndTypingClosesIt(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.types(prefix + "g" + enter)
	u.sees("added 3 packages")
	u.types("x")
	u.sees("Ran setup commands")
	want(t, u.session.sent, "x")
}

func TestABlockOpensByKeyAndByClickAfterAFailedCheck(t *testing.T) {
	u := showing(t, 80, 24, failedCheck())
	u.types(up + enter)
	u.sees("added 3 packages")
	u.clicks("npm ci")
	u.doesNotSee("added 3 packages")
}

func TestAKeyNeverAnswersADialogThatWasOutOfSight(t *testing.T) {
	u := showing(t, 60, 7, running(numbered(50)))
	u.types(shiftPageUp)
	u.session.state.Activity = driver.Waiting
	u.harnessWrites("Proceed?")
	u.sees("waiting for you")
	u.types(enter)
	u.sees("Proceed?")
	want(t, u.session.sent, "")
}

func TestAReplayTakesPlainKeys(t *testing.T) {
	u := showing(t, 80, 24, replaying())
	u.types(" +0q")
	u.hasAskedFor(driver.TogglePause, driver.Faster, driver.Restart, driver.Quit)
}

func TestEveryKeyThatTheHelpListsDoesSomething(t *testing.T) {
	spelled := map[string]string{`Ctrl+\`: prefix, "space": " ", "←": "\x1b[D", "→": "\x1b[C"}
	for _, state := range []func() driver.State{lateFailure, failedCheck, stopped, replaying, limitReached} {
		reader := showing(t, 50, 70, state())
		reader.types(prefix + "?")
		section, _, _ := strings.Cut(reader.text(), "\n\n")
		for _, row := range strings.Split(section, "\n")[1:] {
			name := strings.Fields(row)[0]
			if name == "z" {
				continue // TestCtrlZAndFg has a shell to suspend to
			}
			keys, isSpelled := spelled[name]
			if !isSpelled {
				keys = name
			}
			u := showing(t, 80, 24, state())
			before := u.text()
			u.types(prefix + keys)
			if u.text() == before && u.session.actions == nil && u.session.sent == "" {
				t.Errorf("%q does nothing on\n%s", row, before)
			}
		}
	}
}
