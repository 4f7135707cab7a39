// Package cli is tackup's command line: flags in, exit code out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"tackup/internal/event"
	"tackup/internal/lab"
	"tackup/internal/plain"
	"tackup/term/proc"
)

const (
	exitMismatch = 1
	exitUsage    = 2
	exitInternal = 70
)

// exit is an error that sets the exit code. Any other error is one of usage.
type exit struct {
	code         int
	cause        error // nil if all has been said
	cancellation event.Cancellation
}

func (e exit) Error() string { return fmt.Sprintf("exit code %d: %v", e.code, e.cause) }

// exitWith returns nil for success.
func exitWith(code int) error {
	if code == 0 {
		return nil
	}
	return exit{code: code}
}

// internalError is a fault of tackup's or of the terminal.
func internalError(cause error) error { return exit{code: exitInternal, cause: cause} }

// Main runs the command line, and returns the exit code.
func Main() int {
	lab.StandInIfAsked()

	root := newRootCommand(newApp(os.Environ()))
	root.SetArgs(commandLine(root, os.Args[1:]))
	err := root.ExecuteContext(context.Background())
	if err == nil {
		return 0
	}
	end, hasCode := errors.AsType[exit](err)
	if !hasCode {
		end = exit{code: exitUsage, cause: err}
	}
	if end.cause != nil {
		fmt.Fprintln(os.Stderr, "tackup:", plain.Text(end.cause.Error()))
	}
	if end.cancellation.Fatal {
		dieOf(end.cancellation)
	}
	return end.code
}

func dieOf(cancellation event.Cancellation) {
	if cancellation.ForGroup {
		_ = syscall.Kill(0, cancellation.Signal) // we are in the group, so it exists
	}
	proc.DieOf(cancellation.Signal)
}
