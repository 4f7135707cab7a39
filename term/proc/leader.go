package proc

import (
	"encoding/binary"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// A program on a pty runs as the job of a session leader, as it would under a shell. If it led
// the session itself, the kernel would discard Ctrl+Z, and hang up on its children when it exits.
//
// The leader is this same program, run under leaderName. It writes numbers to a socket: the job's
// pid or a negative errno, and then each wait status. If the socket closes first, tackup was killed.
const leaderName = "tackup-session"

// LeadSessionIfAsked never returns in a process that was started as a session's leader.
// A program that calls StartOnPty must call it first in main.
func LeadSessionIfAsked() {
	if os.Args[0] != leaderName {
		return
	}
	descriptor, _ := strconv.Atoi(os.Args[1]) // startUnderLeader wrote it
	syscall.CloseOnExec(descriptor)
	passOn := slices.DeleteFunc(inherited, closesOnExec)
	lead(os.NewFile(uintptr(descriptor), "tackup"), os.Args[2], os.Args[3:], passOn)
	syscall.Exit(0)
}

func lead(tackup *os.File, path string, argv []string, passOn []int) {
	tell := func(number int64) { _ = binary.Write(tackup, binary.NativeEndian, number) } // tackup may be dead
	passSignalsUp()
	job := launch{
		path: path, argv: argv, env: os.Environ(), extra: extraDescriptors(passOn),
		stdio:      Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
		attributes: syscall.SysProcAttr{Foreground: true, Ctty: 1},
	}
	dieWithParent(&job.attributes)
	pid, nextStatus, err := job.start()
	if err != nil {
		errno, _ := err.(syscall.Errno) //nolint:errorlint // ForkExec returns a bare errno
		tell(-int64(errno))
		return
	}
	tell(int64(pid))
	go func() {
		_, _ = io.Copy(io.Discard, tackup)
		_ = syscall.Kill(-pid, syscall.SIGKILL) // tackup's own group would have got it too
	}()
	status := nextStatus()
	for !hasEnded(status) {
		tell(int64(status))
		status = nextStatus()
	}
	takeTerminalBack()
	tell(int64(status))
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
	_ = unix.IoctlSetPointerInt(1, unix.TIOCSPGRP, syscall.Getpgrp()) // fails only if the pty is closed
}

// startUnderLeader makes the launch's standard output the terminal of a new session.
func startUnderLeader(job launch) (*Child, error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	leader := job
	leader.path = self
	leader.argv = slices.Concat([]string{leaderName, strconv.Itoa(firstExtra + len(job.extra)), job.path}, job.argv)
	leader.extra = append(slices.Clone(job.extra), theirs.Fd())
	leader.attributes = syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	session, leaderStatus, err := leader.start()
	_ = theirs.Close()
	if err != nil {
		_ = ours.Close()
		return nil, err
	}
	members := newFamily(0, session)
	link := leaderLink{socket: ours, nextStatus: leaderStatus}
	pid := int(link.receive(-int64(syscall.ECHILD)))
	if pid <= 0 {
		link.close()
		return nil, syscall.Errno(-pid)
	}
	return newChild(pid, members, link.jobStatus), nil
}

// leaderLink is tackup's end of the socket.
type leaderLink struct {
	socket     *os.File
	nextStatus func() syscall.WaitStatus // the leader's own
}

func (l leaderLink) receive(ifGone int64) int64 {
	var number int64
	if err := binary.Read(l.socket, binary.NativeEndian, &number); err != nil {
		return ifGone
	}
	return number
}

func (l leaderLink) jobStatus() syscall.WaitStatus {
	status := syscall.WaitStatus(l.receive(int64(syscall.SIGKILL)))
	if hasEnded(status) {
		l.close()
	}
	return status
}

// close waits for the leader to exit first, since it would take a closed socket for tackup's death.
func (l leaderLink) close() {
	for ended := false; !ended; {
		ended = hasEnded(l.nextStatus())
	}
	_ = l.socket.Close()
}

func socketPair() (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return os.NewFile(uintptr(pair[0]), "leader"), os.NewFile(uintptr(pair[1]), "tackup"), nil
}
