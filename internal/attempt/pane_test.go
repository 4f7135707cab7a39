package attempt

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tackup/harnesses"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/term/input"
	"tackup/term/proc"
	"tackup/watch"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

const refused = "fail 'Credit balance is too low'"

// trial is the fake agent of testdata on a real pty, under Claude Code's rules.
type trial struct {
	*Pane
	dir string
}

func start(t *testing.T, mode monitor.Mode, steps ...string) trial {
	t.Helper()
	return startTyping(t, mode, "", steps...)
}

func startTyping(t *testing.T, mode monitor.Mode, toType string, steps ...string) trial {
	t.Helper()
	t.Parallel()
	agent, _ := filepath.Abs("testdata/agent.sh")
	dir := t.TempDir()
	pane, err := StartPane(Spec{
		Command: proc.Command{
			Argv: append([]string{agent}, steps...),
			Env:  []string{"PATH=" + os.Getenv("PATH")},
			Dir:  dir,
		},
		Rules:       harnesses.Claude().Rules,
		ExitCommand: "/exit",
		ToType:      toType,
		Conditions:  monitor.Conditions{Mode: mode, Timing: watch.DefaultTiming()},
		StopGrace:   time.Minute,
		Size:        term.DefaultSize,
		Record:      func(monitor.Step) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	return trial{Pane: pane, dir: dir}
}

func (tr trial) await(activity watch.Activity) {
	for update := range tr.Updates() {
		if update.State.Activity == activity {
			return
		}
	}
}

// awaitKeys takes updates meanwhile, since the attempt waits for that.
func (tr trial) awaitKeys(keys string) {
	for !strings.HasPrefix(tr.file("keys"), keys) {
		select {
		case <-tr.Updates():
		case <-time.After(screenPoll):
		}
	}
}

// finish returns the result, and the screen as it was when a stop began.
func (tr trial) finish() (result Result, stopped string) {
	for update := range tr.Updates() {
		if update.Stopped != nil {
			stopped = strings.Join(update.Stopped.Transcript().Lines(term.Line.Text), "\n")
		}
	}
	return tr.Result(), stopped
}

func (tr trial) file(name string) string {
	content, _ := os.ReadFile(filepath.Join(tr.dir, name))
	return string(content)
}

func TestAStopTypesTheExitCommandAndKeepsTheScreen(t *testing.T) {
	tr := start(t, monitor.Attended, refused)
	tr.await(watch.Errored)
	tr.Stop()
	result, stopped := tr.finish()
	if !strings.Contains(stopped, "Credit balance") || strings.Contains(stopped, "/exit") {
		t.Errorf("the pane shows %q", stopped)
	}
	lines := result.Screen.Lines()
	keys := tr.file("keys")
	if keys != "/exit\r" || lines[len(lines)-1] != "Bye." {
		t.Errorf("the harness was sent %q, and left %q", keys, lines)
	}
}

func TestAHarnessThatWasToldToExitIsNotSignalledDuringItsHooks(t *testing.T) {
	tr := start(t, monitor.Unattended, "hook='sleep 1.5; echo ran > hook'", "state done")
	tr.finish()
	if got := tr.file("hook"); got != "ran\n" {
		t.Errorf("the hook wrote %q", got)
	}
}

func TestNothingIsTypedIntoADialog(t *testing.T) {
	for name, steps := range map[string][]string{
		"a reported one":   {"ask", "state blocked:kind=permission"},
		"one that is not":  {"ask"},
		"after a failure":  {"ask", refused},
		"one not yet seen": {"state blocked:kind=permission"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := start(t, monitor.Unattended, steps...)
			result, _ := tr.finish()
			keys := tr.file("keys")
			if keys != "" || result.End.State.Ending == "" {
				t.Errorf("it was sent %q, and ended as %+v", keys, result.End)
			}
		})
	}
}

func TestEnterWaitsForTheEcho(t *testing.T) {
	tr := start(t, monitor.Unattended, "deaf=1", refused)
	tr.finish()
	if keys := tr.file("keys"); keys != "/exit" {
		t.Errorf("the harness was sent %q, want the command and no Enter", keys)
	}
}

func TestAHarnessThatIsSlowToShowTheExitCommandIsNotSignalled(t *testing.T) {
	tr := start(t, monitor.Unattended, refused, "key; draft=$key; sleep 1")
	tr.finish()
	if keys := tr.file("keys"); keys != "/exit\r" {
		t.Errorf("the harness was sent %q", keys)
	}
}

func TestAFirstPromptThatShowsLateIsSentOnce(t *testing.T) {
	tr := startTyping(t, monitor.Unattended, "Go.", "state idle", "key; draft=$key; sleep 1")
	result, _ := tr.finish()
	keys := tr.file("keys")
	if keys != "Go.\r/exit\r" || result.End.State.Ending != watch.TurnDone {
		t.Errorf("it was sent %q, and ended as %q", keys, result.End.State.Ending)
	}
}

func TestAFirstPromptIsNotSentWithWhatTheUserHasAdded(t *testing.T) {
	for name, added := range map[string]string{"a key": "x", "a paste": "\x1b[200~x\x1b[201~"} {
		t.Run(name, func(t *testing.T) {
			const showsOnlyThePrompt = "key; key; key; key; draft=Go.; draw; deaf=1; sleep 0.8; state done"
			tr := startTyping(t, monitor.Attended, "Go.", "state idle", showsOnlyThePrompt)
			tr.awaitKeys("Go.")
			tr.Type(new(input.Splitter).Split([]byte(added), false))
			tr.await(watch.Done)
			tr.Stop()
			tr.finish()
			if keys := tr.file("keys"); keys != "Go.x" {
				t.Errorf("the harness was sent %q", keys)
			}
		})
	}
}

func TestADraftCountsFromItsFirstKey(t *testing.T) {
	tr := start(t, monitor.Attended, "state idle")
	tr.await(watch.Idle)
	before := tr.HasDraft()
	tr.Type(new(input.Splitter).Split([]byte("x"), false))
	if before || !tr.HasDraft() {
		t.Errorf("there is a draft before the key: %v; after it: %v", before, tr.HasDraft())
	}
	tr.Signal(syscall.SIGHUP)
	result, _ := tr.finish()
	got := result.End.Cancellation
	if got.Signal != syscall.SIGHUP || !got.Fatal {
		t.Errorf("%+v", got)
	}
}
