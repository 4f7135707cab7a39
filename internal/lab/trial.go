package lab

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/redact"
	"tackup/term/proc"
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

// Trial is one scenario on one harness, through the real driver. The embedded run makes it a session for the UI.
type Trial struct {
	*driver.Run
	plan    Plan
	sandbox sandbox
	mock    *mock
	script  *script
	env     harnesses.Env
	log     *eventLog
}

// observed is what the events have shown.
type observed struct {
	pid               int
	failed, recovered bool
	evidence          string
}

// eventLog is the sink that collects what a trial observes.
type eventLog struct {
	mu   sync.Mutex
	seen observed
}

func (l *eventLog) Send(next event.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch next := next.(type) {
	case *event.Started:
		l.seen.pid = next.PID
	case *event.Failure:
		l.seen.failed = true
		l.seen.evidence = string(next.Evidence)
	case *event.Recovered:
		l.seen.recovered = true
	}
}

func (l *eventLog) observed() observed {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.seen
}

// NewTrial sets a trial up. Close it afterwards.
func NewTrial(plan Plan) (*Trial, error) {
	scenario := plan.Scenario
	if why := scenario.WhyNot(plan.Harness.Name); why != "" {
		return nil, errors.New(scenario.Name + " cannot run on " + plan.Harness.Name + ": " + why)
	}
	t := &Trial{plan: plan, script: &script{replies: scenario.Script, liftsByItself: plan.Watched}, log: new(eventLog)}
	options := t.baseOptions()
	if err := t.setUp(&options); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	options.Budget = scenario.Budget
	if scenario.HasSpare {
		options.Fallbacks = []driver.Choice{spareOf(options.Harness, options.Env)}
	}
	options.Masker = redact.New(options.Env)
	options.Preflight.Dir = t.sandbox.project
	options.Connection = t.connection(options.Call)
	t.Run = driver.New(options)
	t.env = options.Env
	return t, nil
}

func (t *Trial) baseOptions() driver.Options {
	plan := t.plan
	options := plan.Base
	options.Harness = plan.Harness
	options.Timing = plan.Pace.Scanner
	options.Events = t.log
	if plan.Base.Events != nil {
		options.Events = event.Sinks{t.log, plan.Base.Events}
	}
	if plan.Scenario.CheckHangs {
		options.Preflight.CheckTimeout = plan.Pace.CheckTimeout
	}
	if plan.Scenario.FollowUp != "" {
		options.Timing.Window = plan.Pace.Window
	}
	return options
}

func (t *Trial) connection(call harnesses.Call) driver.Connection {
	switch {
	case call.Kind == harnesses.Print:
		return driver.Connection{Mode: monitor.Print, Stdio: t.plan.Base.Connection.Stdio}
	case t.plan.Watched || t.plan.Scenario.needsUser():
		return driver.Connection{Mode: monitor.Attended}
	}
	return driver.Connection{Mode: monitor.Unattended}
}

func (t *Trial) setUp(options *driver.Options) error {
	if cli, isReal := findTarget(t.plan.Harness.Name); isReal {
		return t.setUpTarget(cli, options)
	}
	return t.setUpStandIn(options)
}

func (t *Trial) setUpTarget(cli target, options *driver.Options) (err error) {
	plan := t.plan
	t.mock, err = startMock(t.script, plan.Pace.late(), t.kill)
	if err != nil {
		return err
	}
	t.sandbox, err = newSandbox(plan.Base.Env, t.mock.url)
	if err != nil {
		return err
	}
	options.Harness = cli.adapt(plan.Harness, plan.Scenario, t.mock.url)
	options.Call = options.Harness.Parse(cli.args(plan.Scenario, plan.Watched))
	options.Env = t.sandbox.env.With(cli.env(plan.Scenario, t.mock.url)...)
	options.Preflight.Isolate = true
	options.ScreenOnly = plan.Scenario.Silent
	if plan.Scenario.CatchesStall {
		options.StallTimeout = cli.startTime
	}
	return nil
}

func (t *Trial) setUpStandIn(options *driver.Options) (err error) {
	t.sandbox, err = newSandbox(t.plan.Base.Env, "")
	if err != nil {
		return err
	}
	if t.plan.Scenario.CatchesStall {
		options.StallTimeout = t.plan.Pace.Window + t.plan.Pace.CheckTimeout
	}
	options.Harness.States = !t.plan.Scenario.Silent
	options.Call = options.Harness.Parse([]string{prompt})
	options.Env = t.sandbox.env.With(standInEnv(t.plan)...)
	options.Env = options.Env.With("PATH=" + t.sandbox.root)
	return linkStandIn(t.sandbox.root)
}

// Close removes the mock and the throwaway folders.
func (t *Trial) Close() error {
	t.mock.close()
	return t.sandbox.remove()
}

func (t *Trial) kill() { proc.KillTree(t.log.observed().pid) }

// Execute runs the trial, and plays the user where the scenario has one.
func (t *Trial) Execute(ctx context.Context) *event.Verdict {
	playing, stop := context.WithCancel(ctx)
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	if t.plan.Scenario.needsUser() {
		user := scriptedUser{run: t.Run, plan: t.plan, log: t.log, hasAnswered: t.hasAnswered}
		players.Go(func() { user.play(playing) })
	}
	return t.Run.Execute(ctx)
}

func (t *Trial) hasAnswered() bool {
	if t.mock != nil {
		return t.script.finished()
	}
	return exists(filepath.Join(t.sandbox.env.Get("HOME"), answeredFile))
}

// hasAsked reports whether a real CLI has made its first request.
func (t *Trial) hasAsked() bool {
	t.script.mu.Lock()
	defer t.script.mu.Unlock()
	return t.script.served > 0
}

// hasResumed takes the mock's word for a real CLI.
func (t *Trial) hasResumed() bool {
	if t.mock == nil {
		return exists(filepath.Join(t.sandbox.env.Get("HOME"), continuedFile))
	}
	return t.script.keptToolResult() && t.mock.usesSpare.Load() == t.plan.Scenario.HasSpare
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Got describes how the trial ended, in the terms of its expectation.
func (t *Trial) Got(verdict *event.Verdict) string {
	if exists(filepath.Join(t.sandbox.project, marker)) {
		return "command ran"
	}
	seen := t.log.observed()
	got := Expectation{
		Outcome:  verdict.Outcome,
		Class:    verdict.Class,
		NoStart:  seen.pid == 0,
		Recovers: seen.failed && verdict.Outcome == event.Succeeded,
	}
	got.Resumes = got.Recovers && t.plan.Scenario.Want.Resumes && t.hasResumed()
	if t.plan.Scenario.Want.Evidence != "" {
		got.Evidence = seen.evidence
	}
	return got.String()
}
