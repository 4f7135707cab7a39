// Package leader is the process that leads a pty's session, as a shell would. If the program on the pty
// led it, the kernel would discard Ctrl+Z, and hang up on the program's children when it exits.
//
// The leader is the importing program, run again with a job's Arguments. It takes over while packages are being
// initialized. This one imports so little that its turn comes before nearly all others, which
// saves their time and memory. So it must not import fmt, strings, bytes or anything else that needs unicode.
//
// It writes numbers to a socket, one a line: a Start, and then each wait status of a job that is its own child.
// If the socket closes before the job is known to have ended, tackup was killed.
package leader

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

// Role is what a copy of tackup is to do. It stands in place of the program's name.
type Role string

// The roles of a leader.
const (
	// Parent starts the job as its own child, and passes on its statuses.
	Parent Role = "tackup-session"
	// Handover takes a little longer, and then less memory: see handOver. Where that cannot work, it is Parent.
	Handover Role = "tackup-handover"
)

// Start is a leader's first report.
type Start struct {
	Job   int
	Errno syscall.Errno
	// Anchor is zero unless the leader has handed the job over.
	Anchor int
}

func init() {
	playHelpingRole()
	if !hasJobAs(Parent) && !hasJobAs(Handover) {
		return
	}
	job, tackup := receiveJob()
	if hasJobAs(Handover) {
		handOver(tackup, job)
	}
	lead(tackup, job)
	syscall.Exit(0)
}

func hasJobAs(role Role) bool { return len(os.Args) > 3 && os.Args[0] == string(role) }

func lead(tackup *os.File, job Job) {
	passSignalsUp()
	attributes := &syscall.SysProcAttr{Foreground: true, Ctty: syscall.Stdout}
	DieWithParent(attributes)
	pid, err := ForkExec(job.Path, job.Argv, &syscall.ProcAttr{Env: os.Environ(), Files: job.files(), Sys: attributes})
	Start{Job: pid, Errno: errnoOf(err)}.tell(tackup)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, tackup)
		_ = syscall.Kill(-pid, syscall.SIGKILL) // tackup's own group would have got it too
	}()
	status := WaitFor(pid)
	for !HasEnded(status) {
		tell(tackup, int(status))
		status = WaitFor(pid)
	}
	takeTerminalBack()
	tell(tackup, int(status))
}

func errnoOf(err error) syscall.Errno {
	errno, _ := errors.AsType[syscall.Errno](err)
	return errno
}

func (s Start) tell(tackup *os.File) {
	tell(tackup, s.Job)
	tell(tackup, int(s.Errno))
	tell(tackup, s.Anchor)
}

func tell(tackup *os.File, number int) {
	_, _ = tackup.WriteString(strconv.Itoa(number) + "\n") // tackup may be dead
}

// passSignalsUp makes the leader stand for tackup, and keeps a hang-up from ending it before its job.
func passSignalsUp() {
	parent := os.Getppid()
	received := make(chan os.Signal, len(CancellingSignals))
	for _, number := range CancellingSignals {
		if !signal.Ignored(number) {
			signal.Notify(received, number)
		}
	}
	go func() {
		for each := range received {
			if number, ok := each.(syscall.Signal); ok && os.Getppid() == parent {
				_ = syscall.Kill(parent, number)
			}
		}
	}()
}

// takeTerminalBack spares the job's children: as a leader exits, the foreground group gets SIGHUP.
func takeTerminalBack() {
	signal.Ignore(syscall.SIGTTOU)
	setForeground(syscall.Stdout, syscall.Getpgrp())
}
