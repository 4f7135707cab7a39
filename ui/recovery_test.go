package ui

import (
	"strings"
	"testing"
	"time"

	"tackup/internal/driver"
)

func TestTheCountdown(t *testing.T) {
	recovery := *waitingForReset().Recovery
	for left, words := range map[time.Duration]string{
		0:                             "continuing now",
		4100 * time.Millisecond:       "continuing in 5 s",
		59*time.Minute + time.Second:  "continuing in 1 h 0 min, at 15:45",
		90 * time.Second:              "continuing in 2 min, at 15:45",
		2*time.Hour + 14*time.Minute:  "continuing in 2 h 14 min, at 15:45",
		50*time.Hour + 30*time.Minute: "continuing in 2 d 3 h, on Mon at 15:45",
	} {
		recovery.Left = left
		want(t, describeRecovery(recovery), words)
	}
}

func TestWaitingForAResetIsNotDrawnAsAFailure(t *testing.T) {
	u := showing(t, 80, 24, waitingForReset())
	want(t, strings.Count(u.text(), "in 2 h 14 min, at 15:45"), 2) // the banner and the status row
	u.doesNotSee("✗")
	u.doesNotSee("failed")
	want(t, u.model.ticking, false) // the driver moves the countdown
}

func TestNorIsAHarnessThatWaitsByItself(t *testing.T) {
	state := waitingForReset()
	state.Recovery = nil
	state.Activity = driver.Errored
	state.Failure.Continues = true
	u := showing(t, 80, 24, state)
	u.sees("waiting for the limit to reset")
	u.doesNotSee("✗")
}

func TestWaitAndCancelAreNeverTheSameKey(t *testing.T) {
	u := showing(t, 80, 24, limitReached())
	u.session.loss = "your draft"
	u.types(prefix + "a" + prefix + "w")
	u.stateBecomes(waitingForReset())
	u.types(prefix + "w")
	u.hasAskedFor(driver.Wait)
	u.types(prefix + "a")
	u.hasAskedFor(driver.Wait, driver.CancelRecovery)
}

func TestAFallbackAsksFirstAndOnlyThoseOnOfferHaveKeys(t *testing.T) {
	state := limitReached()
	state.Actions = []driver.Action{driver.FallBackTo(1)}
	u := showing(t, 80, 24, state)
	u.session.loss = "your draft"
	u.doesNotSee("spare")
	u.types(prefix + "1" + prefix + "2")
	u.sees("Switch to gemini and lose your draft?")
	u.hasAskedFor()
	u.types("y")
	u.hasAskedFor(driver.FallBackTo(1))
}
