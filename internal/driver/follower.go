package driver

import (
	"context"
	"slices"
	"syscall"
	"time"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/watch"
)

// follower is the supervisor while one attempt runs. It runs on the supervisor's goroutine.
type follower struct {
	attempt       Attempt
	conditions    monitor.Conditions
	keepOnFailure bool
	course        *course
	remarks       remarks
	finder        *sessionFinder
	journal       *journal
	keyboard      *keyboard
	inbox         inbox
	began         time.Time
	offset        time.Duration // when it began, on the run's clock

	seen         watch.State
	stopping     bool
	chosen       Action
	cancellation event.Cancellation
	lastLook     *watch.Failure // what the newest update found
}

func (f *follower) attended() bool { return f.conditions.Mode == monitor.Attended }

func (f *follower) follow(ctx context.Context) (outcome, attempt.Result) {
	defer f.abandon()
	f.attach()
	cancelled := ctx.Done()
	for {
		select {
		case update, running := <-f.attempt.Updates():
			if !running {
				return f.conclude()
			}
			f.take(update)
		case action := <-f.inbox.actions:
			f.do(action)
		case <-f.finder.looks:
			f.course.learnSession(f.finder.look(), nil)
		case <-f.course.ticks():
			if !f.stopping && f.course.isDue() {
				f.goOn()
			}
		case received := <-f.inbox.signals:
			signal, _ := received.(syscall.Signal)
			f.attempt.Signal(signal)
		case <-cancelled:
			cancelled = nil
			if !f.stopping {
				f.cancellation = cancellationOf(ctx)
			}
			f.stop()
		}
	}
}

// abandon ends the harness if a panic has cut the following short.
func (f *follower) abandon() {
	f.attempt.Stop()
	for range f.attempt.Updates() {
		// The attempt waits for each update to be taken.
	}
}

func (f *follower) attach() {
	pane, isPane := f.attempt.(Pane)
	if isPane {
		f.keyboard.attachHarness(pane)
	}
	f.journal.board.post(func(s *State) {
		s.Phase = Running
		if isPane {
			s.Terminal = pane.Terminal()
		}
	})
}

func (f *follower) stop() {
	f.course.learnSession(f.finder.find(), nil)
	f.stopping = true
	f.keyboard.detach()
	f.journal.board.setPhase(Stopping)
	f.attempt.Stop()
}

// do checks an action against the present state, since it may have been asked for in an earlier one.
func (f *follower) do(action Action) {
	pane, isPane := f.attempt.(Pane)
	switch {
	case action == Continue && isPane:
		f.journal.board.post(func(s *State) { s.Suspended = false })
		pane.Continue()
	case action == Quit, action == Interrupt:
		if !f.stopping && f.seen.Activity.InTurn() && f.journal.Unresolved() == nil {
			f.cancellation = event.Cancellation{Signal: syscall.SIGINT}
		}
		f.chosen = Quit
		f.stop()
	case f.chosen != NoAction, !slices.Contains(f.course.offers(), action):
	case !f.course.take(action):
		f.chosen = action
		f.stop()
	}
}

// goOn does what a countdown was for. The same harness is told to continue where it runs, if it can be.
func (f *follower) goOn() {
	next := f.course.countdown.next
	pane, isPane := f.attempt.(Pane)
	if !isPane || !f.keyboard.borrow() {
		f.giveUp("you have a draft")
		return
	}
	isSame := next.plan.choice == f.course.plan.choice
	switch {
	case isSame && pane.Submit(harnesses.ContinuePrompt):
		f.course.spend(next)
		f.course.show()
	case f.seen.Background > 0:
		f.giveUp("the harness has background work")
	case isSame && (f.keepOnFailure || !next.plan.resumes):
		f.giveUp("the harness is not at an empty prompt")
	default:
		f.chosen = goOn
		f.stop()
		return
	}
	f.keyboard.attachHarness(pane)
}

func (f *follower) giveUp(why string) {
	f.journal.notice("not " + f.course.describe(f.course.countdown.next) + ", because " + why)
	f.course.take(CancelRecovery)
}

func (f *follower) take(update attempt.Update) {
	f.lastLook = nil
	if update.State.Activity != f.seen.Activity {
		f.course.learnSession(f.finder.find(), nil)
	}
	f.course.learnSession(update.State.Session, nil)
	for _, finding := range update.Findings {
		f.takeFinding(finding, update.State)
	}
	f.remarks.onChange(f.seen, update.State)
	if update.State.Activity == watch.Working && f.seen.Activity != watch.Working {
		f.course.beganTurn()
	}
	f.seen = update.State
	f.journal.showActivity(f.seen, f.began)
	switch {
	case update.Stopped != nil:
		f.keyboard.detach()
		f.journal.board.post(func(s *State) {
			s.Phase = Stopping
			s.Terminal = update.Stopped
			s.Suspended = false
		})
	case update.Paused:
		f.journal.board.post(func(s *State) { s.Suspended = true })
	}
}

func (f *follower) takeFinding(finding watch.Finding, state watch.State) {
	switch {
	case finding.Failure != nil:
		f.takeFailure(*finding.Failure, f.offset+finding.At, state)
	case finding.Retry != nil:
		f.journal.Apply(finding, f.offset)
	default:
		f.journal.Apply(finding, f.offset)
		f.course.succeeded()
		f.show("")
	}
}

func (f *follower) takeFailure(found watch.Failure, at time.Duration, state watch.State) {
	f.course.learnSession(f.finder.find(), nil)
	next, recovers := f.course.recoveryFrom(f.journal.Describer.Failure(found))
	kept := f.judge(found, state, recovers)
	found.Continues = found.Continues && kept != ""
	f.lastLook = &found
	failure := f.journal.Describer.Failure(found)
	if hint := f.remarks.hintAfter(found.Text); found.Class == watch.Stalled && hint != "" {
		failure.Remedy = hint
	}
	f.journal.fail(at, failure, !recovers && f.isFinal(found, state))
	if recovers && kept != "" && !found.Early { // its last error is yet to come
		f.course.schedule(next)
	}
	f.show(kept)
	if !f.conditions.HasUser() && state.Background > 0 {
		f.journal.notice(found.Class.Policy().Label + "; waiting for the harness's background work to end")
	}
}

// show posts the unresolved failure, or that there is none. kept is why the harness still runs.
func (f *follower) show(kept string) {
	f.journal.board.post(func(s *State) { s.Kept = kept })
	f.course.show()
}

// judge stops an attended harness after a failure, or says why it goes on running.
func (f *follower) judge(failure watch.Failure, state watch.State, recovers bool) (kept string) {
	if !f.attended() || f.stopping || failure.Evidence == watch.ByExit {
		return ""
	}
	if kept := whyKeep(failure, state, f.keepOnFailure || recovers); kept != "" {
		return kept
	}
	if !f.keyboard.detachUnlessDrafting() {
		return "still running, with your draft"
	}
	f.stop()
	return ""
}

// isFinal reports whether the task server should hear at once of a failure that has no recovery.
func (f *follower) isFinal(failure watch.Failure, state watch.State) bool {
	switch {
	case f.attended():
		return true
	case f.conditions.Steered, state.Background > 0: // another turn may succeed
		return false
	case f.conditions.Mode == monitor.Print && failure.Class == watch.Other: // the exit may yet give it a better name
		return false
	}
	return true
}

func (f *follower) conclude() (outcome, attempt.Result) {
	f.keyboard.detach()
	result := f.attempt.Result()
	f.course.learnSession(f.course.plan.Harness.HintIn(result.LastWords))
	last := outcome{end: result.End, chosen: f.chosen}
	if last.end.Cancellation.Signal == 0 {
		last.end.Cancellation = f.cancellation
	}
	hasNews := f.lastLook != nil && isNews(*f.lastLook, result.End.ExitCode)
	last.left = result.Exited && !hasNews
	return last, result
}
