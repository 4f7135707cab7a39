package driver

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tackup/blocks"
	"tackup/internal/event"
	"tackup/internal/plain"
)

// maxTimeline is how many of the newest entries are kept.
const maxTimeline = 100

// TimelineEntry is one thing that has happened in a run.
type TimelineEntry struct {
	At   time.Duration // since the harness first started; zero before
	Text string
}

// Timeline is the sink that tells a run's events to a person. The zero value is ready, and safe for concurrent use.
type Timeline struct {
	mu      sync.Mutex
	entries []TimelineEntry
}

// Send implements event.Sink.
func (t *Timeline) Send(next event.Event) {
	entry := timelineEntry(next)
	if entry.Text == "" {
		return
	}
	entry.Text = plain.OneLine(entry.Text)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.entries = append(t.entries, entry)
	t.entries = t.entries[max(len(t.entries)-maxTimeline, 0):]
}

// Entries returns what has happened, oldest first. Later events do not change it, and it costs no copy.
func (t *Timeline) Entries() []TimelineEntry {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clip(t.entries)
}

// timelineEntry has no text for an event that is left out.
func timelineEntry(next event.Event) TimelineEntry {
	switch next := next.(type) {
	case *event.Block:
		if next.Status != blocks.Running {
			status := strings.ReplaceAll(string(next.Status), "_", " ")
			return TimelineEntry{At: next.Time(), Text: next.Name + ": " + status}
		}
	case *event.Started:
		return TimelineEntry{At: next.Time(), Text: withPart("started "+next.Harness, " ", next.Release)}
	case *event.Retrying:
		return TimelineEntry{At: next.Time(), Text: withPart("retrying", " · ", next.Describe())}
	case *event.Failure:
		return TimelineEntry{At: next.Time(), Text: next.Label}
	case *event.Recovered:
		return TimelineEntry{At: next.Time(), Text: "recovered"}
	case *event.Restarted:
		return TimelineEntry{At: next.Time(), Text: describeRestart(next)}
	}
	return TimelineEntry{}
}

func describeRestart(restart *event.Restarted) string {
	text := withPart(fmt.Sprint("going on to attempt ", restart.Attempt), " with ", restart.Harness)
	if restart.Resumes {
		return text + ", in the same session"
	}
	return text
}

func withPart(text, separator, part string) string {
	if part == "" {
		return text
	}
	return text + separator + part
}
