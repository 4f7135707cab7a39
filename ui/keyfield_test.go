package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"

	"tackup/internal/driver"
)

func atTheKeyField(t *testing.T) *user {
	t.Helper()
	u := showing(t, 80, 24, limitReached())
	u.types(prefix + "k")
	return u
}

func (u *user) hasGivenKeys(keys ...string) {
	u.t.Helper()
	want(u.t, strings.Join(u.session.keys, "|"), strings.Join(keys, "|"))
	want(u.t, u.session.sent, "")
}

func TestAKeyIsHiddenAndTrimmed(t *testing.T) {
	u := atTheKeyField(t)
	u.types(enter + " sk-x\x7f" + pasted("secret \r\n"))
	u.sees("New key  ••••")
	u.doesNotSee("secret")
	u.hasGivenKeys()
	u.types(enter + "the rest of an unmarked paste")
	u.doesNotSee("New key")
	u.hasGivenKeys("sk-secret")
}

func TestACancelledKeyIsForgotten(t *testing.T) {
	for _, cancel := range []string{escape, ctrlC} {
		u := atTheKeyField(t)
		u.types("first" + cancel)
		u.doesNotSee("New key")
		u.types(prefix + "ksecond" + enter)
		u.hasGivenKeys("second")
		u.hasAskedFor()
	}
}

// The question comes last. If it came first, a quick paste would withdraw it, and go to the harness.
func TestAKeyAsksBeforeItLosesADraft(t *testing.T) {
	u := showing(t, 80, 24, limitReached())
	u.session.loss = "your draft"
	u.types(prefix + "k" + pasted("secret") + enter)
	u.sees("Use the new key and lose your draft?")
	u.types("n")
	u.sees("New key  ••••••")
	u.hasGivenKeys()
	u.types(enter + "y")
	u.hasGivenKeys("secret")
}

func TestAKeyThatIsNoLongerWantedIsDropped(t *testing.T) {
	u := atTheKeyField(t)
	u.stateBecomes(running(""))
	u.sees("not needed now")
	u.types("secret" + enter)
	u.sees("the key was not used")
	u.hasGivenKeys()
}

func TestTheEndOfTheRunWaitsForTheKeyField(t *testing.T) {
	u := atTheKeyField(t)
	u.model.update(finishedMsg{})
	u.types("secret")
	u.sees("New key  ••••••")
	want(t, u.model.route(u.splitter.Split([]byte(escape), false))(), tea.Quit())
}

func TestNothingLeavesTheKeyFieldWhateverTheRunDoes(t *testing.T) {
	states := []driver.State{running(""), limitReached(), stopping(), failedCheck(), waitingForReset(), {}}
	reads := rapid.OneOf(
		rapid.StringMatching(`[ -~]{1,12}§`),
		rapid.Map(rapid.StringMatching("§[ -~\r\n"+ctrlC+"]{0,200}"), pasted),
		rapid.SampledFrom([]string{prefix, prefix + "q", prefix + prefix, "\x16", "\x1b[97;1:3u", up, shiftPageUp}),
		rapid.Map(rapid.IntRange(0, 22), func(y int) string { return mouseDown(leftButton, 30, y) + mouseUp(30, y) }),
	)
	rapid.Check(t, func(rt *rapid.T) {
		u := atTheKeyField(t)
		u.t = rt
		for _, read := range rapid.SliceOfN(reads, 1, 20).Draw(rt, "reads") {
			u.stateBecomes(states[rapid.IntRange(0, len(states)-1).Draw(rt, "state")])
			u.types(read)
			u.sees("New key")
			u.doesNotSee("§")
		}
		u.hasGivenKeys()
		u.hasAskedFor()
		want(rt, u.requests(), "")
	})
}
