package watch

import "time"

// Evidence is where a failure was seen.
type Evidence string

// The sources, best first.
const (
	ByStatus Evidence = "status"
	ByEvents Evidence = "events"
	ByTitle  Evidence = "title"
	ByScreen Evidence = "screen"
	ByExit   Evidence = "exit"
)

// Failure is a confirmed failure. Its text is whole and unmasked.
type Failure struct {
	Class     Class
	Evidence  Evidence
	Pattern   string // the words that gave the class
	Text      string
	Resets    string    // when a limit lifts, in the harness's words
	ResetsAt  time.Time // and exactly, if an event says
	Signal    int       // for class Signal
	Continues bool      // the harness will carry on by itself
	Stuck     bool      // there was no final error, only retries or silence
	Early     bool      // the harness is retrying, but that cannot help
	InWindow  bool      // it came within the watch window
	Wrapped   bool      // Text was read off a screen, so its line breaks may lie inside words
}

// Retry is a request that failed and is being sent again. Unknown numbers are zero.
type Retry struct {
	Cause        string
	Attempt, Max int
}

// Finding is one thing that the watcher has concluded. With neither field set, it is a recovery.
type Finding struct {
	At      time.Duration
	Failure *Failure
	Retry   *Retry
}

// Activity is what a harness is doing.
type Activity string

// A harness is Running until it tells more.
const (
	Running  Activity = "running"
	Idle     Activity = "idle"
	Working  Activity = "working"
	Retrying Activity = "retrying"
	Waiting  Activity = "waiting for you"
	Done     Activity = "done"
	Errored  Activity = "failed"
)

// InTurn reports whether the harness is at work on a turn.
func (a Activity) InTurn() bool { return a == Working || a == Retrying }

// State is the watcher's present view of a harness.
type State struct {
	Activity Activity
	Retry    Retry  // while Retrying
	Dialog   string // what it asks, while Waiting
	// ConfirmAt is when the scanner takes its next snapshot of a hit, or zero.
	ConfirmAt time.Duration
	// Background counts the subagents and background tasks that are still working.
	Background int

	Session string // its id, if the output names it

	// These are for an unattended run. Silent says that nothing will tell when a turn ends.
	Ending Ending
	Silent bool
	// QuietAfter is what the harness last did, if that was QuietTime ago.
	QuietAfter string
}
