package lab

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"time"
)

// trialsPerCore bounds the memory that idle CLIs take.
const trialsPerCore = 6

// job is a trial of a real CLI. It calls started once the CLI is past its start.
type job struct {
	length time.Duration // a guess
	isBusy bool          // it keeps a core busy after its start too
	run    func(started func())
}

// queue runs the longest jobs first. Most CLIs take a whole core to start, and then wait,
// so only their starts take turns. The zero value is ready, and safe for concurrent use.
type queue struct {
	mu                sync.Mutex
	waiting           []job
	starting, running int
}

func (q *queue) add(jobs ...job) {
	q.change(func() {
		q.waiting = append(q.waiting, jobs...)
		slices.SortStableFunc(q.waiting, func(a, b job) int { return cmp.Compare(b.length, a.length) })
	})
}

// change edits the queue, and then starts all that there is room for.
func (q *queue) change(edit func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	edit()
	cores := runtime.GOMAXPROCS(0)
	// The extra start fills the gaps in which another waits for its terminal or its disk.
	for len(q.waiting) > 0 && q.starting <= cores && q.running < trialsPerCore*cores {
		next := q.waiting[0]
		q.waiting = q.waiting[1:]
		q.starting++
		q.running++
		go q.run(next)
	}
}

func (q *queue) run(next job) {
	started := sync.OnceFunc(func() { q.change(func() { q.starting-- }) })
	if next.isBusy {
		next.run(func() {})
	} else {
		next.run(started)
	}
	started()
	q.change(func() { q.running-- })
}

// guessLength needs only to put the trials in order.
func guessLength(plan Plan) time.Duration {
	const (
		ownRetries = 30 * time.Second // Codex's, after a 503
		shortWait  = 6 * time.Second
		// A target's startTime allows for a busy machine.
		busyFactor = 5
	)
	scenario := plan.Scenario
	cli, _ := findTarget(plan.Harness.Name)
	start := cli.startTime / busyFactor
	switch {
	case scenario.CatchesStall:
		return start + cli.startTime
	case scenario.Budget.Retries > 0:
		return 2*start + ownRetries
	case scenario.Want.Resumes:
		return 2*start + shortWait
	case scenario.needsUser(), scenario.has(BadKey), scenario.has(Throttled), scenario.has(Unavailable):
		return start + shortWait
	}
	return start
}
