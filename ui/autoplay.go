package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
)

// A demo has played out when nothing has happened for a while. That is longer than the scanner's first poll.
const (
	restingDwell = 7 * time.Second
	busyDwell    = time.Minute
)

// autoplayMsg says that the demo may have played out.
type autoplayMsg struct{ due time.Time }

// autoplay moves a tour on by itself.
type autoplay struct {
	seen  demoProgress
	due   time.Time // when the demo will have played out, if nothing more happens
	alarm time.Time // of the message that counts; zero if there is none
}

// demoProgress is what counts as something happening.
type demoProgress struct {
	phase    driver.Phase
	activity driver.Activity
	failure  *driver.Failure
	busy     bool
	written  int64 // only of a harness that does not report its status, since others may redraw while idle
}

// follow takes the state, and how much the harness has written.
func (a *autoplay) follow(state driver.State, written int64) tea.Cmd {
	isWorking := isLive(state) && state.Activity.InTurn() && state.Failure == nil // a stalled turn never ends
	now := demoProgress{
		phase:    state.Phase,
		activity: state.Activity,
		failure:  state.Failure,
		busy:     isAnimated(state) || state.Recovery != nil || isWorking,
	}
	if state.Activity == driver.Unstated {
		now.written = written
	}
	if now == a.seen && !a.due.IsZero() {
		return nil
	}
	a.seen = now
	a.postpone()
	return a.setAlarm()
}

func (a *autoplay) postpone() {
	dwell := restingDwell
	if a.seen.busy {
		dwell = busyDwell
	}
	a.due = time.Now().Add(dwell)
}

// setAlarm leaves an earlier alarm to set the next, so that output does not start a timer for each frame.
func (a *autoplay) setAlarm() tea.Cmd {
	if !a.alarm.IsZero() && !a.alarm.After(a.due) {
		return nil
	}
	a.alarm = a.due
	ring := autoplayMsg{due: a.due}
	return tea.Tick(time.Until(a.due), func(time.Time) tea.Msg { return ring })
}

// ring reports whether the demo has played out. It has not while the user is reading or answering.
func (a *autoplay) ring(msg autoplayMsg, userIsBusy bool) (playedOut bool, cmd tea.Cmd) {
	if !msg.due.Equal(a.alarm) {
		return false, nil
	}
	a.alarm = time.Time{}
	if userIsBusy {
		a.postpone()
	}
	if time.Now().Before(a.due) {
		return false, a.setAlarm()
	}
	return true, nil
}
