package driver

import (
	"context"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/internal/attempt"
	"tackup/internal/monitor"
	"tackup/preflight"
	"tackup/term"
)

// Attempt is a harness that has been started. See package attempt.
type Attempt interface {
	PID() int
	Updates() <-chan attempt.Update
	Result() attempt.Result
	Stop()
	Signal(syscall.Signal)
}

// Pane is an Attempt on a pty.
type Pane interface {
	Attempt
	typist
	Terminal() *term.Terminal
	HasDraft() bool
	Submit(text string) bool
	Continue()
}

// steps are those before the harness. See package preflight.
type steps interface {
	HasBlocks(preflight.Request) bool
	Prepare(context.Context, preflight.Request) preflight.Result
	ForgetRelease(preflight.Request)
	Blocks() []blocks.Block
	Resize(term.Size)
	Close() (hadPrivateConfig bool, err error)
}

// world is all that starts a process, and the wall clock. Tests replace it, and so can run on virtual time.
type world struct {
	newSteps  func(preflight.Options, preflight.Hooks) steps
	start     func(attempt.Spec) (Attempt, error)
	wallClock func() time.Time
}

func realWorld() world {
	return world{
		wallClock: func() time.Time { return time.Now().Round(0) },
		newSteps: func(options preflight.Options, hooks preflight.Hooks) steps {
			return preflight.New(options, hooks)
		},
		start: func(spec attempt.Spec) (Attempt, error) {
			if spec.Conditions.Mode == monitor.Print {
				return attempt.StartPrint(spec)
			}
			return attempt.StartPane(spec)
		},
	}
}
