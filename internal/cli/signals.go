package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/term/proc"
)

// catchSignals catches those that cancel a run, and any others. Call stop to end that.
func catchSignals(others ...os.Signal) (caught <-chan os.Signal, stop func()) {
	const waiting = 16
	signals := make(chan os.Signal, waiting)
	for _, number := range proc.CancellingSignals {
		// nohup is honoured. An ignored SIGINT is not, since the CLIs do not honour it either.
		if !signal.Ignored(number) || number == syscall.SIGINT {
			signal.Notify(signals, number)
		}
	}
	for _, other := range others {
		signal.Notify(signals, other)
	}
	// A closed pipe must be an error from write. By default it would end us before the harness.
	pipes := make(chan os.Signal, 1)
	signal.Notify(pipes, syscall.SIGPIPE)
	return signals, func() {
		signal.Stop(signals)
		signal.Stop(pipes)
	}
}

// cancelOnSignal returns a context that a signal cancels, with the signal as its cause.
func cancelOnSignal(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals, stopCatching := catchSignals()
	go func() {
		select {
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			cancel(driver.Signalled{Signal: number})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		cancel(nil)
		stopCatching()
	}
}

// interrupted is the exit of a command that a signal, or the user, has cut short.
func interrupted(ctx context.Context) error {
	cancellation := event.Cancellation{Signal: syscall.SIGINT}
	if signalled, ok := errors.AsType[driver.Signalled](context.Cause(ctx)); ok {
		cancellation = event.Cancellation{Signal: signalled.Signal, Fatal: signalled.Signal == syscall.SIGINT}
	}
	return exit{code: 128 + int(cancellation.Signal), cancellation: cancellation}
}
