package leader

import (
	"io"
	"os"
	"syscall"
)

// waiting is the role of the process that is to become the job.
const waiting Role = "tackup-job"

// heldJob has its number and its group, but does not run before it is released. A Ctrl+Z could be lost otherwise.
type heldJob struct {
	pid    int
	socket *os.File
}

// startHeld starts the job's process in the foreground, as a child of our parent.
func startHeld(job Job) (heldJob, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return heldJob{}, err
	}
	theirs := os.NewFile(uintptr(pair[1]), "leader")
	defer theirs.Close()
	pid, err := syscall.ForkExec(self, job.Arguments(waiting), &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: append(job.files(), theirs.Fd()),
		Sys:   &syscall.SysProcAttr{Foreground: true, Ctty: syscall.Stdout, Cloneflags: syscall.CLONE_PARENT},
	})
	return heldJob{pid: pid, socket: os.NewFile(uintptr(pair[0]), "job")}, err
}

// release returns once the job runs, or has failed to start.
func (h heldJob) release() error {
	_, _ = h.socket.Write([]byte{0}) // if it has been killed, tackup learns that as its parent
	reply, _ := io.ReadAll(h.socket)
	if len(reply) > 0 {
		return syscall.Errno(reply[0])
	}
	return nil
}

// becomeJob is the held process's side. A successful exec closes the socket.
func becomeJob(job Job, leader *os.File) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
	if _, err := leader.Read(make([]byte, 1)); err != nil {
		return
	}
	err := Exec(job.Path, job.Argv, os.Environ())
	_, _ = leader.Write([]byte{byte(errnoOf(err))})
}
