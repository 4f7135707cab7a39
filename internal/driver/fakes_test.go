package driver

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/preflight"
	"tackup/term"
	"tackup/term/input"
	"tackup/term/proc"
	"tackup/watch"
)

// stopTime is how long a fake harness takes to stop.
const stopTime = 500 * time.Millisecond

// fakePane is an attempt that the test plays.
type fakePane struct {
	spec     attempt.Spec
	terminal *term.Terminal
	updates  chan attempt.Update
	ending   sync.Once

	mu        sync.Mutex
	result    attempt.Result
	typed     string
	draft     bool
	atDialog  bool
	continued bool
}

func (*fakePane) PID() int                         { return 7 }
func (p *fakePane) Updates() <-chan attempt.Update { return p.updates }
func (p *fakePane) Terminal() *term.Terminal       { return p.terminal }
func (p *fakePane) Resize(size term.Size)          { p.terminal.Resize(size) }
func (p *fakePane) Stop()                          { p.end(stopTime, attempt.Result{}) }

func (p *fakePane) Signal(signal syscall.Signal) {
	p.end(stopTime, attempt.Result{End: event.End{Cancellation: event.Cancellation{Signal: signal}}})
}

func (p *fakePane) locked(step func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	step()
}

func (p *fakePane) Continue() { p.locked(func() { p.continued = true }) }

func (p *fakePane) Result() (result attempt.Result) {
	p.locked(func() { result = p.result })
	return result
}

func (p *fakePane) HasDraft() (draft bool) {
	p.locked(func() { draft = p.draft })
	return draft
}

func (p *fakePane) Submit(text string) (submitted bool) {
	p.locked(func() {
		submitted = !p.atDialog
		if submitted {
			p.typed += text + "\r"
		}
	})
	return submitted
}

func (p *fakePane) Type(pieces []input.Piece) bool {
	for _, piece := range pieces {
		p.locked(func() { p.typed += string(piece.Bytes) })
	}
	return true
}

func (p *fakePane) end(after time.Duration, result attempt.Result) {
	p.ending.Do(func() {
		p.locked(func() { p.result = result })
		time.AfterFunc(after, func() { close(p.updates) })
	})
}

func (p *fakePane) report(state watch.State, findings ...watch.Finding) {
	p.updates <- attempt.Update{Update: monitor.Update{State: state, Findings: findings}}
	synctest.Wait()
}

func (p *fakePane) fail(failure watch.Failure) {
	p.report(watch.State{Activity: watch.Errored}, watch.Finding{Failure: &failure})
}

func (p *fakePane) finish(result attempt.Result) {
	p.end(0, result)
	synctest.Wait()
}

func (p *fakePane) exit(code int) {
	p.finish(attempt.Result{Exited: true, End: event.End{ExitCode: code}})
}

// fakeSteps take a second. Their check finds a login if LOGIN or KEY is set, or after a login.
type fakeSteps struct {
	hooks    preflight.Hooks
	loggedIn bool
	checks   int
	lastKey  string
	closed   bool
}

func (*fakeSteps) HasBlocks(preflight.Request) bool { return true }
func (*fakeSteps) ForgetRelease(preflight.Request)  {}
func (*fakeSteps) Blocks() []blocks.Block           { return nil }
func (*fakeSteps) Resize(term.Size)                 {}

func (s *fakeSteps) Close() (bool, error) {
	s.closed = true
	return false, nil
}

func (s *fakeSteps) Prepare(ctx context.Context, request preflight.Request) preflight.Result {
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
	s.loggedIn = s.loggedIn || request.LogIn
	result := preflight.Result{Command: proc.Command{Argv: request.Call.Argv, Env: request.Env}}
	s.lastKey = request.Key
	if request.Env.Get("KEY") != "" {
		result.Credential = harnesses.Credential{Source: "KEY", Variable: "KEY", TakesKey: true}
	}
	if request.SkipCheck {
		return result
	}
	s.checks++
	result.Check = preflight.Found
	if !s.loggedIn && request.Env.FirstSet("LOGIN", "KEY") == "" {
		result.Fault = &event.Fault{Class: watch.Auth, Step: event.CheckStep, Remedy: harnesses.Remedy{Login: true}}
	}
	return result
}

// trial is a run in a world of fakes, on virtual time.
type trial struct {
	*Run
	t         *testing.T
	steps     *fakeSteps
	signals   chan os.Signal
	cancel    context.CancelCauseFunc
	verdict   func() *Verdict
	clockJump atomic.Int64 // how far the wall clock is ahead of the steady one

	mu     sync.Mutex
	panes  []*fakePane
	events []event.Event
}

// try starts an attended Claude Code with a login, and calls play once the steps are over.
func try(t *testing.T, change func(*Options), play func(*trial)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		tr := newTrial(t, change)
		tr.wait(time.Second)
		play(tr)
		tr.cancel(nil)
		tr.verdict()
	})
}

func newTrial(t *testing.T, change func(*Options)) *trial {
	t.Helper()
	tr := &trial{t: t, steps: new(fakeSteps), signals: make(chan os.Signal, 1)}
	claude := harnesses.Claude()
	options := Options{
		Harness:    claude,
		Call:       claude.Parse([]string{"deploy"}),
		Env:        harnesses.Env{"LOGIN=1"},
		Connection: Connection{Mode: monitor.Attended},
		Signals:    tr.signals,
		Events:     event.SinkFunc(tr.note),
	}
	if change != nil {
		change(&options)
	}
	wallClock := func() time.Time { return time.Now().Round(0).Add(time.Duration(tr.clockJump.Load())) }
	newSteps := func(_ preflight.Options, hooks preflight.Hooks) steps {
		tr.steps.hooks = hooks
		return tr.steps
	}
	tr.Run = newRun(options, world{start: tr.start, wallClock: wallClock, newSteps: newSteps})
	ctx, cancel := context.WithCancelCause(t.Context())
	tr.cancel = cancel
	done := make(chan *Verdict, 1)
	go func() { done <- tr.Execute(ctx) }()
	tr.verdict = sync.OnceValue(func() *Verdict { return <-done })
	return tr
}

func (tr *trial) start(spec attempt.Spec) (Attempt, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if spec.Command.Argv[0] == "broken" {
		return nil, syscall.ENOEXEC
	}
	pane := &fakePane{spec: spec, terminal: term.New(spec.Size, term.Hooks{}), updates: make(chan attempt.Update)}
	tr.panes = append(tr.panes, pane)
	return pane, nil
}

func (tr *trial) note(next event.Event) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.events = append(tr.events, next)
}

func (tr *trial) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// pane is the newest attempt, which must be the nth.
func (tr *trial) pane(n int) *fakePane {
	tr.t.Helper()
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if len(tr.panes) != n {
		tr.t.Fatalf("there have been %d attempts, want %d", len(tr.panes), n)
	}
	return tr.panes[n-1]
}

func (tr *trial) do(action Action) {
	tr.Do(action)
	synctest.Wait()
}

func (tr *trial) wantPhase(want Phase) State {
	tr.t.Helper()
	state := tr.State()
	if state.Phase != want {
		tr.t.Fatalf("the phase is %d, want %d: %+v", state.Phase, want, state)
	}
	return state
}

func (tr *trial) wantEnd(outcome event.Outcome, exitCode int, events string) *Verdict {
	tr.t.Helper()
	verdict := tr.verdict()
	var types []string
	for _, next := range tr.events {
		types = append(types, strings.TrimPrefix(fmt.Sprintf("%T", next), "*event."))
	}
	got := fmt.Sprint(verdict.Outcome, verdict.ExitCode, types)
	if want := fmt.Sprint(outcome, exitCode, strings.Fields(events)); got != want {
		tr.t.Errorf("got %s, want %s", got, want)
	}
	if !tr.steps.closed {
		tr.t.Error("the steps were not closed")
	}
	return verdict
}

func inMode(mode monitor.Mode, retries int) func(*Options) {
	return func(o *Options) {
		o.Connection.Mode = mode
		o.Budget.Retries = retries
	}
}

func withEnv(entries ...string) func(*Options) {
	return func(o *Options) { o.Env = entries }
}

func failureOf(class watch.Class) watch.Failure {
	return watch.Failure{Class: class, Evidence: watch.ByStatus, InWindow: true}
}
