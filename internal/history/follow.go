package history

import (
	"cmp"
	"slices"

	"tackup/internal/event"
	"tackup/watch"
)

const maxFailures = 10

// follow brings the record up to date with an event.
func (r *Record) follow(next event.Event) {
	switch next := next.(type) {
	case *event.Block:
		r.begin(next.Header)
	case *event.Started:
		r.begin(next.Header)
		r.start(next)
	case *event.Session:
		r.begin(next.Header)
		r.nameSession(next)
	case *event.Failure:
		r.begin(next.Header)
		r.fail(next)
	case *event.Recovered:
		r.Recovered = next.Clock
	case *event.Verdict:
		r.begin(next.Header)
		r.end(next)
	}
}

func (r *Record) begin(first event.Header) {
	if r.ID == "" {
		r.ID = first.RunID
		r.Started = first.Clock
	}
}

func (r *Record) start(started *event.Started) {
	r.Attempts++
	r.switchTo(started.Harness)
	r.Release = started.Release
}

func (r *Record) nameSession(session *event.Session) {
	r.switchTo(session.Harness)
	r.SessionID = session.ID
}

// switchTo makes a harness the one that ran last.
func (r *Record) switchTo(harness string) {
	if harness == r.Harness {
		return
	}
	sessions := r.Sessions()
	r.Session = Session{Harness: harness}
	if i := slices.IndexFunc(sessions, func(s Session) bool { return s.Harness == harness }); i >= 0 {
		r.Session = sessions[i]
		sessions = slices.Delete(sessions, i, i+1)
	}
	r.Earlier = sessions
}

func (r *Record) fail(failure *event.Failure) {
	latest := Failure{
		Time:     failure.Clock,
		Harness:  cmp.Or(failure.Harness, r.Harness),
		Class:    failure.Class,
		Count:    1,
		Label:    failure.Label,
		Step:     failure.Step,
		Excerpt:  safeExcerpt(failure),
		Remedy:   failure.Remedy,
		ResetsAt: failure.ResetsAt.UTC(),
	}
	isSame := func(f Failure) bool { return f.Harness == latest.Harness && f.Class == latest.Class }
	if i := slices.IndexFunc(r.Failures, isSame); i >= 0 {
		latest.Count += r.Failures[i].Count
		r.Failures = slices.Delete(r.Failures, i, i+1)
	}
	r.Failures = append(r.Failures, latest)
	r.Failures = r.Failures[max(len(r.Failures)-maxFailures, 0):]
}

// safeExcerpt keeps only what the harness itself has marked as an error of the API. Text from the screen or from
// the end of the output may be the agent's answer, so of that it keeps the words that gave the class.
func safeExcerpt(failure *event.Failure) string {
	isOfTheAPI := failure.Class != watch.Other && slices.Contains(watch.TextClasses(), failure.Class)
	switch {
	case !isOfTheAPI, failure.OffScreen:
		return ""
	case failure.Evidence == watch.ByStatus, failure.Evidence == watch.ByEvents:
		return failure.Excerpt
	}
	return failure.Pattern
}

// end leaves out the verdict's message, which may quote a dialog, a command or the agent.
func (r *Record) end(verdict *event.Verdict) {
	r.Ended = verdict.Clock
	r.Outcome = verdict.Outcome
	r.Class = verdict.Class
	r.ExitCode = new(verdict.ExitCode)
	r.Warnings = verdict.Warnings
	if verdict.Failure != nil && len(r.Failures) > 0 {
		r.Failures[len(r.Failures)-1].Remedy = verdict.Failure.Remedy // it no longer promises that the harness goes on
	}
}
