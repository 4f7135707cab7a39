package history

import (
	"time"

	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/watch"
)

// Limit is a refusal that has not yet reset.
type Limit struct {
	Class    watch.Class `json:"class"`
	ResetsAt time.Time   `json:"resets_at"`
	RunID    string      `json:"run_id"`
}

// Limit returns the last limit that a harness has met, unless it has reset or the harness has worked since.
func (l Listing) Limit(harness string, now time.Time) *Limit {
	var limit *Limit
	var met, worked time.Time
	for _, record := range l.Records {
		if record.Bare {
			continue
		}
		worked = later(worked, record.lastWorked(harness))
		for _, failure := range record.Failures {
			if failure.Harness == harness && !failure.ResetsAt.IsZero() && failure.Time.After(met) {
				met = failure.Time
				limit = &Limit{Class: failure.Class, ResetsAt: failure.ResetsAt, RunID: record.ID}
			}
		}
	}
	if limit == nil || !limit.ResetsAt.After(now) || worked.After(met) {
		return nil
	}
	return limit
}

// lastWorked is the latest time at which the run shows that the API answered a harness.
func (r *Record) lastWorked(harness string) time.Time {
	for _, session := range r.Earlier {
		if session.Harness == harness {
			return session.Recovered
		}
	}
	switch {
	case r.Harness != harness:
		return time.Time{}
	case r.Outcome != event.Succeeded, len(r.Warnings) > 0:
		return r.Recovered
	case r.Mode == string(monitor.Attended) && len(r.Failures) == 0: // it may have sat idle long before it was closed
		return r.Started
	}
	return r.Ended
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Describe gives the limit in a few words, in the zone of now.
func (l *Limit) Describe(now time.Time) string {
	return l.Class.Policy().Label + ", resets " + clock(l.ResetsAt, now)
}
