package history

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/segmentio/encoding/ascii"

	"tackup/internal/event"
	"tackup/internal/plain"
)

const (
	dayAndMinute = "2006-01-02 15:04"
	unknown      = "-"
)

// Columns name the cells of a Row.
var Columns = []string{"ID", "STARTED", "HARNESS", "TOOK", "RESULT", "FOLDER"}

// Describer puts records into words. A file may hold anything, so all text is made plain here.
type Describer struct {
	Now  time.Time // times are given in its zone
	Home string    // shown as ~
}

// Row is a run in brief.
func (d Describer) Row(r *Record) []string {
	return []string{
		cell(r.ID),
		r.Started.In(d.Now.Location()).Format(dayAndMinute),
		cell(r.Harness),
		d.took(r),
		cell(result(r)),
		cell(d.folder(r)),
	}
}

// Explain tells all that is known of a run, in pairs of a name and a text.
func (d Describer) Explain(r *Record) [][]string {
	var facts [][]string
	add := func(name string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				facts = append(facts, []string{name, cell(text)})
				name = ""
			}
		}
	}
	add("Run", r.ID)
	add("Result", append([]string{outcome(r)}, r.Warnings...)...)
	add("Started", r.Started.In(d.Now.Location()).Format(time.DateTime+" MST"))
	add("Took", d.took(r))
	add("Folder", d.folder(r))
	add("Mode", mode(r))
	for _, session := range r.Sessions() {
		add("Harness", strings.TrimSpace(session.Harness+" "+session.Release))
		add("Session", session.SessionID)
	}
	for _, failure := range r.Failures {
		add("Failure", d.failure(failure), quoted(failure.Excerpt), d.at("resets", failure.ResetsAt))
	}
	for _, session := range r.Sessions() {
		add("Recovered", d.at(session.Harness, session.Recovered))
	}
	add("Remedy", r.finalFailure().Remedy)
	return facts
}

func (d Describer) took(r *Record) string {
	end := r.Ended
	if r.Outcome == Running {
		end = d.Now
	}
	took := end.Sub(r.Started)
	switch {
	case took < 0:
		return unknown
	case took < time.Second:
		return "<1s"
	case took < time.Hour:
		return took.Round(time.Second).String()
	}
	return strings.TrimSuffix(took.Round(time.Minute).String(), "0s")
}

func (d Describer) folder(r *Record) string {
	rest, isAtHome := strings.CutPrefix(r.Folder, d.Home)
	if isAtHome && d.Home != "" && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return cmp.Or(r.Folder, unknown)
}

func (d Describer) failure(f Failure) string {
	text := f.Label
	if f.Step != "" {
		text += fmt.Sprintf(" (%s step)", f.Step)
	}
	text += " on " + f.Harness
	if f.Count > 1 {
		text += fmt.Sprintf(", %d times, last", f.Count)
	}
	return d.at(text, f.Time)
}

// at returns nothing if there is no time.
func (d Describer) at(what string, when time.Time) string {
	if when.IsZero() {
		return ""
	}
	return what + " " + clock(when, d.Now)
}

// clock gives the day only if it is not today.
func clock(when, now time.Time) string {
	when = when.In(now.Location())
	if when.Format(time.DateOnly) == now.Format(time.DateOnly) {
		return when.Format("at 15:04")
	}
	return when.Format("on 2006-01-02 at 15:04")
}

// finalFailure is zero unless the run failed.
func (r *Record) finalFailure() Failure {
	if r.Outcome != event.Failed || len(r.Failures) == 0 {
		return Failure{}
	}
	return r.Failures[len(r.Failures)-1]
}

func result(r *Record) string { return cmp.Or(r.finalFailure().Label, string(r.Outcome)) }

func outcome(r *Record) string {
	text := result(r)
	switch r.Outcome {
	case Killed:
		text += ": tackup ended without a verdict"
	case event.Blocked:
		text += " at a dialog, or idle before its first turn"
	}
	if r.ExitCode != nil {
		text += fmt.Sprintf(" (exit code %d)", *r.ExitCode)
	}
	if r.Attempts > 1 {
		text += fmt.Sprintf(", after %d attempts", r.Attempts)
	}
	return text
}

func mode(r *Record) string {
	if r.Isolated {
		return r.Mode + ", isolated"
	}
	return r.Mode
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return `"` + text + `"`
}

// cell keeps text in its row and its column.
func cell(text string) string {
	if ascii.ValidPrintString(text) {
		return text
	}
	text = plain.Text(text)
	if strings.ContainsAny(text, "\t\n") {
		return plain.OneLine(text)
	}
	return text
}
