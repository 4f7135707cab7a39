// Package event is what a run tells the world: its events, its verdict, and the sinks that take them.
// All text in an event is masked and plain.
package event

import (
	"math"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/watch"
)

// Event is a pointer to one of the types below.
type Event interface{ header() *Header }

// Header starts every event.
type Header struct {
	Version int     `json:"v"`
	Type    string  `json:"type"`
	At      float64 `json:"at"` // seconds since the harness first started; zero before

	// A live run's events have these two.
	RunID string    `json:"run_id,omitempty"`
	Clock time.Time `json:"time,omitzero"`
}

func (h *Header) header() *Header { return h }

// Time returns At as a duration.
func (h *Header) Time() time.Duration { return time.Duration(math.Round(h.At*1000)) * time.Millisecond }

func headerOf(kind string, at time.Duration) Header {
	return Header{Version: 1, Type: kind, At: seconds(at)}
}

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*1000) / 1000 }

// Step is the kind of a block.
type Step string

// The steps, in the order in which they run.
const (
	LoginStep   Step = "login"
	IsolateStep Step = "isolate"
	SetupStep   Step = "setup"
	CheckStep   Step = "check"
)

// Block says that a step before the harness has begun or finished.
type Block struct {
	Header
	Step     Step          `json:"step"`
	Name     string        `json:"name"`
	Status   blocks.Status `json:"status"`
	Seconds  float64       `json:"seconds,omitempty"`
	ExitCode int           `json:"exit_code,omitempty"`
}

// NewBlock returns the event for a block in its current state.
func NewBlock(at time.Duration, step Step, block blocks.Block) *Block {
	return &Block{
		Header:   headerOf("block", at),
		Step:     step,
		Name:     block.Title,
		Status:   block.Status,
		Seconds:  seconds(block.Duration),
		ExitCode: block.ExitCode,
	}
}

// Started says that the harness has started.
type Started struct {
	Header
	Harness    string `json:"harness"`
	Release    string `json:"version,omitempty"`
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
	Class    watch.Class    `json:"class"`
	Evidence watch.Evidence `json:"evidence"`
	Pattern  string         `json:"pattern"`
	Excerpt  string         `json:"excerpt"`
	Remedy   string         `json:"remedy"`
	Harness  string         `json:"harness,omitempty"`
	Resets   string         `json:"resets,omitempty"`
	ResetsAt time.Time      `json:"resets_at,omitzero"`

	Label   string `json:"-"` // a few words
	Message string `json:"-"`
	Detail  string `json:"-"` // the output of the step that failed

	Unset     string `json:"-"` // a variable that the harness could do without
	Login     bool   `json:"-"` // a login may help
	TakesKey  bool   `json:"-"` // so may a key that the user pastes
	Continues bool   `json:"-"` // the harness will carry on by itself
	Step      Step   `json:"-"` // the step that failed, if it was one
	OffScreen bool   `json:"-"` // the harness's output does not show it
	ExitCode  int    `json:"-"` // overrides the class's
	Final     bool   `json:"-"` // tackup will not try again, or learn more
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
	Attempt int         `json:"attempt"`
	Class   watch.Class `json:"class"`
	Delay   float64     `json:"delay,omitempty"`
	Harness string      `json:"harness,omitempty"` // the one that runs next
	Resumes bool        `json:"resumes,omitempty"` // it goes on in the same session
}

// Notice is a remark for a person. The log leaves it out.
type Notice struct {
	Header
	Text string
}

// Session says that the harness's conversation has an id, with which it can be resumed. The log leaves it out.
type Session struct {
	Header
	Harness, ID string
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
	Outcome   Outcome     `json:"outcome"`
	Class     watch.Class `json:"class"`
	Message   string      `json:"message"`
	ExitCode  int         `json:"exit_code"`
	Retryable bool        `json:"retryable"`
	Attempts  int         `json:"attempts"`
	Harness   string      `json:"harness,omitempty"` // the last that was tried
	SessionID string      `json:"session_id,omitempty"`
	// Warnings say why a run that did not fail may have done nothing.
	Warnings []string `json:"warnings,omitempty"`
	// SkippedLines counts the lines of output or of a recording that were malformed.
	SkippedLines int `json:"skipped_lines,omitempty"`

	Failure      *Failure     `json:"-"`
	Cancellation Cancellation `json:"-"`
}

// Cancellation says how a run was cancelled. The zero value says that it was not.
type Cancellation struct {
	Signal syscall.Signal
	// Fatal says that tackup should die of the signal, as the bare CLI would have.
	Fatal bool
	// ForGroup says that it was a Ctrl+C which, without tackup, the whole process group would have got.
	ForGroup bool
}
