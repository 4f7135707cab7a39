// Package history keeps one small record of each run in the user's state folder.
//
// A record is masked, and holds no prompt, argument or transcript. A run appends its whole record each time
// that changes, and the last line with its id counts. Nothing is rewritten, so runs need not wait for one
// another, a run that is killed keeps what it had written, and damage costs only the line that it is in.
package history

import (
	"slices"
	"time"

	"tackup/internal/event"
	"tackup/watch"
)

// formatVersion changes only if an older tackup would misread a record. New fields do not need it.
const formatVersion = 1

// A run that has no verdict has one of these outcomes. They are never stored.
const (
	Running event.Outcome = "running"
	Killed  event.Outcome = "killed"
)

// Record is what is kept of a run.
type Record struct {
	// These two come first, so that a line can be passed over without being decoded.
	Version int    `json:"v"`
	ID      string `json:"id"`

	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended,omitzero"`
	Folder   string    `json:"folder"`
	Mode     string    `json:"mode,omitempty"`
	Isolated bool      `json:"isolated,omitempty"`
	Bare     bool      `json:"bare,omitempty"` // the run was of a command that is no harness

	// Session is that of the harness that ran last. Earlier has those that the run fell back from, in order.
	Session
	Earlier  []Session `json:"earlier,omitempty"`
	Attempts int       `json:"attempts"` // how often a harness started
	Failures []Failure `json:"failures,omitempty"`

	Outcome  event.Outcome `json:"outcome,omitempty"`
	Class    watch.Class   `json:"class,omitempty"`
	ExitCode *int          `json:"exit_code,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`

	stored []byte // the line that it was read from
}

// Session is one harness's part in a run.
type Session struct {
	Harness   string    `json:"harness"`
	Release   string    `json:"version,omitempty"`
	SessionID string    `json:"session_id,omitempty"`
	Recovered time.Time `json:"recovered,omitzero"` // when a turn last succeeded after a failure
}

// Failure is the latest failure of one class on one harness.
type Failure struct {
	Time     time.Time   `json:"time"`
	Harness  string      `json:"harness"`
	Class    watch.Class `json:"class"`
	Count    int         `json:"count"`
	Label    string      `json:"label"`
	Step     event.Step  `json:"step,omitempty"`
	Excerpt  string      `json:"excerpt,omitempty"`
	Remedy   string      `json:"remedy,omitempty"`
	ResetsAt time.Time   `json:"resets_at,omitzero"`
}

// Sessions lists the run's harnesses, in the order in which they last started.
func (r *Record) Sessions() []Session {
	return append(slices.Clip(r.Earlier), r.Session)
}
