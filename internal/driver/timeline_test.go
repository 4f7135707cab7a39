package driver

import (
	"slices"
	"testing"
	"time"

	"tackup/blocks"
	"tackup/internal/event"
)

func TestTheTimelineTellsWhatHappened(t *testing.T) {
	var timeline Timeline
	for _, next := range []event.Event{
		&event.Block{Name: "npm ci", Status: blocks.Running},
		&event.Block{Name: "npm ci &&\nnpm test", Status: blocks.TimedOut},
		&event.Started{Harness: "codex", Release: "0.1.2"},
		&event.Notice{Text: "a remark"},
		&event.Retrying{Header: event.Header{At: 1}, Attempt: 1, Cause: "529"},
		&event.Failure{Header: event.Header{At: 2}, Label: "API overloaded"},
		&event.Restarted{Header: event.Header{At: 3}, Attempt: 2, Harness: "spare", Resumes: true},
		&event.Recovered{Header: event.Header{At: 4}},
	} {
		timeline.Send(next)
	}
	wanted := []TimelineEntry{
		{Text: "npm ci && npm test: timed out"},
		{Text: "started codex 0.1.2"},
		{At: time.Second, Text: "retrying · attempt 1 · 529"},
		{At: 2 * time.Second, Text: "API overloaded"},
		{At: 3 * time.Second, Text: "going on to attempt 2 with spare, in the same session"},
		{At: 4 * time.Second, Text: "recovered"},
	}
	early := timeline.Entries()
	for range 2 * maxTimeline {
		timeline.Send(&event.Recovered{})
	}
	if !slices.Equal(early, wanted) {
		t.Errorf("the entries are %v", early)
	}
	if kept := len(timeline.Entries()); kept != maxTimeline {
		t.Errorf("%d entries are kept", kept)
	}
}
