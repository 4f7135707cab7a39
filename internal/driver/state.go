package driver

import (
	"time"

	"tackup/blocks"
	"tackup/term"
	"tackup/watch"
)

// Phase is where a run is in its life.
type Phase uint8

// Halted waits for the user to choose an Action.
const (
	Preparing Phase = iota
	LoggingIn
	Running
	Stopping
	Halted
	Finished
)

// Action is something that the user asks of a run.
type Action uint8

// Those from TogglePause on are for a replay.
const (
	Quit Action = iota
	Restart
	LogIn
	StartAnyway
	UnsetVariable
	Continue // after the harness has suspended itself

	TogglePause
	Faster
	Slower
	SeekBack
	SeekForward
)

// The activities, for those who show a State.
const (
	Unstated        = watch.Running
	Idle            = watch.Idle
	Working         = watch.Working
	RetryingRequest = watch.Retrying
	Waiting         = watch.Waiting
	Done            = watch.Done
	Errored         = watch.Errored
)

// State is a snapshot of a run. Its text is masked and plain.
type State struct {
	Harness string
	Phase   Phase
	// Grouped says that the run has setup steps, even before the first has begun.
	Grouped bool
	Blocks  []blocks.Block
	// Terminal is the harness's screen, or nil before it starts. After a stop it is the screen as it was then.
	Terminal *term.Terminal

	Activity   Activity
	Detail     string        // the retry or the dialog
	Confirming time.Duration // until the scanner's next snapshot of a hit, or zero
	Credential string
	Notice     string
	Suspended  bool

	Failure *Failure
	Kept    string // why the harness still runs after a failure that would stop it
	Actions []Action

	Replay *Progress // nil in a live run
}

// Progress is how far a replay has come.
type Progress struct {
	At, Length time.Duration
	Speed      float64
	Paused     bool
}

// describeActivity fills in what the watcher knows.
func (a *account) describeActivity(state *State, seen watch.State) {
	state.Activity, state.Detail = seen.Activity, excerptOf(a.safe(seen.Dialog), "")
	if seen.Activity == watch.Retrying {
		state.Detail = DescribeRetry(excerptOf(a.safe(seen.Retry.Cause), ""), seen.Retry.Attempt, seen.Retry.Max)
	}
}
