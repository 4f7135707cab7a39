package driver

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/watch"
)

const session = "7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d"

func withRecovery(mode monitor.Mode, budget Budget, fallbacks ...harnesses.Harness) func(*Options) {
	return func(o *Options) {
		o.Connection.Mode = mode
		o.Call = o.Harness.Parse([]string{"deploy", "--model", "opus", "--session-id", session})
		o.Budget = budget
		for _, harness := range fallbacks {
			o.Fallbacks = append(o.Fallbacks, Choice{Harness: harness, Env: o.Env})
		}
	}
}

func spare() harnesses.Harness {
	h := harnesses.Claude().Extended("spare")
	h.Args = []string{"--model", "sonnet"}
	return h
}

func limitFor(d time.Duration) watch.Failure {
	failure := failureOf(watch.UsageLimit)
	failure.ResetsAt = time.Now().Add(d)
	return failure
}

// failAndExit ends the nth attempt, which has named its session.
func (tr *trial) failAndExit(n int, failure watch.Failure) {
	tr.t.Helper()
	tr.pane(n).report(watch.State{Activity: watch.Working, Session: session})
	tr.pane(n).fail(failure)
	tr.pane(n).exit(1)
}

func (tr *trial) wantCall(n int, want string) {
	tr.t.Helper()
	if got := strings.Join(tr.pane(n).spec.Command.Argv, " "); !strings.HasPrefix(got, want) {
		tr.t.Errorf("attempt %d is %q, want %q", n, got, want)
	}
}

func TestARetryResumesButAfterASignalStartsAfresh(t *testing.T) {
	try(t, withRecovery(monitor.Print, Budget{Retries: 2}), func(tr *trial) {
		tr.failAndExit(1, failureOf(watch.Overloaded))
		tr.wait(6 * time.Second)
		tr.wantCall(2, "claude -p Continue. --resume "+session+" --model opus")
		tr.failAndExit(2, failureOf(watch.Signal))
		tr.wait(11 * time.Second)
		if got := strings.Join(tr.pane(3).spec.Command.Argv, " "); got != "claude deploy --model opus" {
			t.Errorf("the fresh run is %q", got)
		}
	})
}

func TestASessionThatTheCLIDoesNotHaveCostsNoRetry(t *testing.T) {
	try(t, withRecovery(monitor.Print, Budget{Retries: 1}), func(tr *trial) {
		tr.failAndExit(1, failureOf(watch.Network))
		tr.wait(6 * time.Second)
		tr.pane(2).fail(watch.Failure{Class: watch.Other, Text: "No conversation found with session ID: x"})
		tr.pane(2).exit(1)
		tr.wait(time.Second)
		tr.wantCall(3, "claude deploy")
	})
}

func TestASessionThatCannotChangeItsProviderGoesOnAsACopy(t *testing.T) {
	inCodex := func(o *Options) {
		o.Harness = harnesses.Codex()
		withRecovery(monitor.Print, Budget{}, harnesses.Codex().Extended("azure"))(o)
		o.Call = o.Harness.Parse([]string{"exec", "deploy"})
	}
	try(t, inCodex, func(tr *trial) {
		tr.failAndExit(1, failureOf(watch.Billing))
		tr.wait(time.Second)
		tr.pane(2).fail(watch.Failure{Class: watch.Other, Text: "thread/resume failed: failed to load configuration"})
		tr.pane(2).exit(1)
		tr.wait(time.Second)
		tr.wantCall(3, "codex exec fork "+session+" Continue.")
	})
}

func TestRetriesComeFirstThenFallbacksThenTheEarliestReset(t *testing.T) {
	budget := Budget{Retries: 1, Wait: 6 * time.Hour}
	try(t, withRecovery(monitor.Unattended, budget, spare(), harnesses.Codex()), func(tr *trial) {
		tr.failAndExit(1, failureOf(watch.Overloaded))
		tr.wait(6 * time.Second)
		tr.failAndExit(2, limitFor(5*time.Hour))
		tr.wait(time.Second)
		tr.wantCall(3, "claude Continue. --resume "+session+" --model sonnet")
		tr.failAndExit(3, limitFor(time.Hour))
		tr.wait(time.Second)
		tr.wantCall(4, "codex deploy\n\nAn earlier attempt")
		if len(tr.pane(4).spec.Command.Argv) != 2 || tr.steps.checks != 3 {
			t.Errorf("%q, after %d checks", tr.pane(4).spec.Command.Argv, tr.steps.checks)
		}
		tr.pane(4).fail(failureOf(watch.Billing))
		tr.pane(4).exit(1)
		tr.wait(59 * time.Minute)
		tr.pane(4)
		tr.wait(2 * time.Minute)
		tr.wantCall(5, "claude Continue. --resume "+session+" --model sonnet")
		tr.failAndExit(5, limitFor(24*time.Hour))
		tr.wait(4*time.Hour + time.Minute)
		tr.wantCall(6, "claude Continue. --resume "+session+" --model opus")
		tr.failAndExit(6, limitFor(2*time.Hour))
		finals := tr.finalFailures()
		if tr.verdict().Class != watch.UsageLimit || slices.Index(finals, true) != 5 {
			t.Errorf("%+v, with failures final as %v", tr.verdict(), finals)
		}
	})
}

func TestAWaitFollowsTheWallClockButOutlastsNoClockThatIsSetBack(t *testing.T) {
	byJump := map[time.Duration]time.Duration{3 * time.Hour: 3 * time.Second, -9 * time.Hour: 2 * time.Hour}
	for jump, takes := range byJump {
		try(t, withRecovery(monitor.Print, Budget{Wait: 5 * time.Hour}), func(tr *trial) {
			tr.failAndExit(1, limitFor(2*time.Hour))
			tr.clockJump.Store(int64(jump))
			tr.wait(takes - 2*time.Second)
			tr.pane(1)
			tr.wait(5 * time.Second)
			tr.pane(2)
		})
	}
}

func TestALimitWithNoKnownResetIsTriedAtGrowingGaps(t *testing.T) {
	try(t, withRecovery(monitor.Print, Budget{Wait: 100 * time.Second}), func(tr *trial) {
		for n := range 5 {
			tr.failAndExit(n+1, failureOf(watch.UsageLimit))
			tr.wait(time.Minute)
		}
		var delays []float64
		for _, next := range tr.events {
			if restarted, ok := next.(*event.Restarted); ok {
				delays = append(delays, restarted.Delay)
			}
		}
		if tr.verdict().ExitCode != 69 || !slices.Equal(delays, []float64{5, 15, 45, 35}) {
			t.Errorf("%+v, after the delays %v", tr.verdict(), delays)
		}
	})
}

func TestATimeoutBoundsTheRunAndNoWaitOutlastsIt(t *testing.T) {
	budget := Budget{Wait: 5 * time.Hour, Timeout: time.Hour}
	try(t, withRecovery(monitor.Print, budget), func(tr *trial) {
		tr.wait(time.Hour)
		tr.wantEnd(event.Failed, 124, "Started Failure Verdict")
	})
	try(t, withRecovery(monitor.Print, budget), func(tr *trial) {
		tr.failAndExit(1, limitFor(2*time.Hour))
		tr.wantEnd(event.Failed, 69, "Started Session Failure Verdict")
	})
}

func TestAnAttendedWaitTypesOnlyWhereThatIsSafe(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile func(*trial)
		typed     string
	}{
		"an empty prompt": {func(*trial) {}, "Continue.\r"},
		"a draft":         {func(tr *trial) { tr.pane(1).locked(func() { tr.pane(1).draft = true }) }, ""},
		"a dialog":        {func(tr *trial) { tr.pane(1).locked(func() { tr.pane(1).atDialog = true }) }, ""},
		"cancelled":       {func(tr *trial) { tr.do(CancelRecovery) }, ""},
		"the user's turn": {func(tr *trial) { tr.pane(1).report(watch.State{Activity: watch.Working}) }, ""},
	} {
		try(t, withRecovery(monitor.Attended, Budget{Wait: 5 * time.Hour}), func(tr *trial) {
			tr.pane(1).fail(limitFor(time.Hour))
			if recovery := tr.wantPhase(Running).Recovery; recovery == nil || !recovery.ForReset {
				t.Fatalf("%s: the recovery is %+v", name, recovery)
			}
			test.meanwhile(tr)
			tr.wait(2 * time.Hour)
			if tr.pane(1).typed != test.typed || tr.wantPhase(Running).Recovery != nil {
				t.Errorf("%s: typed %q, and the state is %+v", name, tr.pane(1).typed, tr.State())
			}
		})
	}
}

func TestAHarnessThatContinuesByItselfIsLeftTo(t *testing.T) {
	try(t, withRecovery(monitor.Attended, Budget{Wait: 5 * time.Hour}), func(tr *trial) {
		failure := limitFor(time.Hour)
		failure.Continues = true
		tr.pane(1).fail(failure)
		state := tr.wantPhase(Running)
		if state.Recovery != nil || slices.Contains(state.Actions, Wait) {
			t.Errorf("%+v", state)
		}
	})
}

func TestTheBannerOffersAWaitAFallbackAndAKey(t *testing.T) {
	stopped := func(change func(*Options), then func(*trial)) {
		try(t, change, func(tr *trial) {
			tr.pane(1).report(watch.State{Activity: watch.Working, Session: session})
			tr.pane(1).fail(limitFor(time.Hour))
			tr.wait(stopTime)
			then(tr)
		})
	}
	stopped(nil, func(tr *trial) {
		tr.wait(time.Minute)
		tr.wantPhase(Halted)
		tr.do(Wait)
		tr.wait(time.Hour)
		tr.wantCall(2, "claude Continue. --resume "+session)
	})
	stopped(withRecovery(monitor.Attended, Budget{}, spare(), harnesses.Codex()), func(tr *trial) {
		tr.do(FallBackTo(slices.Index(tr.State().Fallbacks, "codex")))
		tr.wait(2 * time.Second)
		tr.wantCall(2, "codex deploy")
	})
	stopped(withEnv("KEY=old"), func(tr *trial) {
		tr.UseKey("new")
		tr.wait(2 * time.Second)
		tr.wantCall(2, "claude --resume "+session)
		if tr.steps.lastKey != "new" {
			t.Errorf("the key is %q", tr.steps.lastKey)
		}
	})
}

func TestAFallbackMustWriteTheSameFormat(t *testing.T) {
	jsonSpare := spare()
	jsonSpare.Args = []string{"--output-format", "json"}
	noPrint := harnesses.Custom("mine")
	noPrint.Command = []string{"mine"}
	for _, test := range []struct {
		args      string
		fallback  harnesses.Harness
		isRefused bool
	}{
		{"-p go", harnesses.Codex(), false},
		{"-p go --output-format json", spare(), false},
		{"-p go --output-format stream-json", harnesses.Codex(), true},
		{"-p go", jsonSpare, true},
		{"-p go", noPrint, true},
	} {
		claude := harnesses.Claude()
		options := Options{Harness: claude, Call: claude.Parse(strings.Fields(test.args))}
		options.Connection.Mode = monitor.Print
		options.Fallbacks = []Choice{{Harness: test.fallback}}
		if err := options.CheckFallbacks(); (err != nil) != test.isRefused {
			t.Errorf("%s, then %s: %v", test.args, test.fallback.Name, err)
		}
	}
}
