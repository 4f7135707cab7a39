package term

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Command says what to run. Env is the whole environment.
type Command struct {
	Argv []string
	Env  []string
	Dir  string
}

// Path finds the program on the command's own PATH. As in package exec, a relative
// entry does not count, or a project could supply its own "claude".
func (c Command) Path() (string, error) {
	name := c.Argv[0]
	if strings.Contains(name, "/") {
		return exec.LookPath(name)
	}
	var folders []string
	for _, entry := range c.Env {
		if list, ok := strings.CutPrefix(entry, "PATH="); ok {
			folders = filepath.SplitList(list)
		}
	}
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(folder) {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// Exit is how a process ended. A death by signal n has the code 128 + n, as in a shell.
type Exit struct {
	Code   int
	Signal syscall.Signal
}

// Child is a process in a session of its own, with all that it starts.
type Child struct {
	pid    int
	family family
	paused chan struct{}
	done   chan struct{}
	exit   Exit
}

// Stdio is a child's standard input, output and error. A nil file is the null device.
type Stdio struct{ In, Out, Err *os.File }

// Spawn starts a command with no controlling terminal.
func Spawn(command Command, stdio Stdio) (*Child, error) {
	return spawn(command, stdio, false, false)
}

// spawn makes stdio.Out the controlling terminal if onTerminal is set. With
// jobControl a leader holds the session, and the command runs as its job.
func spawn(command Command, stdio Stdio, onTerminal, jobControl bool) (*Child, error) {
	path, err := command.Path()
	if err != nil {
		return nil, err
	}
	mark := "TACKUP_SESSION_" + rand.Text()[:10] + "=1"
	cmd := &exec.Cmd{
		Path: path, Args: command.Argv, Dir: command.Dir, Env: append(slices.Clone(command.Env), mark),
		SysProcAttr: &syscall.SysProcAttr{Setsid: true, Setctty: onTerminal, Ctty: 1},
	}
	if stdio.In != nil { // a nil file in the interface would close the descriptor
		cmd.Stdin = stdio.In
	}
	cmd.Stdout, cmd.Stderr = stdio.Out, stdio.Err
	dieWithParent(cmd.SysProcAttr)
	start := startDirectly
	if jobControl {
		start = startUnderLeader
	}
	job, err := start(cmd)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", command.Argv[0], err)
	}
	c := &Child{
		pid: job.pid, family: family{session: job.session, mark: mark},
		paused: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go c.follow(job.nextStatus)
	return c, nil
}

// job is a started process, and the source of its wait statuses.
type job struct {
	pid, session int
	nextStatus   func() syscall.WaitStatus
}

func startDirectly(cmd *exec.Cmd) (job, error) {
	if err := cmd.Start(); err != nil {
		return job{}, err
	}
	pid := cmd.Process.Pid
	_ = cmd.Process.Release() // exec cannot report a pause, so nextStatus does the waiting
	return job{pid: pid, session: pid, nextStatus: func() syscall.WaitStatus { return nextStatus(pid) }}, nil
}

// nextStatus waits for a child of this process to pause or end.
func nextStatus(pid int) syscall.WaitStatus {
	for {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); !errors.Is(err, syscall.EINTR) {
			return status
		}
	}
}

func (c *Child) follow(next func() syscall.WaitStatus) {
	defer close(c.done)
	for {
		switch status := next(); {
		case status.Exited():
			c.exit = Exit{Code: status.ExitStatus()}
			return
		case status.Signaled():
			c.exit = Exit{Code: 128 + int(status.Signal()), Signal: status.Signal()}
			return
		}
		select {
		case c.paused <- struct{}{}:
		default:
		}
	}
}

// PID is the process's number, and that of its group.
func (c *Child) PID() int { return c.pid }

// Done is closed when the process has ended. Those that it started may live on until Stop.
func (c *Child) Done() <-chan struct{} { return c.done }

// Paused receives when the process stops itself, as on Ctrl+Z. SIGCONT wakes it.
func (c *Child) Paused() <-chan struct{} { return c.paused }

// Wait returns how the process ended, once it has.
func (c *Child) Wait() Exit {
	<-c.done
	return c.exit
}

// Signal signals the process group, since launchers leave signals to their children.
func (c *Child) Signal(signal syscall.Signal) {
	select {
	case <-c.done: // the number may be another's by now
	default:
		_ = syscall.Kill(-c.pid, signal) // fails only if the group has just ended
	}
}
