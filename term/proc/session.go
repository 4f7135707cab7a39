package proc

import (
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"tackup/term/proc/leader"
)

// startUnderLeader makes the launch's standard output the terminal of a new session.
func startUnderLeader(job launch, role leader.Role) (*Child, error) {
	link, err := startLeader(job, role)
	if err != nil {
		return nil, err
	}
	start := link.receiveStart()
	if start.Errno != 0 {
		link.close()
		if start.Job != 0 {
			leader.WaitFor(start.Job)
		}
		return nil, start.Errno
	}
	link.members.anchor = start.Anchor
	if start.Anchor == 0 {
		return newChild(start.Job, link.members, link.relayedStatus), nil
	}
	return newChild(start.Job, link.members, func() syscall.WaitStatus { return link.ownStatus(start.Job) }), nil
}

// leaderLink is tackup's end of the socket.
type leaderLink struct {
	socket     *os.File
	members    *family
	nextStatus func() syscall.WaitStatus // the leader's own
}

func startLeader(job launch, role leader.Role) (leaderLink, error) {
	self, err := ownExecutable()
	if err != nil {
		return leaderLink{}, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return leaderLink{}, err
	}
	defer theirs.Close()
	lead := job
	lead.path = self
	lead.argv = leader.Job{Path: job.path, Argv: job.argv, Extra: job.extra}.Arguments(role)
	lead.extra = append(slices.Clone(job.extra), theirs.Fd())
	lead.attributes = syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	session, nextStatus, err := lead.start()
	if err != nil {
		_ = ours.Close()
		return leaderLink{}, err
	}
	return leaderLink{socket: ours, members: newFamily(0, session), nextStatus: nextStatus}, nil
}

func (l leaderLink) receiveStart() leader.Start {
	var start leader.Start
	if _, err := fmt.Fscanf(l.socket, "%d\n%d\n%d\n", &start.Job, &start.Errno, &start.Anchor); err != nil {
		return leader.Start{Errno: syscall.ECHILD}
	}
	return start
}

// relayedStatus waits for a job that is the leader's child.
func (l leaderLink) relayedStatus() syscall.WaitStatus {
	var status syscall.WaitStatus
	if _, err := fmt.Fscanln(l.socket, &status); err != nil {
		status = syscall.WaitStatus(syscall.SIGKILL) // it dies with the leader
	}
	if leader.HasEnded(status) {
		l.close()
	}
	return status
}

// ownStatus waits for a job that has been handed over.
func (l leaderLink) ownStatus(job int) syscall.WaitStatus {
	status := leader.WaitFor(job)
	if leader.HasEnded(status) {
		_ = unix.Send(int(l.socket.Fd()), []byte("\n"), unix.MSG_NOSIGNAL) // the leader may have been killed
		l.close()
	}
	return status
}

// close waits for the leader to exit first, since it would take a closed socket for tackup's death.
func (l leaderLink) close() {
	for ended := false; !ended; {
		ended = leader.HasEnded(l.nextStatus())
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
