package term

import (
	"slices"
	"syscall"
	"time"
)

const (
	familyPoll = 10 * time.Millisecond
	killWait   = 2 * time.Second // a process stuck in the kernel must not hold us for ever
)

// processInfo is a row of the system's process table.
type processInfo struct {
	pid, parent, session int
	started              uint64 // tells a process from a later one with its number
}

// family finds all that a child started: the members of its session, those that
// inherited a mark in their environment, and the descendants of both.
type family struct {
	session int
	mark    string
	seen    []processInfo
}

func (f *family) living() []processInfo {
	all := listProcesses()
	member := map[int]bool{}
	for _, p := range all {
		member[p.pid] = p.session == f.session || f.hasSeen(p) || hasInEnvironment(p, f.mark)
	}
	for grew := true; grew; {
		grew = false
		for _, p := range all {
			if member[p.parent] && !member[p.pid] {
				member[p.pid], grew = true, true
			}
		}
	}
	f.seen = slices.DeleteFunc(all, func(p processInfo) bool { return !member[p.pid] })
	return f.seen
}

func (f *family) hasSeen(p processInfo) bool {
	return slices.ContainsFunc(f.seen, func(old processInfo) bool { return old.pid == p.pid && old.started == p.started })
}

// Stop ends the child and everything that it started. The process group gets
// signal first, so that it can tidy up; what is left after grace is killed.
// One goroutine at a time may call it.
func (c *Child) Stop(signal syscall.Signal, grace time.Duration) {
	if len(c.family.living()) == 0 { // also notes descendants before they lose their parent
		<-c.done
		return
	}
	deadline := time.Now().Add(grace)
	c.Signal(signal)
	c.Signal(syscall.SIGCONT)
	select {
	case <-c.done:
	case <-time.After(grace):
	}
	for _, p := range c.family.living() {
		_ = syscall.Kill(p.pid, syscall.SIGTERM)
	}
	for {
		left, overdue := c.family.living(), time.Since(deadline)
		if len(left) == 0 || overdue > killWait {
			return
		}
		for i := 0; overdue >= 0 && i < len(left); i++ {
			_ = syscall.Kill(left[i].pid, syscall.SIGKILL)
		}
		time.Sleep(familyPoll)
	}
}
