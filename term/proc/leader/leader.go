// Package leader is the process that leads a pty's session, as a shell would. If the program on the pty
// led it, the kernel would discard Ctrl+Z, and hang up on the program's children when it exits.
//
// The leader is the importing program, run again with Arguments. It takes over while packages are being
// initialized. This one imports so little that its turn comes before nearly all others, which
// saves their time and memory. So it must not import fmt, strings, bytes or anything else that needs unicode.
//
// It writes numbers to a socket, one a line: the job's pid or a negative errno, and then each wait status.
// If the socket closes first, tackup was killed.
package leader

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
)

const name = "tackup-session"

// These stand for the job's descriptors in the leader's first argument.
const (
	passedMark = '+'
	closedMark = '-'
)

// Arguments returns the leader's own, for a job with these descriptors after the standard ones.
// The leader must be given the same, and then its socket.
func Arguments(path string, argv []string, extra []uintptr) []string {
	marks := []byte{passedMark, passedMark, passedMark}
	for _, descriptor := range extra {
		if descriptor == Closed {
			marks = append(marks, closedMark)
		} else {
			marks = append(marks, passedMark)
		}
	}
	return slices.Concat([]string{name, string(marks), path}, argv)
}

func init() {
	if len(os.Args) < 3 || os.Args[0] != name {
		return
	}
	marks := os.Args[1]
	files := slices.Repeat([]uintptr{Closed}, len(marks))
	for number, mark := range marks {
		if mark == passedMark {
			files[number] = uintptr(number)
		}
	}
	socket := len(marks)
	syscall.CloseOnExec(socket)
	lead(os.NewFile(uintptr(socket), "tackup"), os.Args[2], os.Args[3:], files)
	syscall.Exit(0)
}

func lead(tackup *os.File, path string, argv []string, files []uintptr) {
	tell := func(number int) { _, _ = tackup.WriteString(strconv.Itoa(number) + "\n") } // tackup may be dead
	passSignalsUp()
	attributes := &syscall.SysProcAttr{Foreground: true, Ctty: 1}
	DieWithParent(attributes)
	pid, err := ForkExec(path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: files, Sys: attributes})
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		tell(-int(errno))
		return
	}
	tell(pid)
	go func() {
		_, _ = io.Copy(io.Discard, tackup)
		_ = syscall.Kill(-pid, syscall.SIGKILL) // tackup's own group would have got it too
	}()
	status := WaitFor(pid)
	for !HasEnded(status) {
		tell(int(status))
		status = WaitFor(pid)
	}
	takeTerminalBack()
	tell(int(status))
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
