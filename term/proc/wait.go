package proc

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"tackup/term/proc/leader"
)

// startAndFollow calls start, and returns a function that waits for the new child to pause or end.
func startAndFollow(start func() (int, error)) (pid int, nextStatus func() syscall.WaitStatus, err error) {
	if isInit() {
		return initReaper().startAndFollow(start)
	}
	pid, err = start()
	return pid, func() syscall.WaitStatus { return leader.WaitFor(pid) }, err
}

func isInit() bool { return os.Getpid() == 1 }

// reaper waits for every child. As a container's first process, tackup adopts all orphans, and
// they would otherwise stay as zombies.
type reaper struct {
	mu       sync.Mutex
	followed map[int]chan syscall.WaitStatus
}

var initReaper = sync.OnceValue(func() *reaper {
	r := &reaper{followed: map[int]chan syscall.WaitStatus{}}
	changed := make(chan os.Signal, 1)
	signal.Notify(changed, syscall.SIGCHLD)
	go func() {
		for range changed {
			r.reap()
		}
	}()
	return r
})

func (r *reaper) startAndFollow(start func() (int, error)) (int, func() syscall.WaitStatus, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pid, err := start()
	if err != nil {
		return 0, nil, err
	}
	statuses := make(chan syscall.WaitStatus, 1)
	r.followed[pid] = statuses
	return pid, func() syscall.WaitStatus { return <-statuses }, nil
}

func (r *reaper) reap() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG|syscall.WUNTRACED, nil)
		if pid <= 0 {
			return
		}
		if statuses, ok := r.followed[pid]; ok {
			statuses <- status
		}
		if leader.HasEnded(status) {
			delete(r.followed, pid)
		}
	}
}
