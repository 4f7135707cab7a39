package driver

import (
	"time"

	"tackup/blocks"
	"tackup/internal/event"
	"tackup/internal/plain"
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
	NoAction Action = iota
	Quit
	Interrupt // Ctrl+C, while no harness takes it
	Restart
	LogIn
	StartAnyway
	UnsetVariable
	Continue // after the harness has suspended itself
	Wait     // for a usage limit to reset, and then go on
	CancelRecovery
	ReplaceKey // restart with the key that was given to UseKey

	TogglePause
	Faster
	Slower
	SeekBack
	SeekForward
)

// MaxFallbacks is how many fallbacks a run may have.
const MaxFallbacks = 9

const (
	goOn          Action = 99 // a countdown has ended
	firstFallback Action = 100
)

// FallBackTo returns the action that switches to State.Fallbacks[n].
func FallBackTo(n int) Action { return firstFallback + Action(n) }

// Recovery is what a run is about to do by itself. CancelRecovery is on offer meanwhile.
type Recovery struct {
	Does string // such as "continuing", or "switching to spare"
	At   time.Time
	Left time.Duration
	// ForReset says that it waits for a usage limit to reset.
	ForReset bool
}

// The UI knows the watcher and the events only through these names.
type (
	// Activity is what a harness is doing.
	Activity = watch.Activity
	// Failure is a confirmed failure, ready to show.
	Failure = event.Failure
	// Verdict is how a run ended.
	Verdict = event.Verdict
)

// The activities.
const (
	Unstated        = watch.Running
	Idle            = watch.Idle
	Working         = watch.Working
	RetryingRequest = watch.Retrying
	Waiting         = watch.Waiting
	Done            = watch.Done
	Errored         = watch.Errored
)

// Cancelled is the outcome of a run that was cancelled.
const Cancelled = event.Cancelled

// Plain removes what a terminal would act on.
func Plain(text string) string { return plain.Text(text) }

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
	Background int           // subagents and background tasks that are working
	Credential string
	Notice     string
	Suspended  bool

	Failure *Failure
	Kept    string // why the harness still runs after a failure that would stop it
	Actions []Action
	// Fallbacks are the names of the harnesses to which FallBackTo switches.
	Fallbacks []string
	Recovery  *Recovery // nil unless one is due

	Timeline []TimelineEntry

	Replay *Progress // nil in a live run

	confirmAt time.Time
}

// Progress is how far a replay has come.
type Progress struct {
	At, Length time.Duration
	Speed      float64
	Paused     bool
}
