package event

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/watch"
)

// VerdictBuilder sends a run's events to a sink, and keeps what the verdict depends on.
// A live run and a playback share it. It is not safe for concurrent use.
type VerdictBuilder struct {
	Describer Describer

	sink     Sink
	attempts int
	session  string
	failure  *Failure
}

// NewVerdictBuilder returns a builder for a run that has not started.
func NewVerdictBuilder(describer Describer, sink Sink) *VerdictBuilder {
	return &VerdictBuilder{Describer: describer, sink: sink}
}

// Attempts counts the starts of the harness.
func (b *VerdictBuilder) Attempts() int { return b.attempts }

// Unresolved returns the failure that nothing has cleared, if there is one.
func (b *VerdictBuilder) Unresolved() *Failure { return b.failure }

// Start says that the harness has started.
func (b *VerdictBuilder) Start(at time.Duration, mode string, pid int) {
	b.attempts++
	b.session = ""
	b.sink.Send(&Started{
		Header:     headerOf("started", at),
		Harness:    b.Describer.Harness.Name,
		Release:    b.Describer.Version,
		Mode:       mode,
		PID:        pid,
		Credential: b.Describer.Credential.Source,
	})
}

// Restart says that the run is about to be tried again, which clears its failure. It fills in next.
func (b *VerdictBuilder) Restart(at time.Duration, next Restarted) {
	next.Header = headerOf("restart", at)
	next.Attempt = b.attempts + 1
	next.Class = watch.None
	if b.failure != nil {
		next.Class = b.failure.Class
	}
	b.failure = nil
	if b.attempts > 0 || next.Harness != b.Describer.Harness.Name {
		b.sink.Send(&next)
	}
}

// Session says which conversation the harness is in.
func (b *VerdictBuilder) Session(at time.Duration, id string) {
	b.session = id
	b.sink.Send(&Session{Header: headerOf("session", at), Harness: b.Describer.Harness.Name, ID: id})
}

// Apply takes a finding of an attempt that began at offset.
func (b *VerdictBuilder) Apply(finding watch.Finding, offset time.Duration) {
	at := offset + finding.At
	switch {
	case finding.Failure != nil:
		b.Fail(at, b.Describer.Failure(*finding.Failure))
	case finding.Retry != nil:
		b.sink.Send(b.Describer.Retry(at, *finding.Retry))
	default:
		b.failure = nil
		b.sink.Send(&Recovered{Header: headerOf("recovered", at)})
	}
}

// Fail takes a failure that has been described.
func (b *VerdictBuilder) Fail(at time.Duration, failure *Failure) {
	failure.Header = headerOf("failure", at)
	b.failure = failure
	b.sink.Send(failure)
}

// End is how the last attempt ended, besides any unresolved failure.
type End struct {
	ExitCode     int         // the harness's own; zero if tackup stopped it
	State        watch.State // as tackup stopped it
	Cancellation Cancellation
	SkippedLines int
	Warnings     []string
}

// FailOnWarnings turns a run that succeeded with warnings into a failure.
func (b *VerdictBuilder) FailOnWarnings(at time.Duration, end End) {
	if len(end.Warnings) == 0 || b.failure != nil {
		return
	}
	const message = "Harness '%s' may have done nothing: %s."
	failure := b.Describer.Fault(Fault{
		Class:    watch.Other,
		Pattern:  "strict",
		Message:  fmt.Sprintf(message, b.Describer.Harness.Name, strings.Join(end.Warnings, ", and ")),
		Remedy:   harnesses.Remedy{Text: "Check the prompt and the tools that it may use, or run without --strict."},
		ExitCode: 1,
	})
	failure.Final = true
	b.Fail(at, failure)
}

// Verdict ranks an end against the unresolved failure, which beats any exit code. It sends nothing.
func (b *VerdictBuilder) Verdict(at time.Duration, end End) *Verdict {
	name := b.Describer.Harness.Name
	verdict := &Verdict{
		Header:       headerOf("verdict", at),
		Class:        watch.None,
		Attempts:     max(b.attempts, 1),
		SkippedLines: end.SkippedLines,
		Harness:      name,
		SessionID:    b.session,
		Warnings:     end.Warnings,
		Cancellation: end.Cancellation,
	}
	blocked := b.whyBlocked(end.State)
	switch {
	case end.Cancellation.Signal != 0:
		signal := end.Cancellation.Signal
		verdict.Outcome = Cancelled
		verdict.ExitCode = 128 + int(signal)
		verdict.Message = fmt.Sprintf("The run of harness '%s' was cancelled by %s.", name, signalName(signal))
	case b.failure != nil:
		policy := b.failure.Class.Policy()
		verdict.Outcome = Failed
		verdict.Class = b.failure.Class
		verdict.ExitCode = cmp.Or(b.failure.ExitCode, policy.ExitCode, end.ExitCode, 1)
		verdict.Retryable = policy.Retryable
		verdict.Failure = b.afterHarness(*b.failure)
		verdict.Message = b.failure.Full()
	case blocked != "":
		verdict.Outcome = Blocked
		verdict.ExitCode = watch.ExitConfig
		verdict.Message = fmt.Sprintf("Harness '%s' is blocked: %s", name, blocked)
	default:
		verdict.Outcome = Succeeded
		verdict.Message = fmt.Sprintf("Harness '%s' finished.", name)
	}
	return verdict
}

// afterHarness takes back the promise that a harness, which has now ended, will carry on by itself.
func (b *VerdictBuilder) afterHarness(failure Failure) *Failure {
	if failure.Continues {
		failure.Continues = false
		found := watch.Failure{Class: failure.Class, Resets: failure.Resets}
		failure.advise(b.Describer.Harness.Remedy(found, b.Describer.Credential))
	}
	return &failure
}

func (b *VerdictBuilder) whyBlocked(state watch.State) string {
	switch state.Ending {
	case watch.AtDialog:
		dialog := b.Describer.Brief(state.Dialog)
		return fmt.Sprintf("it waits at a dialog that nobody can answer: \"%s\". Nothing was approved.", dialog)
	case watch.NoPrompt:
		return "it is idle with no prompt. Pass one as an argument, or use its print mode."
	case watch.NoTurn:
		return "it is idle, and has not begun a turn on the input that it was given."
	default:
		return ""
	}
}
