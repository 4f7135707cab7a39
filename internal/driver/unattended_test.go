package driver

import (
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/watch"
)

func (tr *trial) finalFailures() (finals []bool) {
	for _, next := range tr.events {
		if failure, ok := next.(*event.Failure); ok {
			finals = append(finals, failure.Final)
		}
	}
	return finals
}

func TestRetriesWaitLongerEachTimeAndRepeatNoCheck(t *testing.T) {
	try(t, inMode(monitor.Print, 6), func(tr *trial) {
		for n, seconds := range []time.Duration{5, 10, 20, 40, 60, 60} {
			tr.pane(n + 1).fail(failureOf(watch.Overloaded))
			tr.pane(n + 1).exit(1)
			tr.wait(seconds*time.Second + time.Second - time.Millisecond)
			tr.pane(n + 1)
			tr.wait(time.Millisecond)
		}
		tr.pane(7).fail(failureOf(watch.Overloaded))
		tr.pane(7).exit(1)
		tr.wantEnd(event.Failed, 75, strings.Repeat("Started Failure Restarted ", 6)+"Started Failure Verdict")
		finals := tr.finalFailures()
		if finals[5] || !finals[6] || tr.steps.checks != 1 {
			t.Errorf("the failures were final as %v, after %d checks", finals, tr.steps.checks)
		}
	})
}

func TestWhatIsNeverRetried(t *testing.T) {
	steered := func(o *Options) {
		inMode(monitor.Print, 3)(o)
		o.Connection.Steered = true
	}
	for _, test := range []struct {
		change func(*Options)
		class  watch.Class
		code   int
		final  bool
	}{
		{inMode(monitor.Print, 0), watch.Overloaded, 75, true},
		{inMode(monitor.Print, 3), watch.Billing, 69, true},
		{inMode(monitor.Print, 3), watch.Other, 4, false},
		{steered, watch.Overloaded, 75, false},
	} {
		try(t, test.change, func(tr *trial) {
			tr.pane(1).fail(failureOf(test.class))
			tr.pane(1).exit(4)
			tr.wantEnd(event.Failed, test.code, "Started Failure Verdict")
			if tr.finalFailures()[0] != test.final {
				t.Errorf("%s: final is not %v", test.class, test.final)
			}
		})
	}
}

func TestASignalCancelsAtEveryStage(t *testing.T) {
	for wait, events := range map[time.Duration]string{
		0:               "Verdict",
		2 * time.Second: "Started Verdict",
		4 * time.Second: "Started Failure Restarted Verdict",
	} {
		synctest.Test(t, func(t *testing.T) {
			tr := newTrial(t, inMode(monitor.Unattended, 1))
			tr.wait(wait)
			if wait == 4*time.Second {
				tr.pane(1).fail(failureOf(watch.Network))
				tr.pane(1).exit(1)
			}
			tr.signals <- syscall.SIGTERM
			tr.wantEnd(event.Cancelled, 143, events)
		})
	}
}

func TestABlockedRunSaysWhy(t *testing.T) {
	for ending, says := range map[watch.Ending]string{
		watch.AtDialog: `"Run it?"`,
		watch.NoPrompt: "no prompt",
		watch.NoTurn:   "has not begun a turn",
	} {
		try(t, inMode(monitor.Unattended, 1), func(tr *trial) {
			tr.pane(1).finish(attempt.Result{End: event.End{State: watch.State{Ending: ending, Dialog: "Run it?"}}})
			message := tr.wantEnd(event.Blocked, 78, "Started Verdict").Message
			if !strings.Contains(message, says) {
				t.Error(message)
			}
		})
	}
}

func TestARunSaysWhyItLasts(t *testing.T) {
	try(t, inMode(monitor.Unattended, 0), func(tr *trial) {
		pane := tr.pane(1)
		pane.report(watch.State{Silent: true})
		pane.report(watch.State{Silent: true, Background: 1})
		pane.report(watch.State{Silent: true, Background: 2}, watch.Finding{Failure: new(failureOf(watch.Billing))})
		pane.exit(0)
		tr.wantEnd(event.Failed, 69, "Started Notice Notice Failure Notice Verdict")
	})
}

// brokenOutput is a transcript's way out that fails.
type brokenOutput struct{ err error }

func (b brokenOutput) Write([]byte) (int, error) { return 0, b.err }
func (b brokenOutput) Flush() error              { return b.err }

func TestALostTranscriptFailsTheRunUnlessItsReaderLeft(t *testing.T) {
	for err, code := range map[syscall.Errno]int{syscall.ENOSPC: 1, syscall.EPIPE: 0} {
		change := func(o *Options) {
			o.Connection.Mode = monitor.Unattended
			o.Transcript = brokenOutput{err}
		}
		try(t, change, func(tr *trial) {
			tr.pane(1).exit(0)
			verdict := tr.verdict()
			if verdict.ExitCode != code || (verdict.Outcome == event.Succeeded) != (code == 0) {
				t.Errorf("%v gave %+v", err, verdict)
			}
		})
	}
}

func TestAHarnessThatCannotBeStartedIsASetupFailure(t *testing.T) {
	change := func(o *Options) {
		o.Connection.Mode = monitor.Print
		o.Call.Argv = []string{"broken"}
	}
	try(t, change, func(tr *trial) { tr.wantEnd(event.Failed, 78, "Failure Verdict") })
}
