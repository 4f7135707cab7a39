package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tackup/internal/driver"
	"tackup/ui/outer"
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

func TestTheShortcutTakesOnlyKeysThatTheModelWouldPassOn(t *testing.T) {
	keys := []string{
		"a", "y", "k", "q", "r", "g", "[", "/", "?", "x", enter, escape, up, ctrlC, prefix, prefix, prefix,
		"\x1b[92;5u", "\x0c", shiftPageUp, pasted("key"), mouseDown(wheelUp, 3, 9),
	}
	states := []func() driver.State{lateFailure, stopped, failedCheck}
	file, err := os.Create(filepath.Join(t.TempDir(), "terminal"))
	want(t, err, nil)
	defer file.Close()
	rapid.Check(t, func(t *rapid.T) {
		state := rapid.SampledFrom(states).Draw(t, "state")
		quick := showingOn(t, file, setting{width: 80, height: 24}, state())
		slow := showingOn(t, file, setting{width: 80, height: 24}, state())
		quick.session.loss = "your draft"
		slow.session.loss = "your draft"
		for _, typed := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 30).Draw(t, "keys") {
			quick.types(typed)
			slow.model.update(outer.InputMsg(slow.splitter.Split([]byte(typed), false)))
		}
		want(t, quick.session.sent, slow.session.sent)
		want(t, quick.statusRow(), slow.statusRow())
		quick.hasAskedFor(slow.session.actions...)
	})
}
