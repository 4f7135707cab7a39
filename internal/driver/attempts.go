package driver

import (
	"context"
	"errors"
	"slices"
	"syscall"
	"time"

	"tackup/harnesses"
)

// Unattended retries wait twice as long each time, up to a limit.
const (
	firstBackoff = 5 * time.Second
	lastBackoff  = time.Minute
)

// outcome is how an attempt ended, and what comes next.
type outcome struct {
	ending
	final  bool   // there is no choice to offer, and no retry
	chosen Action // what the user asked for while the harness ran; Quit if nothing
}

func (r *Run) attemptUntilSettled(ctx context.Context) ending {
	for action := Restart; ; r.reporter.resume() {
		last := r.attempt(ctx, action)
		switch action = last.chosen; {
		case action != Quit:
			r.restarting(0)
		case last.final, last.signal != 0, r.failure == nil:
			return last.ending
		case r.options.Attended:
			if action = r.awaitChoice(ctx); action == Quit {
				return last.ending
			}
			r.restarting(0)
		case !r.willRetry():
			return last.ending
		case !r.backOff(ctx):
			return ending{signal: cancelSignal(ctx)}
		default:
			action = StartAnyway // the check is not repeated: it can spend a refresh token
		}
	}
}

// attempt does what action asks, and then runs the harness.
func (r *Run) attempt(ctx context.Context, action Action) outcome {
	switch ready := r.prepare(ctx, action); {
	case !ready && r.failure == nil:
		return outcome{ending: ending{signal: cancelSignal(ctx)}}
	case !ready:
		return outcome{final: r.failure.exit == exitNotFound}
	case r.call.Kind == harnesses.Print:
		return outcome{ending: r.runPrint(ctx)}
	}
	return r.runPane(ctx)
}

func (r *Run) restarting(delay time.Duration) {
	if r.attempts > 0 {
		r.emit(&Restarted{Header: headerOf("restart", r.elapsed()), Attempt: r.attempts + 1, Class: r.standingClass(), Delay: delay.Seconds()})
	}
}

// cancelSignal is the signal that cancelled ctx, or zero. Quitting counts as an interrupt.
func cancelSignal(ctx context.Context) syscall.Signal {
	if signalled, ok := errors.AsType[Signalled](context.Cause(ctx)); ok {
		return signalled.Signal
	}
	if ctx.Err() != nil {
		return syscall.SIGINT
	}
	return 0
}

func (r *Run) willRetry() bool {
	return !r.options.Attended && r.failure != nil && r.failure.Class.Policy().Retryable &&
		r.attempts <= r.options.Retries && r.input.canReplay()
}

func backoff(attempts int) time.Duration {
	return min(firstBackoff<<min(attempts-1, 8), lastBackoff)
}

func (r *Run) backOff(ctx context.Context) bool {
	delay := backoff(r.attempts)
	r.restarting(delay)
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
		return false
	}
}

func (r *Run) awaitChoice(ctx context.Context) Action {
	r.update(func(s *State) { s.Phase, s.Kept = Halted, "" })
	for {
		select {
		case action := <-r.actions:
			if slices.Contains(r.offers(), action) {
				return action
			}
		case <-ctx.Done():
			return Quit
		}
	}
}

// offers are the actions that could mend the failure that stands.
func (r *Run) offers() []Action {
	var offers []Action
	f := r.failure
	if f == nil {
		return nil
	}
	if f.login {
		offers = append(offers, LogIn)
	}
	if f.Unset != "" && r.private == "" { // a private config has no login to fall back on
		offers = append(offers, UnsetVariable)
	}
	if offers = append(offers, Restart); f.check {
		offers = append(offers, StartAnyway)
	}
	return offers
}
