package proc

import (
	"slices"
	"syscall"
	"time"
)

const (
	familyPoll = 10 * time.Millisecond
	killWait   = 2 * time.Second // a process stuck in the kernel must not hold us for ever
)

// Exit is how a process ended. A death by signal n has the code 128 + n, as in a shell.
type Exit struct {
	Code   int
	Signal syscall.Signal
}

// Child is a process that tackup started.
type Child struct {
	pid    int
	family *family
	paused chan syscall.Signal
	done   chan struct{}
	exit   Exit
}

func newChild(pid int, members *family, nextStatus func() syscall.WaitStatus) *Child {
	c := &Child{pid: pid, family: members, paused: make(chan syscall.Signal, 1), done: make(chan struct{})}
	go c.follow(nextStatus)
	return c
}

func (c *Child) follow(nextStatus func() syscall.WaitStatus) {
	defer close(c.done)
	for {
		status := nextStatus()
		switch {
		case status.Exited():
			c.exit = Exit{Code: status.ExitStatus()}
			return
		case status.Signaled():
			c.exit = Exit{Code: 128 + int(status.Signal()), Signal: status.Signal()}
			return
		}
		select {
		case c.paused <- status.StopSignal():
		default:
		}
	}
}

// PID is the process's number.
func (c *Child) PID() int { return c.pid }

// Done is closed when the process has ended. Those that it started may live on.
func (c *Child) Done() <-chan struct{} { return c.done }

// Paused receives the signal that has stopped the process, as on Ctrl+Z. SIGCONT wakes it.
func (c *Child) Paused() <-chan syscall.Signal { return c.paused }

// IsPaused reports whether the process is stopped now.
func (c *Child) IsPaused() bool {
	now, alive := readProcess(c.pid)
	return alive && now.paused
}

// Wait returns how the process ended, once it has.
func (c *Child) Wait() Exit {
	<-c.done
	return c.exit
}

// Ended reports whether the process has ended.
func (c *Child) Ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Signal signals the process alone.
func (c *Child) Signal(signal syscall.Signal) {
	if !c.Ended() { // or the number may be another's
		_ = syscall.Kill(c.pid, signal) // fails only if it has just ended
	}
}

// SignalGroup signals the process and its children, as a terminal or a shell would.
func (c *Child) SignalGroup(signal syscall.Signal) {
	switch {
	case c.family.session == 0: // the group is ours too
		Group(c.family.living()).Signal(signal)
	case !c.Ended():
		_ = syscall.Kill(-c.pid, signal) // fails only if it has just ended
	}
}

// Descendants returns what the process has started so far, apart from whatever has a session of its own.
func (c *Child) Descendants() Group {
	var descendants Group
	for _, member := range c.family.living() {
		if member.pid != c.pid {
			descendants = append(descendants, member)
		}
	}
	return descendants
}

// HasDetachedDescendant reports whether the process has a descendant in a session of its own.
// That is how the agent CLIs run their tools, and not how they run MCP servers.
func (c *Child) HasDetachedDescendant() bool {
	root, alive := readProcess(c.pid)
	isDetached := func(p process) bool { return p.session != root.session }
	return alive && slices.ContainsFunc(withDescendants([]process{root}, listProcesses()), isDetached)
}

// Stop ends the process and what it started, apart from whatever has a session of its own.
// Its group gets signal first, so that it can tidy up. What is left after grace is killed.
func (c *Child) Stop(signal syscall.Signal, grace time.Duration) {
	deadline := time.Now().Add(grace)
	c.SignalGroup(signal)
	c.SignalGroup(syscall.SIGCONT)
	select {
	case <-c.done:
	case <-time.After(grace):
	}
	c.EndFamily(deadline)
}

// EndFamily sends SIGTERM to what is left of the process and its family, and SIGKILL at the deadline.
func (c *Child) EndFamily(deadline time.Time) {
	left := Group(c.family.living())
	left.Signal(syscall.SIGTERM)
	left.Signal(syscall.SIGCONT)
	for len(left) > 0 && time.Since(deadline) < killWait {
		if time.Now().After(deadline) {
			left.Signal(syscall.SIGKILL)
		}
		time.Sleep(familyPoll)
		left = c.family.living()
	}
	c.Signal(syscall.SIGKILL) // it may have moved to a session of its own, but it is still the one to stop
	select {
	case <-c.done:
	case <-time.After(killWait):
	}
}
