// Package replay writes recordings, and judges recordings and logs through the same monitor as a
// live run, on a virtual clock.
package replay

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/cast"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/watch"
)

// Source says what a playback plays.
type Source struct {
	Harness    harnesses.Harness
	Conditions monitor.Conditions
	Size       term.Size
	Masker     redact.Masker
	Explain    bool
	Strict     bool
	Events     event.Sink
	// Find, if set, returns the harness that a recording falls back to.
	Find func(name string) (harnesses.Harness, error)
	// Began is when the run began, from which reset times are counted.
	Began time.Time
}

// Playback runs the live rules over a recording or a log.
type Playback struct {
	source   Source
	builder  *event.VerdictBuilder
	now      time.Duration
	attempt  playedAttempt
	recorded *event.Verdict // if the recording holds one
	notes    []watch.Note   // of earlier attempts
}

// playedAttempt is the part of a recording since the harness last started.
type playedAttempt struct {
	monitor    *monitor.Monitor
	began      time.Duration
	stream     watch.Source
	outputOpen bool
	end        event.End
}

// NewPlayback returns a playback at time zero.
func NewPlayback(source Source) *Playback {
	p := &Playback{source: source}
	now := func() time.Time { return source.Began.Add(p.now) }
	describer := event.Describer{Harness: source.Harness, Masker: source.Masker, Now: now}
	p.builder = event.NewVerdictBuilder(describer, source.Events)
	p.beginAttempt()
	return p
}

func (p *Playback) beginAttempt() {
	config := monitor.Config{
		Rules:      p.source.Harness.Rules,
		Conditions: p.source.Conditions,
		Size:       p.source.Size,
		Explain:    p.source.Explain,
	}
	p.attempt = playedAttempt{monitor: monitor.New(config), began: p.now, stream: watch.Mixed}
	p.builder.Start(p.now, string(p.source.Conditions.Mode), 0)
}

// AdvanceTo lets time pass on a still screen.
func (p *Playback) AdvanceTo(at time.Duration) {
	p.now = max(p.now, at)
	p.attempt.monitor.AdvanceTo(p.now - p.attempt.began)
	p.takeFindings()
}

func (p *Playback) takeFindings() {
	for _, finding := range p.attempt.monitor.TakeFindings() {
		p.builder.Apply(finding, p.attempt.began)
	}
}

// apply leaves out what follows a stop, which is the harness's farewell.
func (p *Playback) apply(step monitor.Step) {
	if p.attempt.monitor.Exited() {
		return
	}
	step.At = p.now - p.attempt.began
	p.attempt.monitor.Apply(step)
	p.takeFindings()
}

// Play takes a recording's next event.
func (p *Playback) Play(next cast.Event) {
	p.AdvanceTo(next.At)
	switch next.Code {
	case cast.Output:
		_, _ = p.Write([]byte(next.Data))
	case cast.Marker:
		p.mark(next.Data)
	case cast.Exit:
		p.mark(markExit + " " + next.Data)
	case cast.Resize:
		if cols, rows, ok := next.Size(); ok {
			p.source.Size = term.Size{Cols: cols, Rows: rows}
			p.apply(monitor.Step{Kind: monitor.Resize, Size: p.source.Size})
		}
	case cast.Input:
	}
}

// Write takes output at the present time.
func (p *Playback) Write(output []byte) (int, error) {
	p.apply(monitor.Step{Kind: monitor.Output, Source: p.attempt.stream, Data: output})
	return len(output), nil
}

// Exit says that the harness exited at the present time, unless it has ended before.
func (p *Playback) Exit(code int) {
	if !p.attempt.monitor.Exited() {
		p.attempt.end.ExitCode = code
		p.apply(monitor.Step{Kind: monitor.Exit, Exit: watch.Exit{Code: code, OutputOpen: p.attempt.outputOpen}})
		if !p.attempt.outputOpen {
			p.attempt.end.Warnings = p.attempt.monitor.Watcher().Warnings()
		}
	}
}

func (p *Playback) mark(label string) {
	word, rest := label, ""
	if at := strings.IndexAny(label, " :="); at >= 0 {
		word = label[:at]
		rest = strings.TrimLeft(label[at:], " :=")
	}
	switch word {
	case markRestart:
		p.restart(rest)
	case markVerdict:
		p.takeVerdict(rest)
	case markStdout:
		p.attempt.stream = watch.Stdout
	case markStderr:
		p.attempt.stream = watch.Stderr
	case markHeld:
		p.attempt.outputOpen = true
	case markSubmit:
		p.apply(monitor.Step{Kind: monitor.Submit})
	case markReport:
		p.apply(monitor.Step{Kind: monitor.Report, Data: []byte(rest)})
	case markAlive:
		p.apply(monitor.Step{Kind: monitor.Alive})
	case markStop:
		p.apply(monitor.Step{Kind: monitor.Exit, Exit: watch.Exit{Stopped: true}})
	case markExit:
		if code, err := strconv.Atoi(rest); err == nil {
			p.Exit(code)
		}
	}
}

// restart takes from the new attempt's conditions what can differ from the first's.
func (p *Playback) restart(encoded string) {
	var next monitor.Conditions
	if json.Unmarshal([]byte(encoded), &next) == nil {
		p.source.Conditions.Resumed = next.Resumed
		p.source.Conditions.Continued = next.Continued
		p.source.Conditions.FreshPrompt = next.FreshPrompt
		p.source.Conditions.NoPrompt = next.NoPrompt
		p.switchTo(next)
	}
	p.notes = append(p.notes, p.attempt.monitor.Watcher().Notes()...)
	p.builder.Restart(p.now, event.Restarted{})
	p.beginAttempt()
}

// switchTo keeps the present rules for a harness that is no longer in the settings.
func (p *Playback) switchTo(next monitor.Conditions) {
	if p.source.Find == nil || next.Harness == p.source.Conditions.Harness {
		return
	}
	if harness, err := p.source.Find(next.Harness); err == nil {
		p.source.Harness = harness
		p.source.Conditions.Harness = next.Harness
		p.source.Conditions.Unscanned = next.Unscanned
		p.builder.Describer.Harness = harness
	}
}

// takeVerdict reads a verdict that the screen cannot tell, such as a failed check.
func (p *Playback) takeVerdict(encoded string) {
	verdict := new(event.Verdict)
	err := json.Unmarshal([]byte(encoded), verdict)
	if err != nil || verdict.Outcome == "" {
		return
	}
	describer := p.builder.Describer
	for i, warning := range verdict.Warnings {
		verdict.Warnings[i] = describer.Brief(warning)
	}
	if verdict.Outcome == event.Succeeded { // which is for the rules to find again
		p.attempt.end.Warnings = verdict.Warnings
		return
	}
	verdict.Outcome = event.Outcome(plain.Text(string(verdict.Outcome)))
	verdict.Class = watch.Class(plain.Text(string(verdict.Class)))
	verdict.Message = describer.Safe(verdict.Message)
	if verdict.Outcome == event.Failed {
		verdict.Failure = describer.Failure(watch.Failure{Class: verdict.Class, Evidence: watch.ByExit})
		found := p.builder.Unresolved()
		if found != nil && found.Class == verdict.Class {
			verdict.Failure.Remedy = found.Remedy
		}
		verdict.Failure.Message, verdict.Failure.Detail, _ = strings.Cut(verdict.Message, "\n\n")
	}
	p.recorded = verdict
}

// Reject records that the input cannot be judged, so that it does not read as a success.
func (p *Playback) Reject(why string) {
	p.apply(monitor.Step{Kind: monitor.Exit, Exit: watch.Exit{Stopped: true}})
	p.builder.Fail(p.now, &event.Failure{
		Class:    watch.Other,
		Evidence: watch.ByExit,
		Pattern:  "unreadable",
		Excerpt:  why,
		Label:    "unreadable",
		Message:  "No verdict can be given: " + why + ".",
		Remedy:   "Give an asciicast recording, a harness's JSON or its text, or tackup's events.",
	})
}

// Finish returns the verdict. With no exit, the last frame stays for as long as the rules could still act on it.
// skipped counts the lines of a recording that could not be read.
func (p *Playback) Finish(skipped int) *event.Verdict {
	last := p.now
	m := p.attempt.monitor
	if p.source.Conditions.Mode == monitor.Print {
		p.Exit(0)
	}
	timing := p.source.Conditions.Timing
	p.AdvanceTo(max(p.now, p.attempt.began+timing.Window) + timing.StallBudget + timing.StallPoll)
	m.Watcher().ExplainScreen(m.Screen())
	end := p.attempt.end
	end.SkippedLines = skipped + m.Watcher().Malformed()
	if !m.Exited() {
		end.State = m.Watcher().State()
	}
	if failure := p.builder.Unresolved(); failure != nil {
		last = max(last, failure.Time())
	}
	if p.source.Strict {
		p.builder.FailOnWarnings(last, end)
	}
	verdict := p.builder.Verdict(last, end)
	if p.recorded != nil {
		p.recorded.Header = verdict.Header
		verdict = p.recorded
	}
	p.source.Events.Send(verdict)
	return verdict
}

// Notes returns, masked and cut, what counted and what was set aside. It needs Source.Explain.
func (p *Playback) Notes() []watch.Note {
	var notes []watch.Note
	for _, note := range append(p.notes, p.attempt.monitor.Watcher().Notes()...) {
		note.Text = plain.Excerpt(p.source.Masker.MaskParagraph(plain.Text(note.Text)), "")
		notes = append(notes, note)
	}
	return notes
}
