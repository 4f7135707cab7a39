package history

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/event"
	"tackup/internal/redact"
	"tackup/watch"
)

func TestARunThatFallsBackKeepsEachHarnessAndCountsItsFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := followed(known,
			started("claude"), session("claude"), failure("claude", watch.Overloaded),
			started("claude"), failure("claude", watch.Overloaded),
			started("codex"), session("codex"), limit("codex", time.Now().Add(30*time.Hour)),
			started("claude"), failure("claude", watch.Network), &event.Recovered{},
			failure("claude", watch.Billing), failed(watch.Billing),
		)
		run.ID = "abc"
		var got strings.Builder
		for _, fact := range (Describer{Now: time.Now().UTC(), Home: "/home/me"}).Explain(run) {
			got.WriteString(strings.Join(fact, "|") + "\n")
		}
		const want = `Run|abc
Result|out of credit (exit code 69), after 4 attempts
Started|2000-01-01 00:01:00 UTC
Took|12m0s
Folder|~/project
Mode|print
Harness|codex 1.2.3
Session|codex-1
Harness|claude 1.2.3
Session|claude-1
Failure|API overloaded on claude, 2 times, last at 00:05
|"The API says no"
Failure|usage limit reached on codex at 00:08
|"The API says no"
|resets on 2000-01-02 at 06:00
Failure|API unreachable on claude at 00:10
|"The API says no"
Failure|out of credit on claude at 00:12
|"The API says no"
Recovered|claude at 00:11
Remedy|Try later.
`
		if got.String() != want {
			t.Errorf("got\n%s", &got)
		}
	})
}

func TestARecordHasNothingThatTheUserOrTheAgentWrote(t *testing.T) {
	const private = "PRIVATE"
	events := []event.Event{
		&event.Block{Step: event.SetupStep, Name: private},
		started("claude"),
		&event.Retrying{Cause: private},
		&event.Notice{Text: private},
	}
	for class, evidence := range map[watch.Class]watch.Evidence{
		watch.Other:          watch.ByEvents,
		watch.ToolPermission: watch.ByEvents,
		watch.Setup:          watch.ByExit,
		watch.Auth:           watch.ByScreen,
		watch.Billing:        watch.ByExit,
		watch.Network:        watch.ByTitle,
	} {
		events = append(events, &event.Failure{
			Class: class, Evidence: evidence, Excerpt: private, Message: private, Detail: private, Remedy: secret,
		})
	}
	events = append(events, &event.Verdict{Outcome: event.Blocked, Message: private})
	store := Store(t.TempDir())
	record(store, Record{Folder: "/drive/me@example.com", Session: Session{Harness: secret}}, events[0])
	record(store, known, events...)

	content, _ := os.ReadFile(store.path(1))
	if strings.Contains(string(content), private) || strings.Contains(string(content), secret) {
		t.Errorf("the file holds\n%s", content)
	}
	if !strings.Contains(string(content), `"folder":"/drive/me@example.com"`) {
		t.Errorf("the folder is not as it should be in\n%s", content)
	}
}

func TestARecordStaysSmall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var events []event.Event
		for range 100 {
			for _, class := range watch.TextClasses() {
				events = append(events, started("a"), failure("a", class), started("b"), failure("b", class))
			}
		}
		if line := encode(*followed(known, events...)); len(line) > 3000 {
			t.Errorf("the record has %d bytes", len(line))
		}
	})
}

func TestARunWithNoVerdictWasKilledAndKeepsItsSession(t *testing.T) {
	store := Store(t.TempDir())
	record(store, known, started("claude"), session("claude"))
	run := read(t, store).Records[0]
	resumed, err := run.SessionToResume()
	if run.Outcome != Killed || err != nil || resumed.SessionID != "claude-1" {
		t.Errorf("%v: %+v", err, run)
	}
}

func TestAFolderThatCannotBeMadeIsReportedOnlyToAReader(t *testing.T) {
	store := Store(filepath.Join(os.DevNull, "history"))
	record(store, known, started("claude"), succeeded())
	if _, err := store.Read(); err == nil || !strings.Contains(err.Error(), string(store)) {
		t.Errorf("the error is %v", err)
	}
}

// hungDisk takes no line until it is closed.
type hungDisk chan struct{}

func (hungDisk) markRunning(string) func() { return func() {} }

func (d hungDisk) append([]byte) error {
	<-d
	return nil
}

func TestADiskThatHangsHoldsUpOnlyTheEndAndOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := make(hungDisk)
		defer close(disk)
		recorder := newRecorder(disk, known, redact.Masker{})
		began := time.Now()
		for range 100 {
			event.Stamp{RunID: "abc", Next: recorder}.Send(started("claude"))
			synctest.Wait()
		}
		sending := time.Since(began)
		recorder.Close()
		if sending != 0 || time.Since(began) != patience {
			t.Errorf("sending took %s, and all of it %s", sending, time.Since(began))
		}
	})
}
