package proc

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// underEachLeader runs a test with a leader that stays, and with one that hands the job over.
func underEachLeader(t *testing.T, test func(t *testing.T, options PtyOptions)) {
	t.Helper()
	t.Run("brief", func(t *testing.T) { test(t, PtyOptions{}) })
	t.Run("long-lived", func(t *testing.T) { test(t, PtyOptions{IsLongLived: true}) })
}

// threeChildren starts one that ignores signals, one with a group of its own, and one with a session of its own.
const threeChildren = `
	a=$(trap '' TERM HUP; sleep 60 >/dev/null & echo $!)
	b=$(perl -e 'exit if fork; setpgrp; print $$; close STDOUT; sleep 60')
	c=$(perl -MPOSIX -e 'exit if fork; setsid; print $$; close STDOUT; close STDERR; close STDIN; sleep 60')
	echo $a $b $c up`

func TestStopSparesOnlyWhatHasASessionOfItsOwn(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, threeChildren+"; sleep 60"), options)
		pids := strings.Fields(awaitText(t, process, " up"))[:3]
		process.Stop(syscall.SIGTERM, 200*time.Millisecond)
		equal(t, living(t, pids), "false false true")
		equal(t, process.Wait(), Exit{Code: 143, Signal: syscall.SIGTERM})
	})
}

func TestChildrenOutliveAProgramThatExitsAndCanStillWrite(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, `(while echo; do sleep 0.05; done) & echo $! up`), options)
		process.Wait()
		process.Release()
		pid := strings.Fields(strings.ReplaceAll(awaitText(t, process, " up"), "|", " "))[:1]
		time.Sleep(200 * time.Millisecond) // long enough for a few more writes
		equal(t, living(t, pid), "true")
	})
}

func TestCtrlZPausesAJobThatHasSignalledItsGroup(t *testing.T) {
	const script = `for s in HUP INT QUIT TERM USR1 ALRM; do trap : $s; kill -s $s 0; done
		echo ready; read -r line; echo "got $line"; exit 7`
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, script), options)
		awaitText(t, process, "ready")
		process.Send([]byte("\x1a"))
		equal(t, <-process.Paused(), syscall.SIGTSTP)
		process.SignalGroup(syscall.SIGCONT)
		process.Send([]byte("on\r"))
		awaitText(t, process, "got on")
		equal(t, process.Wait(), Exit{Code: 7})
	})
}

func TestAJobCanPauseItselfAsItsFirstStep(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, `kill -s TSTP -- -$$`), options)
		select {
		case <-process.Paused():
		case <-process.Done():
			t.Fatal("it went on")
		}
	})
}

func TestADeathBySignalIsToldFromAnExitCode(t *testing.T) {
	ends := map[string]Exit{
		`exit 130`:       {Code: 130},
		`kill -s INT $$`: {Code: 130, Signal: syscall.SIGINT},
		`kill -s KILL 0`: {Code: 137, Signal: syscall.SIGKILL},
	}
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		for script, want := range ends {
			equal(t, startCommand(t, shellCommand(t, script), options).Wait(), want)
		}
	})
}

func TestAJobGetsItsEnvironmentUnchanged(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		command := Command{Argv: []string{"/usr/bin/env"}, Env: []string{"no.shell-keeps%=this"}}
		process := startCommand(t, command, options)
		process.Wait()
		equal(t, strings.Contains(awaitText(t, process, "no.shell-keeps%=this"), "PWD="), false)
	})
}

func TestALeadersProcessesAreNotTheJobsAndEndWithIt(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, `echo ready; read -r line`), options)
		awaitText(t, process, "ready")
		equal(t, len(process.Descendants()), 0)
		job, _ := readProcess(process.PID())
		equal(t, job.parent == os.Getpid(), options.IsLongLived && runtime.GOOS == "linux")
		process.Send([]byte("\r"))
		process.Wait()
		equal(t, len(inSession(job.session)), 0)
	})
}

func TestAKilledLeaderEndsItsJob(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		process := startCommand(t, shellCommand(t, `echo ready; read -r line`), options)
		awaitText(t, process, "ready")
		equal(t, syscall.Kill(process.family.session, syscall.SIGKILL), nil)
		equal(t, process.Wait().Signal != 0, true)
	})
}

func TestAScriptStartsAsAShellWouldStartIt(t *testing.T) {
	underEachLeader(t, func(t *testing.T, options PtyOptions) {
		t.Helper()
		path := filepath.Join(t.TempDir(), "script")
		command := Command{Argv: []string{path}}

		equal(t, os.WriteFile(path, []byte("exit 5\n"), 0o700), nil)
		equal(t, startCommand(t, command, options).Wait(), Exit{Code: 5})

		equal(t, os.WriteFile(path, fmt.Appendf(nil, "#!%s.missing\n", path), 0o700), nil)
		_, err := StartOnPty(command, newTerminal(), options)
		equal(t, errors.Is(err, syscall.ENOENT), true)
	})
}
