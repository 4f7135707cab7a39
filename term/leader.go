package term

import (
	"encoding/binary"
	"os"
	"os/exec"
	"syscall"
)

// The kernel discards Ctrl+Z in a process group whose parent is outside its
// session. So a pane with job control has a leader, in a shell's role: this same
// program, run under leaderName. It writes numbers to leaderPipe: the job's pid, or
// a negative errno, and then each wait status.
const (
	leaderName = "tackup-session"
	leaderPipe = 3
)

// LeadSessionIfAsked never returns in a process that was started as a pane's
// leader. A program that uses Options.JobControl must call it first in main.
func LeadSessionIfAsked() {
	if os.Args[0] == leaderName {
		lead(os.Args[1], os.Args[2:])
		os.Exit(0)
	}
}

func lead(path string, argv []string) {
	syscall.CloseOnExec(leaderPipe)
	pipe := os.NewFile(leaderPipe, "leader")
	tell := func(number int64) { _ = binary.Write(pipe, binary.NativeEndian, number) }
	attributes := &syscall.SysProcAttr{Foreground: true, Ctty: 1}
	dieWithParent(attributes)
	pid, err := syscall.ForkExec(path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: attributes})
	if errno, failed := err.(syscall.Errno); failed { //nolint:errorlint // ForkExec returns a bare errno
		tell(-int64(errno))
		return
	}
	for tell(int64(pid)); ; {
		status := nextStatus(pid)
		if tell(int64(status)); status.Exited() || status.Signaled() {
			return
		}
	}
}

func startUnderLeader(cmd *exec.Cmd) (job, error) {
	self, err := ownExecutable()
	if err != nil {
		return job{}, err
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return job{}, err
	}
	cmd.Args = append([]string{leaderName, cmd.Path}, cmd.Args...)
	cmd.Path, cmd.ExtraFiles = self, []*os.File{writer}
	err = cmd.Start()
	_ = writer.Close()
	if err != nil {
		_ = reader.Close()
		return job{}, err
	}
	receive := func(ifGone int64) (number int64) {
		if binary.Read(reader, binary.NativeEndian, &number) != nil {
			return ifGone
		}
		return number
	}
	reap := func() {
		_ = cmd.Wait()
		_ = reader.Close()
	}
	pid := receive(-int64(syscall.ECHILD))
	if pid < 0 {
		reap()
		return job{}, syscall.Errno(-pid)
	}
	return job{pid: int(pid), session: cmd.Process.Pid, nextStatus: func() syscall.WaitStatus {
		status := syscall.WaitStatus(receive(int64(syscall.SIGKILL)))
		if status.Exited() || status.Signaled() {
			reap()
		}
		return status
	}}, nil
}
