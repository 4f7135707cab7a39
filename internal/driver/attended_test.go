package driver

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/watch"
)

var working = watch.State{Activity: watch.Working}

func TestARefusalStopsTheHarnessAndWaitsForTheUser(t *testing.T) {
	try(t, nil, func(tr *trial) {
		tr.pane(1).fail(failureOf(watch.Billing))
		tr.wantPhase(Stopping)
		tr.Type("lost")
		tr.wait(time.Hour)
		state := tr.wantPhase(Halted)
		if !slices.Equal(state.Actions, []Action{LogIn, Restart}) {
			t.Errorf("it offers %v", state.Actions)
		}
		if typed := tr.pane(1).typed; typed != "" {
			t.Errorf("a harness that was being stopped got %q", typed)
		}
		tr.do(Quit)
		tr.wantEnd(event.Failed, 69, "Started Failure Verdict")
	})
}

func TestFailuresThatKeepTheSession(t *testing.T) {
	for name, test := range map[string]struct {
		failure    watch.Failure
		keep       bool
		draft      bool
		background int
		says       string
	}{
		"after the window":  {failure: watch.Failure{Class: watch.Billing}, says: "still running"},
		"on-failure keep":   {failure: failureOf(watch.Billing), keep: true, says: "still running"},
		"a temporary error": {failure: failureOf(watch.Overloaded), says: "still running"},
		"a draft":           {failure: failureOf(watch.Billing), draft: true, says: "your draft"},
		"background work":   {failure: failureOf(watch.Billing), background: 1, says: "background work"},
		"it will carry on": {
			failure: watch.Failure{Class: watch.UsageLimit, InWindow: true, Continues: true},
			says:    "by itself",
		},
	} {
		try(t, func(o *Options) { o.KeepOnFailure = test.keep }, func(tr *trial) {
			pane := tr.pane(1)
			pane.locked(func() { pane.draft = test.draft })
			errored := watch.State{Activity: watch.Errored, Background: test.background}
			pane.report(errored, watch.Finding{Failure: &test.failure})
			tr.wait(time.Hour)
			state := tr.wantPhase(Running)
			if !strings.HasSuffix(state.Kept, test.says) {
				t.Errorf("%s: %q", name, state.Kept)
			}
			pane.report(watch.State{Activity: watch.Done}, watch.Finding{})
			state = tr.State()
			if state.Failure != nil || state.Actions != nil {
				t.Errorf("%s: a good turn leaves %+v", name, state)
			}
			pane.exit(0)
			tr.wantEnd(event.Succeeded, 0, "Started Failure Recovered Verdict")
		})
	}
}

func TestAStoppedHarnessIsNeverSaidToCarryOn(t *testing.T) {
	try(t, nil, func(tr *trial) {
		tr.pane(1).fail(watch.Failure{Class: watch.UsageLimit, Resets: "3pm", Continues: true})
		promised := tr.State().Failure.Remedy
		tr.do(Quit)
		remedy := tr.wantEnd(event.Failed, 69, "Started Failure Verdict").Failure.Remedy
		promiseWithdrawn := strings.Contains(promised, "by itself") && !strings.Contains(remedy, "by itself")
		if !promiseWithdrawn || !strings.Contains(remedy, "3pm") {
			t.Errorf("first %q, and at the end %q", promised, remedy)
		}
	})
}

func TestWhatWouldBeLost(t *testing.T) {
	try(t, nil, func(tr *trial) {
		pane := tr.pane(1)
		losses := []string{tr.Loss()}
		pane.report(working)
		losses = append(losses, tr.Loss())
		pane.report(watch.State{Activity: watch.Done, Background: 1})
		losses = append(losses, tr.Loss())
		pane.fail(watch.Failure{Class: watch.UsageLimit, Continues: true})
		losses = append(losses, tr.Loss())
		pane.locked(func() { pane.draft = true })
		losses = append(losses, tr.Loss())
		const want = "|the running turn|background work|the scheduled continue|your draft"
		if got := strings.Join(losses, "|"); got != want {
			t.Errorf("got %q", got)
		}
	})
}

func TestAnActionThatIsAskedForTwiceIsTakenOnce(t *testing.T) {
	for _, action := range []Action{UnsetVariable, Restart} {
		for gap := time.Duration(0); gap < 3*time.Second; gap += 100 * time.Millisecond {
			try(t, withEnv("KEY=k", "LOGIN=1"), func(tr *trial) {
				tr.pane(1).fail(watch.Failure{Class: watch.Auth})
				tr.do(action)
				tr.wait(gap)
				tr.do(action)
				tr.wait(time.Minute)
				tr.wantPhase(Running)
				env := harnesses.Env(tr.pane(2).spec.Command.Env)
				if (env.Get("KEY") == "") != (action == UnsetVariable) {
					t.Errorf("after action %d the environment is %q", action, env)
				}
			})
		}
	}
}

func TestARestartPutsBackAVariableIfThereWasNoLogin(t *testing.T) {
	try(t, withEnv("KEY=k"), func(tr *trial) {
		tr.pane(1).fail(failureOf(watch.Auth))
		tr.do(UnsetVariable)
		tr.wait(time.Minute)
		remedy := tr.wantPhase(Halted).Failure.Remedy
		if !strings.Contains(remedy, "sets KEY again") {
			t.Error(remedy)
		}
		tr.do(Restart)
		tr.wait(time.Minute)
		if env := harnesses.Env(tr.pane(2).spec.Command.Env); env.Get("KEY") != "k" {
			t.Errorf("the environment is %q", env)
		}
	})
}

func TestARestartResumesTheConversation(t *testing.T) {
	const id = "4e7a9251-eb20-4fee-9543-de6d4cb2bc71"
	try(t, nil, func(tr *trial) {
		tr.pane(1).report(working)
		tr.pane(1).fail(watch.Failure{Class: watch.Signal, Evidence: watch.ByExit, Signal: 9})
		lastWords := "Resume this session with:\nclaude --resume " + id
		tr.pane(1).finish(attempt.Result{Exited: true, End: event.End{ExitCode: 137}, LastWords: lastWords})
		tr.wantPhase(Halted)
		tr.do(Restart)
		tr.wait(time.Minute)
		spec := tr.pane(2).spec
		got := strings.Join(spec.Command.Argv, " ")
		if got != "claude --resume "+id || !spec.Conditions.Resumed {
			t.Errorf("it runs %q under %+v", got, spec.Conditions)
		}
	})
}

func TestAFailedCheckStartsNothingUntilTheUserActs(t *testing.T) {
	for action, checks := range map[Action]int{LogIn: 2, StartAnyway: 1} {
		try(t, withEnv(), func(tr *trial) {
			tr.do(UnsetVariable) // which is not on offer
			tr.wait(time.Hour)
			if state := tr.wantPhase(Halted); state.Terminal != nil {
				t.Errorf("%+v", state)
			}
			tr.do(action)
			tr.wait(time.Minute)
			tr.pane(1).exit(0)
			tr.wantEnd(event.Succeeded, 0, "Failure Started Verdict")
			if tr.steps.checks != checks {
				t.Errorf("action %d made %d checks", action, tr.steps.checks)
			}
		})
	}
}

func TestAUserWhoLeavesGetsTheShellBack(t *testing.T) {
	try(t, nil, func(tr *trial) {
		tr.pane(1).fail(watch.Failure{Class: watch.Other, Evidence: watch.ByExit})
		tr.pane(1).exit(9)
		tr.wantEnd(event.Failed, 9, "Started Failure Verdict")
	})
}

func TestQuittingCancelsOnlyATurn(t *testing.T) {
	try(t, nil, func(tr *trial) {
		tr.do(Quit)
		tr.wantEnd(event.Succeeded, 0, "Started Verdict")
	})
	try(t, nil, func(tr *trial) {
		tr.pane(1).report(working)
		tr.do(Quit)
		tr.wantEnd(event.Cancelled, 130, "Started Verdict")
	})
}

func TestKeysAndTheWindowSizeWaitForTheHarness(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr := newTrial(t, nil)
		size := term.Size{Cols: 50, Rows: 9}
		tr.Type("early ")
		tr.Resize(size)
		tr.wait(time.Second)
		tr.Type("late")
		pane := tr.pane(1)
		if pane.typed != "early late" || pane.terminal.Size() != size {
			t.Errorf("it got %q at %v", pane.typed, pane.terminal.Size())
		}
		tr.cancel(Signalled{Signal: syscall.SIGHUP})
		tr.wantEnd(event.Cancelled, 129, "Started Verdict")
	})
}

func TestASuspendedHarnessIsContinued(t *testing.T) {
	try(t, nil, func(tr *trial) {
		pane := tr.pane(1)
		confirming := monitor.Update{State: watch.State{ConfirmAt: 7 * time.Second}}
		pane.updates <- attempt.Update{Paused: true, Update: confirming}
		tr.wait(2 * time.Second)
		before := tr.State()
		tr.do(Continue)
		if !before.Suspended || before.Confirming != 5*time.Second || tr.State().Suspended || !pane.continued {
			t.Errorf("%+v, then %+v", before, tr.State())
		}
	})
}

func TestCtrlCBeforeTheHarnessIsForTheWholeGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr := newTrial(t, nil)
		tr.do(Interrupt)
		got := tr.wantEnd(event.Cancelled, 130, "Verdict").Cancellation
		if !got.Fatal || !got.ForGroup {
			t.Errorf("%+v", got)
		}
	})
}
