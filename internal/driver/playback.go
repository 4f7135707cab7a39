package driver

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/watch"
)

// Step is one thing that happened in a recording. One of its fields besides At is set.
type Step struct {
	At     time.Duration
	Output string
	Size   term.Size
	Mark   string
}

// ExitStep is the step for a harness's exit.
func ExitStep(at time.Duration, code int) Step {
	return Step{At: at, Mark: exitMark(code)}
}

// Source says what a playback plays.
type Source struct {
	Harness    harnesses.Harness
	Conditions Conditions
	Size       term.Size
	Env        harnesses.Env // for masking
	Explain    bool
	Event      func(Event)
}

// Playback runs the live rules over a recording or a log, on a virtual clock.
type Playback struct {
	account
	*observer
	source   Source
	now      time.Duration
	began    time.Duration // when this attempt did
	end      ending
	over     bool // this attempt has exited or been stopped
	stream   watch.Source
	recorded *Verdict
	notes    []watch.Note
}

// NewPlayback returns a playback at time zero.
func NewPlayback(source Source) *Playback {
	p := &Playback{source: source}
	p.account = account{harness: source.Harness, masker: redact.New(source.Env), emit: source.Event}
	p.beginAttempt()
	return p
}

func (p *Playback) beginAttempt() {
	p.observer = newObserver(p.source.Size, term.Hooks{}, p.source.Conditions.watcher(p.harness, p.source.Explain))
	p.began, p.end, p.over, p.failure = p.now, ending{}, false, nil
	p.stream = watch.Mixed
	p.attempts++
	p.emit(&Started{Header: headerOf("started", p.now), Harness: p.harness.Name, Mode: p.source.Conditions.Mode})
}

// AdvanceTo lets time pass on a still screen.
func (p *Playback) AdvanceTo(at time.Duration) {
	if p.now = max(p.now, at); !p.over {
		p.catchUp(p.now-p.began, func(due time.Duration) time.Duration { return due })
		p.digest(p.watcher.Findings(), p.began)
	}
}

// Play takes the next step.
func (p *Playback) Play(step Step) {
	p.AdvanceTo(step.At)
	switch {
	case step.Mark != "":
		p.mark(step.Mark)
	case step.Size != term.Size{}:
		p.source.Size = step.Size
		p.terminal.Resize(step.Size)
	default:
		_, _ = p.Write([]byte(step.Output))
	}
	p.digest(p.watcher.Findings(), p.began)
}

// Write takes output at the present time. What follows a stop is the harness's farewell, and is left out.
func (p *Playback) Write(output []byte) (int, error) {
	switch now := p.now - p.began; {
	case p.over:
	case p.source.Conditions.Mode == ModePrint:
		p.watcher.Output(now, p.stream, output)
	default:
		_, _ = p.terminal.Write(output)
		p.takeReports(now)
		p.watcher.Changed(now)
	}
	return len(output), nil
}

func (p *Playback) mark(label string) {
	word, rest := label, ""
	if at := strings.IndexAny(label, " :="); at >= 0 {
		word, rest = label[:at], strings.TrimLeft(label[at:], " :=")
	}
	code, notNumber := strconv.Atoi(rest)
	switch {
	case word == markRestart:
		p.emit(&Restarted{Header: headerOf("restart", p.now), Attempt: p.attempts + 1, Class: p.standingClass()})
		p.notes = append(p.notes, p.watcher.Notes()...)
		p.beginAttempt()
	case word == markVerdict:
		p.takeVerdict(rest)
	case p.over:
	case word == markStdout:
		p.stream = watch.Stdout
	case word == markStderr:
		p.stream = watch.Stderr
	case word == markSubmit:
		p.watcher.Submitted(p.screen())
	case word == markStop:
		p.exit(p.now-p.began, watch.Exit{Stopped: true})
		p.over = true
	case word == markExit && notNumber == nil:
		p.exit(p.now-p.began, watch.Exit{Code: code})
		p.end.exitCode, p.over = code, true
	}
}

// takeVerdict reads a verdict that the screen cannot tell, such as a failed check.
func (p *Playback) takeVerdict(text string) {
	v := new(Verdict)
	if json.Unmarshal([]byte(text), v) != nil || v.Outcome == Succeeded || v.Outcome == "" {
		return
	}
	v.Outcome, v.Class, v.Message = Outcome(Plain(string(v.Outcome))), Class(Plain(string(v.Class))), p.safe(v.Message)
	if p.recorded = v; v.Outcome == Failed {
		v.Failure = p.describe(watch.Failure{Class: v.Class, Evidence: watch.ByExit})
		v.Failure.Message, v.Failure.Detail, _ = strings.Cut(v.Message, "\n\n")
	}
}

// Reject records that the input cannot be judged, so that it does not read as a success.
func (p *Playback) Reject(why string) {
	p.over = true
	p.fail(p.now, &Failure{
		Class: watch.Other, Evidence: watch.ByExit, Pattern: "unreadable", Excerpt: why, Label: "unreadable",
		Message: "No verdict can be given: " + why + ".", Remedy: "Give an asciicast v2 recording, a harness's JSON lines, or its text.",
	})
}

// Finish returns the verdict. With no exit, the last frame stays for as long as the rules could still act on it.
// skipped counts the lines of a recording that could not be read.
func (p *Playback) Finish(skipped int) *Verdict {
	last := p.now
	if !p.over && p.source.Conditions.Mode == ModePrint {
		p.Play(ExitStep(p.now, 0))
	}
	timing := p.source.Conditions.Timing
	p.AdvanceTo(max(p.now, p.began+timing.Window) + timing.StallBudget + timing.StallPoll)
	p.watcher.ExplainScreen(p.screen())
	_, malformed := p.watcher.Counts()
	p.skipped = skipped + malformed
	verdict := p.verdict(last, p.end)
	if p.failure != nil {
		verdict.At = max(verdict.At, p.failure.At)
	}
	if p.recorded != nil {
		p.recorded.Header, verdict = verdict.Header, p.recorded
	}
	p.emit(verdict)
	return verdict
}

// Notes returns, masked and cut, what counted and what was set aside. It needs Source.Explain.
func (p *Playback) Notes() []watch.Note {
	var notes []watch.Note
	for _, note := range append(p.notes, p.watcher.Notes()...) {
		note.Text = excerptOf(p.safe(note.Text), "")
		notes = append(notes, note)
	}
	return notes
}
