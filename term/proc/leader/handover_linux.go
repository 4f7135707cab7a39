package leader

import (
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
)

const (
	self = "/proc/self/exe"

	// lastStep is the argument with which the shell turns into tackup again, to do what it cannot.
	lastStep = "--end-of-tackup-session"

	anchorScript = `while read -r _; do :; done`
	// The input is tackup's socket. Closing standard error ends the anchor.
	leaderScript = `read -r _ || kill -9 "-$1"; exec "$2" ` + lastStep + ` 2>&-`
)

// handOver starts the job as a child of tackup's, which then gets its exact statuses. All that is left for the
// leader is to wait until tackup writes a line at the job's end. So it turns into a shell, which is far smaller.
//
// It returns only if the system has no shell or cannot start a sibling, and has then started nothing.
func handOver(tackup *os.File, job Job) {
	const executable = 1
	if syscall.Access(shell, executable) != nil {
		return
	}
	held, err := startHeld(job)
	if err != nil {
		return
	}
	signal.Ignore() // which both shells inherit
	anchor, err := startAnchor(held.pid)
	if err == nil {
		err = held.release()
	}
	Start{Job: held.pid, Errno: errnoOf(err), Anchor: anchor}.tell(tackup)
	if err == nil {
		becomeShell(tackup, held.pid)
	}
	syscall.Exit(1)
}

// startAnchor puts an idle shell in the job's group, until our standard error is closed.
// The kernel heeds Ctrl+Z only in a group that has a member whose parent is in the session.
func startAnchor(group int) (pid int, err error) {
	var pipe [2]int
	if err := syscall.Pipe2(pipe[:], syscall.O_CLOEXEC); err != nil {
		return 0, err
	}
	if err := syscall.Dup3(pipe[1], syscall.Stderr, 0); err != nil {
		return 0, err
	}
	return syscall.ForkExec(shell, []string{"sh", "-c", anchorScript, "tackup-anchor"}, &syscall.ProcAttr{
		Files: []uintptr{uintptr(pipe[0])},
		Sys:   &syscall.SysProcAttr{Setpgid: true, Pgid: group},
	})
}

// becomeShell returns only if it fails. The leader's exit then hangs up on the job, which has only just begun.
func becomeShell(tackup *os.File, group int) {
	_ = syscall.Dup3(int(tackup.Fd()), syscall.Stdin, 0)
	argv := []string{"sh", "-c", leaderScript, "tackup-leader", strconv.Itoa(group), pathByDescriptor(self)}
	// Under this path its name is not sh, so killall sh cannot hang up on the job.
	_ = syscall.Exec(pathByDescriptor(shell), argv, nil)
}

// pathByDescriptor returns a path that leads to the same file after an exec, or an upgrade.
func pathByDescriptor(path string) string {
	const pathOnly = 0x200000 // O_PATH, which needs no right to read
	descriptor, _ := syscall.Open(path, pathOnly, 0)
	return "/proc/self/fd/" + strconv.Itoa(descriptor)
}

// playHelpingRole returns unless this process is a step of a handover.
func playHelpingRole() {
	switch {
	case hasJobAs(waiting):
		becomeJob(receiveJob())
	case slices.Index(os.Args, lastStep) == 1:
		takeTerminalBack()
		WaitFor(-1) // the anchor
	default:
		return
	}
	syscall.Exit(0)
}
