package differential

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sync/errgroup"

	"tackup/internal/cli"
	"tackup/term"
	"tackup/term/proc"
)

// TestMain puts this binary on PATH as tackup.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tackup": func() { os.Exit(cli.Main()) }})
}

// mode is a way to call the CLI.
type mode struct {
	name          string
	bare, wrapped string
	redirections  string
}

const steeredCall = "claude -p --input-format stream-json"

var (
	inPrint  = mode{name: "print", bare: "claude -p x", wrapped: "claude -p x", redirections: ">out 2>err"}
	attended = mode{name: "attended", bare: "claude x", wrapped: "claude x", redirections: "2>err"}
	steered  = mode{name: "steered", bare: steeredCall, wrapped: steeredCall, redirections: ">out 2>err"}
	// The transcript holds both of the harness's streams, as a terminal would.
	headless = mode{name: "headless", bare: "claude x 2>&1", wrapped: "--headless claude x", redirections: ">out 2>err"}
)

// otherPrints are the print modes of the other CLIs.
var otherPrints = []mode{
	printMode("codex exec x"),
	printMode("gemini -p x"),
	printMode("pi -p x"),
	printMode("copilot -p x"),
	printMode("opencode run x"),
	printMode("qwen x"),
}

func printMode(call string) mode {
	return mode{name: call, bare: call, wrapped: call, redirections: inPrint.redirections}
}

// situation is a fake CLI and the shell script that calls it, on a terminal with job control.
type situation struct {
	name     string
	modes    []mode // all three, if it names none
	everyCLI bool   // it is played in the other CLIs' print modes too
	flags    string // tackup's
	cli      string
	caller   string // "run" calls the CLI with the mode's redirections, and "agent" without; the default is "run"
	keys     string // typed once the CLI has called "ready"
	// shows is part of what the bare run must give, which proves that the situation came about.
	shows string
}

// The CLI calls "keep NAME" after it starts a process whose survival counts.
const cliStart = `#!/usr/bin/env bash
[ "$1" = auth ] || [ "$1" = login ] && exit
[ "$1" = --version ] && exec echo 99.0.0
[ "$1" = --help ] && exec echo Commands: auth
ready() { : >"$HOME/ready"; }
keep() { echo $! >"$HOME/$1.pid"; }
note() { echo "$*" >>"$HOME/notes"; }
idle() { for _ in $(seq 600); do sleep 0.05 & wait $!; done; }
`

// "later CODE" runs CODE once the CLI is ready, with $pid as the process that the shell started.
const callerStart = `set -m
run() { agent %s; echo "exit $?" >>notes; }
later() { ( ( until [ -e ready ]; do sleep 0.02; done; sleep 0.2; pid=$(cat agent); eval "$1" ) >/dev/null & ); }
`

func TestWrappedIsNeverWorseThanBare(t *testing.T) {
	var cases errgroup.Group
	cases.SetLimit(8)
	for _, s := range slices.Concat(processSituations, signalSituations, inputSituations, outputSituations) {
		modes := s.modes
		if modes == nil {
			modes = []mode{inPrint, headless, attended}
		}
		if s.everyCLI {
			modes = slices.Concat(modes, otherPrints)
		}
		for _, m := range modes {
			cases.Go(func() error {
				t.Run(s.name+"/"+m.name, func(t *testing.T) { compare(t, s, m) })
				return nil
			})
		}
	}
	_ = cases.Wait() // each case reports for itself
}

func compare(t *testing.T, s situation, m mode) {
	t.Helper()
	bare := observe(t, s, m, m.bare)
	if !strings.Contains(bare, s.shows) {
		t.Fatalf("the bare run does not show %q:\n%.600s", s.shows, bare)
	}
	wrapped := observe(t, s, m, "tackup "+s.flags+" "+m.wrapped)
	if wrapped != bare {
		t.Errorf("bare, %d bytes:\n%.600s\nwrapped, %d bytes:\n%.600s", len(bare), bare, len(wrapped), wrapped)
	}
}

// observe plays a situation, and describes all that came of it.
func observe(t *testing.T, s situation, m mode, call string) string {
	t.Helper()
	home := t.TempDir()
	bin := filepath.Join(home, "bin")
	write(t, filepath.Join(bin, strings.Fields(m.bare)[0]), cliStart+s.cli)
	write(t, filepath.Join(bin, "agent"), "#!/bin/sh\necho $$ >\"$HOME/agent\"\nexec "+call+"\n")
	caller := s.caller
	if caller == "" {
		caller = "run"
	}
	self, _ := exec.LookPath("tackup")
	command := proc.Command{
		Argv: []string{"bash", "-c", fmt.Sprintf(callerStart, m.redirections) + "exec 2>/dev/tty\n" + caller},
		Dir:  home,
		Env: []string{
			"PATH=" + bin + ":" + filepath.Dir(self) + ":/usr/bin:/bin",
			"HOME=" + home,
			"TMPDIR=" + home,
			"TERM=xterm-256color",
			"GORACE=atexit_sleep_ms=0",
			"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
		},
	}
	shell, err := proc.StartOnPty(command, term.New(term.Size{Cols: 100, Rows: 30}, term.Hooks{}), proc.PtyOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer shell.Stop(syscall.SIGKILL, time.Second)
	play(t, shell, home, s.keys)
	time.Sleep(settleTime)
	survivors := takeSurvivors(home)
	shell.Release()
	return fmt.Sprintf("notes: %s\nshell: %+v\nalive: %s\nstderr: %s\nstdout: %s\nscreen: %s",
		read(home, "notes"), shell.Wait(), survivors,
		withoutOurLines(read(home, "err")), read(home, "out"), screenOf(shell))
}

// settleTime lets a process that was signalled act on it.
const settleTime = 300 * time.Millisecond

func play(t *testing.T, shell *proc.Process, home, keys string) {
	t.Helper()
	deadline := time.After(25 * time.Second)
	for {
		select {
		case <-shell.Done():
			return
		case <-deadline:
			t.Fatalf("it never ended: %s\n%s\n%s", read(home, "notes"), read(home, "err"), screenOf(shell))
		case <-time.After(20 * time.Millisecond):
		}
		if _, err := os.Stat(filepath.Join(home, "ready")); err == nil && keys != "" {
			time.Sleep(settleTime)
			shell.Send([]byte(keys))
			keys = ""
		}
	}
}
