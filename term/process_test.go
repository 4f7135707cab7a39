package term

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func startShell(t *testing.T, script string, options Options) *Process {
	t.Helper()
	command := Command{Argv: []string{"sh", "-c", script}, Env: os.Environ(), Dir: t.TempDir()}
	process, err := Start(command, New(Size{Cols: 60, Rows: 6}, Hooks{}), options)
	equal(t, err, nil)
	t.Cleanup(func() {
		process.Stop(syscall.SIGKILL, time.Second)
		process.Release()
	})
	return process
}

func awaitText(t *testing.T, process *Process, text string) string {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if screen := screenOf(process.Terminal); strings.Contains(screen, text) {
			return screen
		}
	}
	t.Fatalf("%q never showed on %q", text, screenOf(process.Terminal))
	return ""
}

func TestAProgramSeesThePaneAsItsTerminal(t *testing.T) {
	process := startShell(t, `echo $TERM $TERM_PROGRAM; stty size; read -r line; stty size; exit 3`, Options{})
	awaitText(t, process, "xterm-256color tackup|6 60")
	process.Resize(Size{Cols: 70, Rows: 9})
	process.Send([]byte("\r"))
	awaitText(t, process, "9 70")
	equal(t, process.Wait(), Exit{Code: 3})
}

func TestAQueryIsAnsweredWithNobodyWatching(t *testing.T) {
	awaitText(t, startShell(t, `stty raw -echo; printf '\033[6n'; dd bs=1 count=6 2>/dev/null | tr '\033' E`, Options{}), "E[1;1R")
}

func TestALargePasteArrivesWholeAndNeverBlocksTheSender(t *testing.T) {
	process := startShell(t, `stty raw -echo; printf ready; sleep 0.3; head -c 1000000 | wc -c`, Options{})
	awaitText(t, process, "ready")
	equal(t, process.Send(bytes.Repeat([]byte("x"), 1_000_000)), true)
	awaitText(t, process, "1000000")
}

func TestStopEndsEverythingThatTheProgramStarted(t *testing.T) {
	// One ignores the signal, one has a group of its own, and one a session of its own and no parent.
	process := startShell(t, `(trap '' TERM HUP; exec sleep 60) & a=$!
		perl -e 'setpgrp; sleep 60' & b=$!
		c=$(perl -MPOSIX -e 'exit if fork; setsid; print $$; close STDOUT; sleep 60')
		echo $a $b $c up; wait`, Options{})
	pids := strings.Fields(awaitText(t, process, " up"))[:3]
	process.Stop(syscall.SIGTERM, 200*time.Millisecond)
	for _, pid := range pids {
		if slices.ContainsFunc(listProcesses(), func(p processInfo) bool { return strconv.Itoa(p.pid) == pid }) {
			t.Errorf("process %s is left", pid)
		}
	}
	equal(t, process.Wait(), Exit{Code: 143, Signal: syscall.SIGTERM})
}

func TestCtrlZPausesAJobUnderALeader(t *testing.T) {
	process := startShell(t, `echo ready; read -r line; echo "got $line"; exit 7`, Options{JobControl: true})
	awaitText(t, process, "ready")
	process.Send([]byte("\x1a"))
	<-process.Paused()
	process.Signal(syscall.SIGCONT)
	process.Send([]byte("on\r"))
	awaitText(t, process, "got on")
	equal(t, process.Wait(), Exit{Code: 7})
}

func TestAProgramInTheWorkingDirectoryIsNotFound(t *testing.T) {
	t.Chdir(t.TempDir())
	equal(t, os.WriteFile("claude", []byte("#!/bin/sh\n"), 0o700), nil)
	if path, err := (Command{Argv: []string{"claude"}, Env: []string{"PATH=.:"}}).Path(); err == nil {
		t.Errorf("found %s", path)
	}
}
