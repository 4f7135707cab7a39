package lab

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"tackup/harnesses"
	"tackup/internal/driver"
)

// Plan says what a trial runs.
type Plan struct {
	Scenario Scenario
	Harness  harnesses.Harness
	Pace     Pace
	// Watched says that a person sees it, and ends it.
	Watched bool
	// Base holds the user's environment, and where events and output go.
	Base driver.Options
}

// Trial is one scenario on one harness, through the real driver.
type Trial struct {
	*driver.Run
	plan    Plan
	sandbox sandbox
	mock    *mock
	script  *script
	env     harnesses.Env

	mu   sync.Mutex
	seen observed
}

// observed is what the events have shown.
type observed struct {
	pid               int
	failed, recovered bool
	evidence          string
}

// NewTrial sets a trial up. Close it afterwards.
func NewTrial(plan Plan) (*Trial, error) {
	scenario := plan.Scenario
	if why := scenario.WhyNot(plan.Harness.Name); why != "" {
		return nil, errors.New(scenario.Name + " cannot run on " + plan.Harness.Name + ": " + why)
	}
	t := &Trial{plan: plan, script: &script{replies: scenario.Script}}
	options := plan.Base
	options.Harness, options.Timing = plan.Harness, plan.Pace.Scanner
	options.Attended, options.ScreenOnly, options.Event = plan.Watched || t.needsUser(), scenario.Silent, t.note
	if scenario.CheckHangs {
		options.CheckTimeout = plan.Pace.CheckTimeout
	}
	if scenario.FollowUp != "" {
		options.Timing.Window = plan.Pace.Window
	}
	if err := t.furnish(&options); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	t.Run, t.env = driver.New(options), options.Env
	return t, nil
}

// needsUser reports whether the scenario has the lab play the user, even when nobody watches.
func (t *Trial) needsUser() bool {
	s := t.plan.Scenario
	return s.FollowUp != "" || s.Silent && s.Want.Outcome == driver.Succeeded
}

func (t *Trial) furnish(options *driver.Options) (err error) {
	plan := t.plan
	late := plan.Pace.Window + plan.Pace.Beat
	cli, isReal := targets[plan.Harness.Name]
	proxy := ""
	if isReal {
		if t.mock, err = startMock(t.script, late, t.kill); err != nil {
			return err
		}
		proxy = t.mock.url
	}
	if t.sandbox, err = newSandbox(plan.Base.Env, proxy); err != nil {
		return err
	}
	options.Dir = t.sandbox.project
	if !isReal {
		options.Args, options.ScreenOnly = []string{prompt}, false
		options.Harness.States = !plan.Scenario.Silent
		options.Env = t.sandbox.env.With(standInEnv(plan, late)...).With("PATH=" + t.sandbox.root)
		return linkStandIn(t.sandbox.root)
	}
	options.Harness, options.Isolate = cli.fit(plan.Harness, proxy), true
	options.Args, options.Env = cli.args(plan.Scenario, plan.Watched), t.sandbox.env.With(cli.env(plan.Scenario, proxy)...)
	return nil
}

// Close removes the mock and the throwaway folders.
func (t *Trial) Close() error {
	t.mock.close()
	return t.sandbox.remove()
}

func (t *Trial) note(event driver.Event) {
	t.mu.Lock()
	switch event := event.(type) {
	case *driver.Started:
		t.seen.pid = event.PID
	case *driver.Failure:
		t.seen.failed, t.seen.evidence = true, string(event.Evidence)
	case *driver.Recovered:
		t.seen.recovered = true
	}
	t.mu.Unlock()
	if t.plan.Base.Event != nil {
		t.plan.Base.Event(event)
	}
}

func (t *Trial) observed() observed {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seen
}

func (t *Trial) kill() {
	if pid := t.observed().pid; pid > 0 {
		_ = syscall.Kill(-pid, syscall.SIGKILL) // it may have ended already
	}
}

// Execute runs the trial, and plays the user where the scenario has one.
func (t *Trial) Execute(ctx context.Context) *driver.Verdict {
	playing, stop := context.WithCancel(ctx)
	var user sync.WaitGroup
	defer user.Wait()
	defer stop()
	if t.needsUser() {
		user.Go(func() { t.playUser(playing) })
	}
	return t.Run.Execute(ctx)
}

func (t *Trial) playUser(ctx context.Context) {
	const poll = 50 * time.Millisecond
	beat := t.plan.Pace.Beat
	pause := func(d time.Duration) bool {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return ctx.Err() == nil
	}
	await := func(done func() bool) bool {
		for !done() && t.State().Phase != driver.Halted && pause(poll) { //nolint:revive // the conditions do the work
		}
		return ctx.Err() == nil
	}
	if followUp := t.plan.Scenario.FollowUp; followUp != "" {
		if await(func() bool { return t.observed().failed }) && pause(4*beat) {
			t.Type(followUp)
			pause(2 * beat)
			t.Type("\r")
		}
		await(func() bool { return t.observed().recovered })
	} else if await(t.hasAnswered) {
		scanner := t.plan.Pace.Scanner
		pause(scanner.SlowPoll + 2*scanner.StallPoll) // long enough to be wrong
	}
	if !t.plan.Watched {
		t.Do(driver.Quit)
	}
}

func (t *Trial) hasAnswered() bool {
	if t.mock != nil {
		return t.script.finished()
	}
	_, err := os.Stat(filepath.Join(t.sandbox.env.Get("HOME"), answeredFile))
	return err == nil
}

// Got describes how the trial ended, in the terms of its expectation.
func (t *Trial) Got(verdict *driver.Verdict) string {
	seen, want := t.observed(), t.plan.Scenario.Want
	got := Expectation{Outcome: verdict.Outcome, Class: verdict.Class, NoStart: seen.pid == 0}
	if got.Recovers = seen.failed && verdict.Outcome == driver.Succeeded; want.Evidence != "" {
		got.Evidence = seen.evidence
	}
	if _, err := os.Stat(filepath.Join(t.sandbox.project, marker)); err == nil {
		return "command ran"
	}
	return got.String()
}
