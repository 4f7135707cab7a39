package proc

import (
	"slices"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// process is a row of the system's process table.
type process struct {
	pid, parent, session int
	paused               bool
	started              uint64 // tells a process from a later one with its number
}

func (p process) is(other process) bool { return p.pid == other.pid && p.started == other.started }

// Group is a set of processes, as they were at one moment.
type Group []process

// Signal signals those that still live, and have not moved to another session.
func (g Group) Signal(signal syscall.Signal) {
	for _, member := range g {
		now, alive := readProcess(member.pid)
		if alive && now.is(member) && now.session == member.session {
			_ = syscall.Kill(member.pid, signal) // fails only if it has just ended
		}
	}
}

// family finds a child and what it started, apart from whatever moved to another session.
type family struct {
	root int
	// session is the one that was made for the child, or zero if the child shares tackup's.
	session int
	anchor  int // a helper of that session's leader, if it has one

	mu      sync.Mutex
	founder process   // the root or the session's leader, as first seen
	seen    []process // in a shared session, this is the only link to a process that has lost its parent
}

func newFamily(root, session int) *family {
	f := &family{root: root, session: session}
	if session != 0 {
		f.founder, _ = readProcess(session)
	} else {
		f.founder, _ = readProcess(root)
		f.seen = []process{f.founder}
	}
	return f
}

func (f *family) living() []process {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.session != 0 {
		return f.sessionMembers()
	}
	ours, _ := unix.Getsid(0)
	f.seen = withDescendants(f.seen, inSession(ours))
	return slices.Clone(f.seen)
}

func (f *family) sessionMembers() []process {
	var members []process
	for _, member := range inSession(f.session) {
		isLeader := member.pid == f.session
		if isLeader && !member.is(f.founder) {
			return nil // our session has ended, and its number is another's
		}
		isOurs := isLeader && member.pid != f.root || member.pid == f.anchor
		if !isOurs { // tackup's own leave by themselves
			members = append(members, member)
		}
	}
	return members
}

func inSession(session int) []process {
	return slices.DeleteFunc(listProcesses(), func(p process) bool { return p.session != session })
}

// withDescendants returns those of all that are roots, or descend from one.
func withDescendants(roots, all []process) []process {
	children := map[int][]process{}
	var members []process
	for _, p := range all {
		if slices.ContainsFunc(roots, p.is) {
			members = append(members, p)
		} else {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	for i := 0; i < len(members); i++ {
		members = append(members, children[members[i].pid]...)
	}
	return members
}

// KillTree kills a process that tackup started, and its descendants in the same session.
func KillTree(pid int) {
	if root, alive := readProcess(pid); alive {
		Group(withDescendants([]process{root}, inSession(root.session))).Signal(syscall.SIGKILL)
	}
}
