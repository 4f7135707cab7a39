package driver

import (
	"io"
	"os"
	"time"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/redact"
	"tackup/preflight"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// Options say what to run and how.
type Options struct {
	Harness harnesses.Harness
	Call    harnesses.Call
	Env     harnesses.Env
	Masker  redact.Masker
	// Connection says how the harness is connected. Connect chooses one.
	Connection Connection
	Preflight  preflight.Options

	Patterns       []string
	ScreenOnly     bool
	Timing         watch.Timing
	KeepOnFailure  bool
	Strict         bool
	IdleOnComplete time.Duration
	StallTimeout   time.Duration
	Budget         Budget
	Fallbacks      []Choice
	StopGrace      time.Duration

	// The rest are optional.

	// Signals are those that tackup gets. The run passes them on, or is cancelled by them.
	Signals     <-chan os.Signal
	Events      event.Sink
	Recorder    Recorder
	Transcript  Output
	SetupOutput func(string)
}

// Connection is a mode, and the streams that the harness gets in it.
type Connection struct {
	Mode monitor.Mode
	// Stdio is the harness's in print mode. On a pty, In and Err replace the pty if they are set.
	Stdio proc.Stdio
	// HasInput says that standard input is a pipe, a socket or a file.
	HasInput bool
	// Steered says that a person or a program decides when a harness in print mode ends.
	Steered bool
}

// Recorder keeps a run for a later playback. None of its methods may wait.
type Recorder interface {
	Begin(term.Size, monitor.Conditions)
	Record(monitor.Step)
	End(*event.Verdict, monitor.Conditions)
}

// Output takes an unattended run's transcript, or a document that was held back.
type Output interface {
	io.Writer
	// Flush waits until all is written, and returns why anything was not.
	Flush() error
}

type noRecorder struct{}

func (noRecorder) Begin(term.Size, monitor.Conditions)    {}
func (noRecorder) Record(monitor.Step)                    {}
func (noRecorder) End(*event.Verdict, monitor.Conditions) {}

func (o Options) withDefaults(timeline *Timeline) Options {
	sinks := event.Sinks{timeline}
	if o.Events != nil {
		sinks = append(sinks, o.Events)
	}
	o.Events = event.Stamp{RunID: event.NewRunID(), Next: sinks}
	if o.Recorder == nil {
		o.Recorder = noRecorder{}
	}
	if o.Preflight.Dir == "" {
		o.Preflight.Dir, _ = os.Getwd() // without one, children inherit ours
	}
	if !o.mayRecover() {
		o.Budget = Budget{Timeout: o.Budget.Timeout}
		o.Fallbacks = nil
	}
	o.Preflight.Unattended = !o.attended()
	o.Preflight.StopGrace = o.StopGrace
	return o
}

// mayRecover is false for a session that a program steers: that program decides what follows a failure.
func (o Options) mayRecover() bool {
	return !o.Connection.Steered && (o.Budget.Retries > 0 || o.Budget.Wait > 0 || len(o.Fallbacks) > 0)
}

// needsSessionID reports whether a new session is given its id, since an unattended CLI may never say it.
func (o Options) needsSessionID() bool {
	return !o.attended() && (o.mayRecover() || o.StallTimeout > 0)
}

func (o Options) attended() bool { return o.Connection.Mode == monitor.Attended }

// conditions say how a call is watched.
func (o Options) conditions(harness harnesses.Harness, call harnesses.Call) monitor.Conditions {
	mode := o.Connection.Mode
	return monitor.Conditions{
		Harness:        harness.Name,
		Bare:           harness.Unknown,
		Mode:           mode,
		JSON:           mode == monitor.Print && call.JSON,
		Resumed:        call.Resumes && !call.HasPrompt,
		Continued:      call.Resumes && call.HasPrompt,
		FreshPrompt:    call.HasPrompt && !call.Resumes,
		Unscanned:      !harness.Scan,
		ScreenOnly:     o.ScreenOnly,
		Patterns:       o.Patterns,
		Timing:         o.Timing,
		Steered:        o.Connection.Steered,
		NoPrompt:       !call.HasPrompt && call.ToType == "" && o.Connection.Stdio.In == nil,
		ExpectsStatus:  harness.States,
		IdleOnComplete: o.IdleOnComplete,
		StallTimeout:   o.StallTimeout,
	}
}
