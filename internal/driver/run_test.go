package driver

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tackup/harnesses"
	"tackup/term"
	"tackup/term/proc"
)

func TestMain(m *testing.M) {
	proc.LeadSessionIfAsked()
	goleak.VerifyTestMain(m)
}

const refused = "fail 'Credit balance is too low'"

// trial is a run of the fake agent in testdata, under Claude Code's rules.
type trial struct {
	*Run
	t       *testing.T
	dir     string
	cancel  context.CancelCauseFunc
	verdict func() *Verdict
	types   []string
}

func start(t *testing.T, change func(*Options), steps ...string) *trial {
	t.Helper()
	t.Parallel()
	agent, _ := filepath.Abs("testdata/agent.sh")
	harness := harnesses.Claude()
	harness.Command, harness.AuthCheck = []string{agent}, nil
	tr := &trial{t: t, dir: t.TempDir()}
	options := Options{
		Harness: harness, Args: steps, Env: harnesses.Env{"PATH=" + os.Getenv("PATH")}, Dir: tr.dir, Attended: true,
		Timing: DefaultTiming(), CheckTimeout: time.Minute, Event: func(e Event) { tr.types = append(tr.types, e.header().Type) },
	}
	if change != nil {
		change(&options)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	tr.Run, tr.cancel = New(options), cancel
	tr.verdict = sync.OnceValue(func() *Verdict { return tr.Execute(ctx) })
	go tr.verdict()
	t.Cleanup(func() { tr.verdict() })
	return tr
}

func unattended(o *Options) { o.Attended = false }

func (tr *trial) await(what string, holds func(State) bool) State {
	tr.t.Helper()
	for deadline := time.After(30 * time.Second); ; {
		if state := tr.State(); holds(state) {
			return state
		}
		select {
		case <-tr.Changed():
		case <-deadline:
			tr.t.Fatalf("never %s: %+v", what, tr.State())
		}
	}
}

func (tr *trial) halted() State {
	tr.t.Helper()
	return tr.await("halted", func(s State) bool { return s.Phase == Halted })
}

func (tr *trial) failed() State {
	tr.t.Helper()
	return tr.await("failed", func(s State) bool { return s.Failure != nil })
}

func (tr *trial) running() {
	tr.t.Helper()
	tr.await("working", func(s State) bool { return s.Phase == Running && s.Activity == Working })
}

func (tr *trial) file(name string) string {
	content, _ := os.ReadFile(filepath.Join(tr.dir, name))
	return string(content)
}

func (tr *trial) wantEnd(outcome Outcome, exitCode int, events string) {
	tr.t.Helper()
	if v := tr.verdict(); v.Outcome != outcome || v.ExitCode != exitCode || strings.Join(tr.types, " ") != events {
		tr.t.Errorf("got %s, exit %d, events %v; want %s, %d, %s", v.Outcome, v.ExitCode, tr.types, outcome, exitCode, events)
	}
}

func TestARefusalStopsTheHarnessAndKeepsItsScreen(t *testing.T) {
	tr := start(t, nil, refused)
	screen := tr.halted().Terminal.Transcript().Lines(term.Line.Text)
	tr.Do(Quit)
	tr.wantEnd(Failed, 69, "started failure verdict") // although the harness exited with 0
	if shown := strings.Join(screen, "|"); !strings.Contains(shown, "Credit balance") || strings.Contains(shown, "/exit") {
		t.Errorf("the pane shows %q", shown)
	}
	if keys := tr.file("keys"); !strings.HasPrefix(keys, "/") {
		t.Errorf("the harness was sent %q", keys)
	}
}

func TestNothingIsTypedIntoADialog(t *testing.T) {
	tr := start(t, nil, "ask", refused)
	if tr.halted(); tr.file("keys") != "" {
		t.Errorf("the dialog was sent %q", tr.file("keys"))
	}
}

func TestEnterWaitsForTheEcho(t *testing.T) {
	tr := start(t, nil, "deaf=1", refused)
	if tr.halted(); strings.Contains(tr.file("keys"), "\r") {
		t.Errorf("the harness was sent %q", tr.file("keys"))
	}
}

func TestADraftKeepsTheSessionAndAGoodTurnClearsTheBanner(t *testing.T) {
	tr := start(t, nil, "type_one", refused)
	tr.running()
	tr.Type("x")
	if state := tr.failed(); state.Phase != Running || !strings.Contains(state.Kept, "draft") {
		t.Fatalf("%+v", state)
	}
	if loss := tr.Loss(); loss != "your draft" {
		t.Errorf("the loss is %q", loss)
	}
	tr.Type("\r")
	tr.await("recovered", func(s State) bool { return s.Failure == nil })
	tr.Type("/exit\r")
	tr.wantEnd(Succeeded, 0, "started failure recovered verdict")
}

func TestFailuresThatKeepTheSession(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*Options)
		steps  []string
	}{
		"after the window": {func(o *Options) { o.Timing.Window = 0 }, []string{refused}},
		"on-failure keep":  {func(o *Options) { o.KeepOnFailure = true }, []string{refused}},
		"a passing fault":  {nil, []string{"fail 'API Error: 529 Overloaded'"}},
		"it will carry on": {nil, []string{`text="$text  ⎿  Usage limit reached\r\n∷ set to continue automatically\r\n"; draw; state error`}},
	} {
		t.Run(name, func(t *testing.T) {
			if state := start(t, test.change, test.steps...).failed(); state.Phase != Running || state.Kept == "" {
				t.Errorf("%+v", state)
			}
		})
	}
}

func TestAFailedCheckNeverStartsTheHarnessUntilALogin(t *testing.T) {
	tr := start(t, func(o *Options) {
		o.Harness.AuthCheck, o.Harness.Login = []string{"cat", "token"}, []string{"sh", "-c", "read -r code; echo $code > token"}
		o.Setup = []string{"echo once >> setups"}
	})
	if state := tr.halted(); tr.file("starts") != "" || state.Terminal != nil || !strings.Contains(state.Failure.Detail, "token") {
		t.Fatalf("%+v", state)
	}
	tr.Do(LogIn)
	tr.await("logging in", func(s State) bool { return s.Phase == LoggingIn })
	tr.Type("1234\r")
	if tr.running(); tr.file("setups") != "once\n" {
		t.Errorf("the setup ran as %q", tr.file("setups"))
	}
}

func TestStartAnywaySkipsTheCheck(t *testing.T) {
	tr := start(t, func(o *Options) { o.Harness.AuthCheck = []string{"false"} }, "exit 0")
	tr.halted()
	tr.Do(StartAnyway)
	tr.wantEnd(Succeeded, 0, "block block failure started verdict")
}

func TestUnsettingAVariableRestartsWithoutIt(t *testing.T) {
	tr := start(t, func(o *Options) {
		o.Env, o.Harness.Syntax.Resume = o.Env.With("VARIABLE=set"), ""
		o.Harness.Credential = func(harnesses.Call, harnesses.Env, string) harnesses.Credential {
			return harnesses.Credential{Variable: "VARIABLE"}
		}
	}, `[ -n "$VARIABLE" ] || exit 0`, refused)
	tr.halted()
	tr.Do(UnsetVariable)
	tr.wantEnd(Succeeded, 0, "started failure restart started verdict")
}

func TestUnattendedEndings(t *testing.T) {
	for name, test := range map[string]struct {
		steps   []string
		outcome Outcome
		code    int
		events  string
	}{
		"done":              {[]string{"state done"}, Succeeded, 0, "started verdict"},
		"a passing fault":   {[]string{"fail 'API Error: 529 Overloaded'"}, Failed, 75, "started failure verdict"},
		"a stated dialog":   {[]string{"ask", "state blocked:kind=permission"}, Blocked, 78, "started verdict"},
		"an unstated one":   {[]string{"ask"}, Blocked, 78, "started verdict"},
		"its own exit code": {[]string{"exit 9"}, Failed, 9, "started failure verdict"},
		"killed":            {[]string{"kill -9 $$"}, Failed, 137, "started failure verdict"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := start(t, unattended, test.steps...)
			if tr.wantEnd(test.outcome, test.code, test.events); test.outcome == Blocked && tr.file("keys") != "" {
				t.Errorf("the dialog was sent %q", tr.file("keys"))
			}
		})
	}
}

func TestCancellingRemovesThePrivateConfig(t *testing.T) {
	tr := start(t, func(o *Options) { o.Attended, o.Isolate = false, true }, `printf %s "$CLAUDE_CONFIG_DIR" > private; state idle`)
	tr.await("idle", func(s State) bool { return s.Activity == Idle })
	tr.cancel(Signalled{Signal: syscall.SIGHUP})
	tr.wantEnd(Cancelled, 129, "block block started verdict")
	if _, err := os.Stat(tr.file("private")); err == nil || tr.file("private") == "" {
		t.Errorf("%q is left", tr.file("private"))
	}
}

func TestBackoffDoublesUpToAMinute(t *testing.T) {
	for attempts, want := range map[int]time.Duration{1: 5, 2: 10, 3: 20, 4: 40, 5: 60, 999: 60} {
		if got := backoff(attempts); got != want*time.Second {
			t.Errorf("after %d attempts: %s", attempts, got)
		}
	}
}
