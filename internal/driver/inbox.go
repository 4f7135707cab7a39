package driver

import (
	"context"
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"tackup/internal/event"
	"tackup/term/proc"
)

// inbox is how the outside reaches the supervisor. These methods wait on it while no harness runs.
type inbox struct {
	actions <-chan Action
	signals <-chan os.Signal
}

// await waits until done receives, an accepted action comes, or the run is cancelled.
func (i inbox) await(ctx context.Context, done <-chan time.Time, accepted []Action) (Action, event.Cancellation) {
	for {
		select {
		case <-done:
			return NoAction, event.Cancellation{}
		case <-ctx.Done():
			return NoAction, cancellationOf(ctx)
		case action := <-i.actions:
			switch {
			case slices.Contains(accepted, action):
				return action, event.Cancellation{}
			case action == Quit:
				return NoAction, event.Cancellation{Signal: syscall.SIGINT}
			case action == Interrupt:
				return NoAction, event.Cancellation{Signal: syscall.SIGINT, Fatal: true, ForGroup: true}
			}
		case received := <-i.signals:
			signal, _ := received.(syscall.Signal)
			if slices.Contains(proc.CancellingSignals, signal) {
				return NoAction, event.Cancellation{Signal: signal, Fatal: signal == syscall.SIGINT}
			}
			if signal == syscall.SIGTSTP {
				proc.SuspendSelf()
			}
		}
	}
}

// during calls work on another goroutine, and waits for it. If the run is cancelled meanwhile, so is work's context.
func (i inbox) during(ctx context.Context, work func(context.Context)) event.Cancellation {
	working, cancel := context.WithCancel(ctx)
	done := make(chan time.Time)
	var crash error
	go func() {
		defer close(done)
		defer proc.CatchPanic(&crash)
		work(working)
	}()
	_, cancellation := i.await(ctx, done, nil)
	cancel()
	<-done
	if crash != nil {
		panic(crash) // raised here, where the run can still tidy up
	}
	if cancellation.Signal == 0 {
		return cancellationOf(ctx)
	}
	return cancellation
}

// cancellationOf is zero while ctx lives. A context that ends with no signal as its cause counts as interrupted.
func cancellationOf(ctx context.Context) event.Cancellation {
	if signalled, ok := errors.AsType[Signalled](context.Cause(ctx)); ok {
		return event.Cancellation{Signal: signalled.Signal}
	}
	if ctx.Err() != nil {
		return event.Cancellation{Signal: syscall.SIGINT}
	}
	return event.Cancellation{}
}
