// Package driver is a run's life: setup, check, the harness under watch, and the
// verdict. It tells what happens as ordered events and as a State, and knows no UI.
//
// Whatever ends a run, Execute returns a verdict, and nothing that the run started is left.
// Text in events, reports and failures is masked.
package driver

import (
	"encoding/json"
	"os"
	"time"

	"tackup/harnesses"
	"tackup/internal/report"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// The UI and the lab know the watcher only through these.
type (
	// Class is the kind of a failure.
	Class = watch.Class
	// Activity is what a harness is doing.
	Activity = watch.Activity
	// Timing is the scanner's schedule.
	Timing = watch.Timing
)

// DefaultTiming returns the scanner's standard schedule.
func DefaultTiming() Timing { return watch.DefaultTiming() }

// hiddenSize is the screen of a harness that nobody sees.
var hiddenSize = term.Size{Cols: 120, Rows: 36}

// Options say what to run and how.
type Options struct {
	Harness harnesses.Harness
	Args    []string
	Env     harnesses.Env
	Dir     string
	// Attended says that a person is there to act on a failure. A call in print mode never is.
	Attended bool

	Isolate      bool
	Setup        []string
	NoPreflight  bool
	CheckTimeout time.Duration

	Patterns       []string
	ScreenOnly     bool
	Timing         Timing
	KeepOnFailure  bool
	IdleOnComplete time.Duration
	Retries        int

	// Stdio is the harness's in print mode. Otherwise In, if set, replaces the pty as its input.
	Stdio proc.Stdio
	// InPipeline says that input is piped in and output is piped out, which puts some CLIs in print mode.
	InPipeline bool
	// Secrets are more NAME=value entries to mask, which the harness does not get.
	Secrets []string

	// These are optional. Event is called from one goroutine, in order.
	Event       func(Event)
	Notice      func(string)
	BlockOutput func(string)
	Reporter    *report.Client
	Recorder    Recorder
}

// Recorder keeps a run for a later Playback.
type Recorder interface {
	// Begin starts the recording at a size, or changes the size of one that has started.
	Begin(cols, rows int, conditions json.RawMessage)
	Output(data []byte)
	Mark(label string)
}

type noRecorder struct{}

func (noRecorder) Begin(int, int, json.RawMessage) {}
func (noRecorder) Output([]byte)                   {}
func (noRecorder) Mark(string)                     {}

func (o Options) withDefaults() Options {
	if o.Event == nil {
		o.Event = func(Event) {}
	}
	if o.Notice == nil {
		o.Notice = func(string) {}
	}
	if o.Recorder == nil {
		o.Recorder = noRecorder{}
	}
	if o.Dir == "" {
		o.Dir, _ = os.Getwd() // without one, children inherit ours
	}
	return o
}
