package driver

import (
	"encoding/json"
	"strconv"
	"time"

	"tackup/harnesses"
	"tackup/watch"
)

// The markers of a recording.
const (
	markExit    = "exit"    // then the harness's exit code
	markStop    = "stop"    // tackup is ending the harness
	markRestart = "restart" // a new attempt begins
	markSubmit  = "submit"  // Enter, in a resumed session
	markStdout  = "stdout"  // the output that follows is of this stream, in print mode with JSON
	markStderr  = "stderr"
	markVerdict = "verdict" // then the event, if the screen could not tell it
)

func exitMark(code int) string { return markExit + " " + strconv.Itoa(code) }

// The modes of a run.
const (
	ModeAttended   = "attended"
	ModeUnattended = "unattended"
	ModePrint      = "print"
)

// Conditions are how a run was watched. A recording keeps them, so that it gives the same verdict later.
type Conditions struct {
	Harness    string   `json:"harness"`
	Bare       bool     `json:"bare,omitempty"`
	Mode       string   `json:"mode"`
	JSON       bool     `json:"json,omitempty"`
	Resumed    bool     `json:"resumed,omitempty"`
	Unscanned  bool     `json:"unscanned,omitempty"`
	ScreenOnly bool     `json:"screen_only,omitempty"`
	Patterns   []string `json:"patterns,omitempty"`
	Timing     Timing   `json:"timing_ns"`
}

func (r *Run) conditions() Conditions {
	c := Conditions{
		Harness: r.harness.Name, Bare: r.harness.Unknown, Mode: ModeUnattended, Resumed: r.call.Resumes && !r.call.HasPrompt,
		Unscanned: !r.harness.Scan, ScreenOnly: r.options.ScreenOnly, Patterns: r.options.Patterns, Timing: r.options.Timing,
	}
	if r.options.Attended {
		c.Mode, c.Timing.RetryLimit = ModeAttended, time.Duration(0) // the user decides how long to wait
	} else if r.call.Kind == harnesses.Print {
		c.Mode, c.JSON = ModePrint, r.call.JSON
	}
	return c
}

func (c Conditions) encode() json.RawMessage {
	encoded, _ := json.Marshal(c) // it holds nothing that fails to encode
	return encoded
}

func (c Conditions) watcher(harness harnesses.Harness, explain bool) *watch.Watcher {
	return watch.New(harness.Rules, watch.Options{
		Timing: c.Timing, Patterns: c.Patterns, ScreenOnly: c.ScreenOnly, RulesAtExitOnly: c.Unscanned && !c.Bare,
		PatternsOnly: c.Bare, Resumed: c.Resumed, Print: c.Mode == ModePrint, JSON: c.JSON, Explain: explain,
	})
}

// recordVerdict keeps a verdict that came from outside the harness's output.
func (r *Run) recordVerdict(verdict *Verdict) {
	if verdict.Outcome == Blocked || verdict.Outcome == Cancelled || verdict.Failure != nil && verdict.Failure.ours {
		encoded, _ := json.Marshal(verdict) // as above
		if r.attempts == 0 {
			r.options.Recorder.Begin(hiddenSize.Cols, hiddenSize.Rows, r.conditions().encode())
		}
		r.options.Recorder.Mark(markVerdict + " " + string(encoded))
	}
}
