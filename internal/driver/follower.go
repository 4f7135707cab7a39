package driver

import (
	"context"
	"fmt"
	"slices"
	"syscall"
	"time"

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
	mayRetry      func(watch.Class) bool
	journal       *journal
	keyboard      *keyboard
	inbox         inbox
	began         time.Time
	offset        time.Duration // when it began, on the run's clock

	seen         watch.State
	hadTurn      bool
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
	case f.chosen == NoAction && slices.Contains(f.journal.offers(), action):
		f.chosen = action
		f.stop()
	}
}

func (f *follower) take(update attempt.Update) {
	f.lastLook = nil
	for _, finding := range update.Findings {
		f.takeFinding(finding, update.State)
	}
	f.remark(update.State)
	f.seen = update.State
	f.hadTurn = f.hadTurn || f.seen.Activity == watch.Working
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
	if finding.Failure == nil {
		f.journal.Apply(finding, f.offset, false)
		if finding.Retry == nil {
			f.journal.showFailure("")
		}
		return
	}
	failure := *finding.Failure
	kept := f.judge(failure, state)
	failure.Continues = failure.Continues && kept != ""
	f.lastLook = &failure
	f.journal.Apply(watch.Finding{At: finding.At, Failure: &failure}, f.offset, f.isFinal(failure, state))
	f.journal.showFailure(kept)
	if !f.conditions.HasUser() && state.Background > 0 {
		f.journal.notice(failure.Class.Policy().Label + "; waiting for the harness's background work to end")
	}
}

// judge stops an attended harness after a failure, or says why it goes on running.
func (f *follower) judge(failure watch.Failure, state watch.State) (kept string) {
	if !f.attended() || f.stopping || failure.Evidence == watch.ByExit {
		return ""
	}
	if kept := whyKeep(failure, state, f.keepOnFailure); kept != "" {
		return kept
	}
	if !f.keyboard.detachUnlessDrafting() {
		return "still running, with your draft"
	}
	f.stop()
	return ""
}

// isFinal reports whether the task server should hear of a failure before the run ends.
func (f *follower) isFinal(failure watch.Failure, state watch.State) bool {
	switch {
	case f.attended():
		return true
	case f.conditions.Steered, state.Background > 0: // another turn may succeed
		return false
	case f.conditions.Mode == monitor.Print && failure.Class == watch.Other: // the exit may yet give it a better name
		return false
	}
	return !f.mayRetry(failure.Class)
}

// remark says why an unattended run may last longer than the user expects.
func (f *follower) remark(state watch.State) {
	if f.conditions.Mode != monitor.Unattended {
		return
	}
	if state.Silent && !f.seen.Silent && f.journal.Attempts() == 1 {
		const silent = "'%s' does not report its status, so this run lasts until it exits"
		f.journal.notice(fmt.Sprintf(silent, f.conditions.Harness))
	}
	if state.Background > 0 && f.seen.Background == 0 {
		f.journal.notice("the harness has started background work, and the run will wait for it")
	}
}

func (f *follower) conclude() (outcome, attempt.Result) {
	f.keyboard.detach()
	result := f.attempt.Result()
	last := outcome{end: result.End, chosen: f.chosen}
	if last.end.Cancellation.Signal == 0 {
		last.end.Cancellation = f.cancellation
	}
	hasNews := f.lastLook != nil && isNews(*f.lastLook, result.End.ExitCode)
	last.left = result.Exited && !hasNews
	return last, result
}
