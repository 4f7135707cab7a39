package proc

import (
	"fmt"
	"os"
	"slices"
	"syscall"

	"tackup/term/proc/leader"
)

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
	lead := job
	lead.path = self
	lead.argv = leader.Arguments(job.path, job.argv, job.extra)
	lead.extra = append(slices.Clone(job.extra), theirs.Fd())
	lead.attributes = syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	session, leaderStatus, err := lead.start()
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
	if _, err := fmt.Fscanln(l.socket, &number); err != nil {
		return ifGone
	}
	return number
}

func (l leaderLink) jobStatus() syscall.WaitStatus {
	status := syscall.WaitStatus(l.receive(int64(syscall.SIGKILL)))
	if leader.HasEnded(status) {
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
