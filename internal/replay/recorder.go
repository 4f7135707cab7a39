package replay

import (
	"encoding/json"
	"io"
	"strconv"

	"tackup/internal/cast"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/watch"
)

// The markers of a recording.
const (
	markExit    = "exit"    // then the harness's exit code
	markHeld    = "held"    // before exit: another process still holds the output
	markStop    = "stop"    // tackup is ending the harness
	markRestart = "restart" // a new attempt begins; then its conditions
	markSubmit  = "submit"  // the user pressed Enter
	markAlive   = "alive"   // a sign of work that is not in the output
	markReport  = "report"  // then a plugin's status report
	markStdout  = "stdout"  // in print mode, the output that follows is of this stream
	markStderr  = "stderr"
	markVerdict = "verdict" // then the event, if the screen could not tell it
)

// Recorder writes a run as an asciicast that a Playback gives the same verdict.
// Its caller makes one call at a time.
type Recorder struct {
	cast    *cast.Writer
	started bool
	print   bool
	source  watch.Source
}

// NewRecorder returns a recorder. out keeps its own errors.
func NewRecorder(out io.Writer) *Recorder { return &Recorder{cast: cast.NewWriter(out)} }

// Begin starts an attempt.
func (r *Recorder) Begin(size term.Size, conditions monitor.Conditions) {
	encoded, _ := json.Marshal(conditions) // it holds nothing that fails to encode
	if r.started {
		r.cast.Mark(markRestart + " " + string(encoded))
	}
	r.cast.Begin(size.Cols, size.Rows, encoded)
	r.started = true
	r.print = conditions.Mode == monitor.Print
	r.source = watch.Mixed
}

// Record writes one step.
func (r *Recorder) Record(step monitor.Step) {
	switch step.Kind {
	case monitor.Output:
		r.markSource(step.Source)
		r.cast.Output(step.Data)
	case monitor.Resize:
		r.cast.Begin(step.Size.Cols, step.Size.Rows, nil)
	case monitor.Submit:
		r.cast.Mark(markSubmit)
	case monitor.Report:
		r.cast.Mark(markReport + " " + string(step.Data))
	case monitor.Alive:
		r.cast.Mark(markAlive)
	case monitor.Exit:
		r.markExit(step.Exit)
	}
}

func (r *Recorder) markSource(source watch.Source) {
	if !r.print || source == r.source {
		return
	}
	r.source = source
	if source == watch.Stderr {
		r.cast.Mark(markStderr)
	} else {
		r.cast.Mark(markStdout)
	}
}

func (r *Recorder) markExit(exit watch.Exit) {
	if exit.Stopped {
		r.cast.Mark(markStop)
		return
	}
	if exit.OutputOpen {
		r.cast.Mark(markHeld)
	}
	r.cast.Mark(markExit + " " + strconv.Itoa(exit.Code))
}

// End keeps a verdict that came from outside the harness's output.
func (r *Recorder) End(verdict *event.Verdict, conditions monitor.Conditions) {
	onScreen := verdict.Outcome == event.Succeeded || verdict.Outcome == event.Failed && !verdict.Failure.OffScreen
	if onScreen {
		return
	}
	if !r.started {
		r.Begin(term.DefaultSize, conditions)
	}
	encoded, _ := json.Marshal(verdict) // as above
	r.cast.Mark(markVerdict + " " + string(encoded))
}
