package ui

import (
	"testing"

	"tackup/internal/driver"
)

func withADraft(t *testing.T) *user {
	t.Helper()
	u := showing(t, 80, 24, lateFailure())
	u.session.loss = "your draft"
	return u
}

func TestEveryActionThatEndsTheHarnessAsksFirst(t *testing.T) {
	for _, test := range []struct {
		key, label, question string
		action               driver.Action
	}{
		{"q", "q quit", "Quit and lose your draft?", driver.Quit},
		{"r", "r restart", "Restart and lose your draft?", driver.Restart},
		{"l", "l log in", "Log in and lose your draft?", driver.LogIn},
		{"u", "u unset", "Unset A_KEY and lose your draft?", driver.UnsetVariable},
	} {
		byKey := func(u *user) { u.types(prefix + test.key) }
		byClick := func(u *user) { u.clicks(test.label) }
		sayYes := func(u *user) { u.types("y") }
		clickYes := func(u *user) { u.clicks("y yes") }
		for _, ask := range []func(*user){byKey, byClick} {
			for _, confirm := range []func(*user){byKey, byClick, sayYes, clickYes} {
				u := withADraft(t)
				ask(u)
				u.sees(test.question)
				u.hasAskedFor()
				confirm(u)
				u.doesNotSee(test.question)
				u.hasAskedFor(test.action)
				want(t, u.session.sent, "")
			}
		}
	}
}

func TestAnythingElseKeepsTheSession(t *testing.T) {
	for keys, sent := range map[string]string{
		"n":                          "",
		"q":                          "",
		enter:                        "",
		escape:                       "",
		ctrlC:                        "",
		prefix + "x":                 "",
		prefix + "!":                 "",
		prefix + prefix:              prefix,
		pasted("y"):                  pasted("y"),
		mouseDown(leftButton, 9, 20): "",
	} {
		u := withADraft(t)
		u.types(prefix + "q" + keys)
		u.doesNotSee("and lose")
		u.types("y")
		u.hasAskedFor()
		want(t, u.session.sent, sent+"y")
	}
}

func TestAnotherActionAsksItsOwnQuestion(t *testing.T) {
	u := withADraft(t)
	u.types(prefix + "q" + prefix + "r")
	u.hasAskedFor()
	u.types("y")
	u.hasAskedFor(driver.Restart)
}

func TestAQuestionOutlastsOutputAndKeyReleases(t *testing.T) {
	u := withADraft(t)
	u.types(prefix + "q\x1b[113;1:3u")
	u.harnessWrites("more")
	u.types("Y")
	u.hasAskedFor(driver.Quit)
}

func TestCtrlCAsksTooWhereItWouldQuit(t *testing.T) {
	u := showing(t, 80, 24, stopped())
	u.session.loss = "the scheduled continue"
	u.types(ctrlC)
	u.sees("Quit and lose the scheduled continue?")
	u.types(ctrlC)
	u.hasAskedFor(driver.Interrupt)
}

func TestANarrowQuestionKeepsItsKeys(t *testing.T) {
	u := withADraft(t)
	u.resize(30, 10)
	u.types(prefix + "q")
	want(t, u.statusRow(), "◆ Quit and lose your dr…  y  n")
}
