package driver

import (
	"math"
	"time"

	"tackup/blocks"
	"tackup/watch"
)

// Event is one line of the event log: a pointer to one of the types below.
type Event interface{ header() *Header }

// Header starts every event.
type Header struct {
	Version int     `json:"v"`
	Type    string  `json:"type"`
	At      float64 `json:"at"` // seconds since the harness first started; zero before
}

func (h *Header) header() *Header { return h }

func headerOf(kind string, at time.Duration) Header {
	return Header{Version: 1, Type: kind, At: seconds(at)}
}

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*1000) / 1000 }

// StepKind is the kind of a block.
type StepKind string

// The kinds, in the order in which they run.
const (
	LoginStep   StepKind = "login"
	IsolateStep StepKind = "isolate"
	SetupStep   StepKind = "setup"
	CheckStep   StepKind = "check"
)

// BlockEvent says that a setup step has begun or finished.
type BlockEvent struct {
	Header
	Step     StepKind      `json:"step"`
	Name     string        `json:"name"`
	Status   blocks.Status `json:"status"`
	Seconds  float64       `json:"seconds,omitempty"`
	ExitCode int           `json:"exit_code,omitempty"`
}

// Started says that the harness has started.
type Started struct {
	Header
	Harness    string `json:"harness"`
	Mode       string `json:"mode,omitempty"`
	PID        int    `json:"pid,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// Retrying says that the harness is sending a request again.
type Retrying struct {
	Header
	Cause       string `json:"cause,omitempty"`
	Attempt     int    `json:"attempt,omitempty"`
	MaxAttempts int    `json:"max_attempts,omitempty"`
}

// Failure is a confirmed failure, ready to show.
type Failure struct {
	Header
	Class    Class          `json:"class"`
	Evidence watch.Evidence `json:"evidence"`
	Pattern  string         `json:"pattern"`
	Excerpt  string         `json:"excerpt"`
	Remedy   string         `json:"remedy"`
	Resets   string         `json:"resets,omitempty"`

	Label     string `json:"-"` // a few words
	Message   string `json:"-"`
	Detail    string `json:"-"` // the output of the step that failed
	Unset     string `json:"-"` // a variable that the harness could do without
	login     bool
	continues bool
	ours      bool // the harness's output does not show it
	check     bool // it is the auth check's
	exit      int  // overrides the class's exit code
}

// Full is the message, with the detail after it.
func (f *Failure) Full() string {
	if f.Detail == "" {
		return f.Message
	}
	return f.Message + "\n\n" + f.Detail
}

// Recovered says that a later turn has succeeded.
type Recovered struct{ Header }

// Restarted says that the harness is about to run again.
type Restarted struct {
	Header
	Attempt int     `json:"attempt"`
	Class   Class   `json:"class"`
	Delay   float64 `json:"delay,omitempty"`
}

// Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Succeeded Outcome = "succeeded"
	Failed    Outcome = "failed"
	Blocked   Outcome = "blocked"
	Cancelled Outcome = "cancelled"
)

// Verdict is a run's last event.
type Verdict struct {
	Header
	Outcome   Outcome `json:"outcome"`
	Class     Class   `json:"class"`
	Message   string  `json:"message"`
	ExitCode  int     `json:"exit_code"`
	Retryable bool    `json:"retryable"`
	Attempts  int     `json:"attempts"`
	// SkippedLines counts the lines of output or of a recording that were malformed.
	SkippedLines int `json:"skipped_lines,omitempty"`

	Failure *Failure `json:"-"`
}
