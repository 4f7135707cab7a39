package history

import (
	"os"
	"testing"
	"time"

	"tackup/internal/event"
	"tackup/internal/redact"
	"tackup/watch"
)

const secret = "s3cr3t-9f8e7d6c5b4a" //nolint:gosec // it is made up

var (
	known = Record{Folder: "/home/me/project", Mode: "print", Session: Session{Harness: "claude"}}
	noon  = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
)

func started(harness string) *event.Started {
	return &event.Started{Harness: harness, Release: "1.2.3"}
}
func session(harness string) *event.Session {
	return &event.Session{Harness: harness, ID: harness + "-1"}
}
func succeeded() *event.Verdict { return &event.Verdict{Outcome: event.Succeeded, Class: watch.None} }

func failure(harness string, class watch.Class) *event.Failure {
	return &event.Failure{
		Harness:  harness,
		Class:    class,
		Evidence: watch.ByEvents,
		Label:    class.Policy().Label,
		Excerpt:  "The API says no",
		Remedy:   "Try later.",
	}
}

func limit(harness string, resets time.Time) *event.Failure {
	reached := failure(harness, watch.UsageLimit)
	reached.ResetsAt = resets
	return reached
}

func failed(class watch.Class) *event.Verdict {
	return &event.Verdict{Outcome: event.Failed, Class: class, ExitCode: class.Policy().ExitCode}
}

// record runs events through a recorder, and returns the run's id.
func record(store Store, known Record, events ...event.Event) string {
	recorder := NewRecorder(store, known, redact.New([]string{"ANTHROPIC_API_KEY=" + secret}))
	defer recorder.Close()
	sink := event.Stamp{RunID: event.NewRunID(), Next: recorder}
	for _, next := range events {
		sink.Send(next)
	}
	return sink.RunID
}

// followed returns the record of events that come a minute apart. Call it on virtual time.
func followed(known Record, events ...event.Event) *Record {
	sink := event.Stamp{RunID: event.NewRunID(), Next: event.SinkFunc(known.follow)}
	for _, next := range events {
		time.Sleep(time.Minute)
		sink.Send(next)
	}
	return &known
}

func read(tb testing.TB, store Store) Listing {
	tb.Helper()
	listing, err := store.Read()
	if err != nil {
		tb.Fatal(err)
	}
	return listing
}

func plant(tb testing.TB, store Store, number int, content string) {
	tb.Helper()
	if err := os.WriteFile(store.path(number), []byte(content), fileMode); err != nil {
		tb.Fatal(err)
	}
}

func lineOf(id string, outcome event.Outcome) string {
	return string(encode(Record{Version: formatVersion, ID: id, Started: noon, Outcome: outcome}))
}
