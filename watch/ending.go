package watch

import "time"

// Ending is why an unattended run should end now, although its harness still runs.
type Ending string

// The endings. The empty one says that the run goes on.
const (
	TurnDone   Ending = "done"
	TurnFailed Ending = "failed"
	AtDialog   Ending = "dialog"
	NoPrompt   Ending = "no prompt"
	NoTurn     Ending = "no turn" // the harness has not taken the prompt that it was given
)

// How long an unattended harness may stay in a state that only a person could end.
const (
	lastFrameWait = 100 * time.Millisecond // "done" comes just before the frame that shows it
	longestFrame  = 10 * time.Second       // how long output may put that off
	nextStepWait  = 500 * time.Millisecond // a title may rest between two steps of a turn
	dialogWait    = time.Second            // a hook may answer the dialog
	followUpWait  = 2 * time.Second        // the end of background work may start another turn
	noPromptWait  = 2 * time.Second
	firstTurnWait = 30 * time.Second // a harness is idle for a while before it takes its prompt
	longestStart  = 2 * time.Minute  // how long output may put that off
	ownExitWait   = 5 * time.Second  // in print mode, a harness that has failed leaves by itself
	lingerWait    = 30 * time.Second // and so does one that has given its final result

	firstStatusWait = 10 * time.Second
)

// Unattended says how a run with no user ends.
type Unattended struct {
	// IdleOnComplete is how long to wait after the turn is done.
	IdleOnComplete time.Duration
	// NoPrompt says that the harness was given nothing to do.
	NoPrompt bool
	// ExpectsStatus says that the harness should report its status.
	ExpectsStatus bool
}

// endTimer times the state that an unattended harness is in.
type endTimer struct {
	pending       Ending
	since, endsAt time.Duration
	reached       bool
	hadBackground bool // the last state had background work
	silent        bool // the harness should have reported a status by now
}

// updateEnding follows each change of the watcher's state.
func (w *Watcher) updateEnding(now time.Duration) {
	if w.options.Unattended == nil {
		return
	}
	timer := &w.endTimer
	ending, wait := w.endingAhead()
	if ending != timer.pending {
		if timer.hadBackground {
			wait = max(wait, followUpWait)
		}
		timer.pending = ending
		timer.since = now
		timer.endsAt = now + wait
	}
	timer.reached = ending != "" && now >= timer.endsAt
	timer.hadBackground = w.background() > 0
	if at, waiting := w.silentAt(); waiting && now >= at {
		timer.silent = true
	}
}

// endingAhead returns the ending to which the present state leads, and how long that state must last.
func (w *Watcher) endingAhead() (Ending, time.Duration) {
	unattended := w.options.Unattended
	hasFailed := w.unresolved != nil && !w.turnSinceFailure
	activity := w.activity()
	switch {
	case w.background() > 0:
		return "", 0
	case hasFailed && w.options.Print && !w.unresolved.Stuck:
		return TurnFailed, ownExitWait
	case hasFailed:
		return TurnFailed, 0
	case w.options.Print && w.stream.finished:
		return TurnDone, lingerWait
	case w.options.Print:
		return "", 0
	case activity == Errored:
		return TurnFailed, followUpWait
	case activity == Waiting:
		return AtDialog, dialogWait
	case activity == Done && !w.status.heard:
		return TurnDone, max(unattended.IdleOnComplete, nextStepWait)
	case activity == Done, activity == Idle && w.status.finished:
		return TurnDone, max(unattended.IdleOnComplete, lastFrameWait)
	case activity == Idle && unattended.NoPrompt:
		return NoPrompt, noPromptWait
	case activity == Idle:
		return NoTurn, firstTurnWait
	}
	return "", 0
}

// putOffEnding lets a harness finish starting, or finish the output of a turn that has ended.
func (w *Watcher) putOffEnding(now time.Duration) {
	timer := &w.endTimer
	switch {
	case timer.pending == TurnDone && w.options.Print:
		timer.endsAt = now + lingerWait
	case timer.pending == TurnDone && now < timer.since+longestFrame:
		timer.endsAt = max(timer.endsAt, now+lastFrameWait)
	case timer.pending == TurnFailed && w.options.Print && !w.unresolved.Stuck:
		timer.endsAt = now + ownExitWait
	case timer.pending == NoTurn:
		timer.endsAt = min(now+firstTurnWait, timer.since+longestStart)
	}
	w.updateEnding(now)
}

// silentAt is when to conclude that nothing will tell the end of a turn.
func (w *Watcher) silentAt() (at time.Duration, waiting bool) {
	unattended := w.options.Unattended
	isFollowed := w.status.heard || w.turn.title != "" || w.turn.sawBox
	if unattended == nil || w.options.Print || isFollowed || w.endTimer.silent {
		return 0, false
	}
	if unattended.ExpectsStatus || w.tracksTurns() {
		return firstStatusWait, true
	}
	return firstStatusWait / 2, true // any command may turn out to report its status
}

// background counts the subagents and background tasks that are still working.
func (w *Watcher) background() int {
	if w.showsBackground {
		return 1
	}
	return len(w.status.working) + w.stream.tasks.count()
}
