package driver

import (
	"cmp"
	"fmt"
	"syscall"
	"time"

	"tackup/harnesses"
	"tackup/internal/redact"
	"tackup/watch"
)

// account turns the watcher's findings into masked events and a verdict. A live run and a playback share it.
type account struct {
	harness    harnesses.Harness
	masker     redact.Masker
	credential harnesses.Credential
	emit       func(Event)

	attempts int
	failure  *Failure // the one that stands
	skipped  int
}

// safe makes a harness's or a user's text fit to leave.
func (a *account) safe(text string) string { return a.masker.Mask(Plain(text)) }

// digest takes findings whose times count from offset. It returns the new failure among them, if one still stands.
func (a *account) digest(findings []watch.Finding, offset time.Duration) (fresh *watch.Failure) {
	for _, finding := range findings {
		switch at := offset + finding.At; {
		case finding.Failure != nil:
			fresh = finding.Failure
			a.fail(at, a.describe(*fresh))
		case finding.Retry != nil:
			retry := finding.Retry
			a.emit(&Retrying{
				Header: headerOf("retrying", at), Cause: excerptOf(a.safe(retry.Cause), ""), Attempt: retry.Attempt, MaxAttempts: retry.Max,
			})
		default:
			a.failure, fresh = nil, nil
			a.emit(&Recovered{Header: headerOf("recovered", at)})
		}
	}
	return fresh
}

func (a *account) describe(found watch.Failure) *Failure {
	pattern := oneLine(a.safe(found.Pattern))
	excerpt := excerptOf(a.safe(found.Text), pattern)
	found.Resets = excerptOf(a.safe(found.Resets), "")
	failure := &Failure{
		Class: found.Class, Evidence: found.Evidence, Pattern: pattern, Excerpt: excerpt, Resets: found.Resets,
		continues: found.Continues, Label: found.Class.Policy().Label, Message: failureMessage(a.harness.Name, found, pattern, excerpt),
	}
	failure.advise(a.harness.Remedy(found, a.credential))
	return failure
}

func (f *Failure) advise(remedy harnesses.Remedy) {
	f.Remedy, f.login, f.Unset = Plain(remedy.Text), remedy.Login, remedy.Unset
}

func (a *account) fail(at time.Duration, failure *Failure) {
	failure.Header, a.failure = headerOf("failure", at), failure
	a.emit(failure)
}

func (a *account) standingClass() Class {
	if a.failure == nil {
		return watch.None
	}
	return a.failure.Class
}

// ending is how one attempt ended, besides any failure that stands.
type ending struct {
	exitCode int            // the harness's own; zero if tackup stopped it
	blocked  string         // why an unattended run cannot go on
	signal   syscall.Signal // set if the run was cancelled
}

// verdict ranks an ending against the failure that stands, which beats any exit code.
func (a *account) verdict(at time.Duration, end ending) *Verdict {
	v := &Verdict{Header: headerOf("verdict", at), Class: watch.None, Attempts: max(a.attempts, 1), SkippedLines: a.skipped}
	switch name := a.harness.Name; {
	case end.signal != 0:
		v.Outcome, v.ExitCode = Cancelled, 128+int(end.signal)
		v.Message = fmt.Sprintf("The run of harness '%s' was cancelled by %s.", name, signalName(int(end.signal)))
	case a.failure != nil:
		policy := a.failure.Class.Policy()
		v.Outcome, v.Class, v.Message, v.Retryable, v.Failure = Failed, a.failure.Class, a.failure.Full(), policy.Retryable, a.failure
		v.ExitCode = cmp.Or(a.failure.exit, policy.ExitCode, end.exitCode, 1)
	case end.blocked != "":
		v.Outcome, v.ExitCode = Blocked, watch.ExitConfig
		v.Message = fmt.Sprintf("Harness '%s' is blocked: %s", name, end.blocked)
	default:
		v.Outcome, v.Message = Succeeded, fmt.Sprintf("Harness '%s' finished.", name)
	}
	return v
}
