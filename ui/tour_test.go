package ui

import (
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/driver"
)

func TestTheTourHasTheSameKeysInEveryState(t *testing.T) {
	states := []func() driver.State{settingUp, failedCheck, working, lateFailure, stopping, stopped, waitingForReset}
	for _, state := range states {
		for _, before := range []string{"", prefix + "?", prefix + "q", prefix + "/x"} {
			for keys, step := range map[string]int{prefix + "n": 1, prefix + "p": -1} {
				u := showingWith(t, setting{width: 80, height: 24, tour: aTour()}, state())
				u.session.loss = "your draft"
				u.types(before)
				u.sees("3 of 18")
				u.sees(aTour().Caption)
				u.sees("p previous  n next")
				u.types(keys)
				u.hasAskedFor(driver.Quit)
				want(t, u.model.tourStep, step)
			}
		}
	}
}

func TestAutoplayWaitsUntilNothingHappens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var auto autoplay
		began := time.Now()
		busyAlarm := auto.follow(working(), 0)
		time.Sleep(time.Second)
		failed := stopped()
		alarm := auto.follow(failed, 0)
		want(t, auto.follow(failed, 100) == nil, true)

		ring := func(userIsBusy bool) (playedOut bool) {
			msg, _ := alarm().(autoplayMsg)
			playedOut, alarm = auto.ring(msg, userIsBusy)
			return playedOut
		}
		want(t, ring(true), false)
		want(t, ring(false), true)
		want(t, time.Since(began), time.Second+2*restingDwell)

		alarm = busyAlarm // it was overtaken
		want(t, ring(false), false)
	})
}
