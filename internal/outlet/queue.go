package outlet

import (
	"errors"
	"io"
	"sync"
	"time"
)

// Limits of what may wait in a queue.
const (
	maxLogBytes    = 64 << 20
	maxOutputBytes = 4 << 20
)

const (
	// logPatience is how long a log's reader may take nothing, once tackup has only the log left to write.
	logPatience = 5 * time.Second
	// hurriedPatience is the same for any reader, after a signal.
	hurriedPatience = time.Second
	// writeSize is small enough that a slow reader is seen to make progress.
	writeSize = 32 << 10
)

// ErrStalled says that a queue was given up, since its reader took too little.
var ErrStalled = errors.New("its reader has stalled")

// Queue writes in order from a goroutine of its own. After an error it drops what it is given, and
// Flush returns the error. It is safe for concurrent use.
type Queue struct {
	out      io.Writer
	limit    int
	lossless bool

	mu       sync.Mutex
	progress *sync.Cond
	waiting  []byte
	unsent   int // what is waiting, and what is being written
	patience time.Duration
	err      error
}

// NewLog returns a queue whose Write never waits. It fails if its reader falls 64 MiB behind.
func NewLog(out io.Writer) *Queue {
	q := &Queue{out: out, limit: maxLogBytes, patience: logPatience}
	q.progress = sync.NewCond(&q.mu)
	return q
}

// NewOutput returns a queue that loses nothing. Once it holds 4 MiB, Write waits for the reader, as a pipe does.
func NewOutput(out io.Writer) *Queue {
	q := &Queue{out: out, limit: maxOutputBytes, lossless: true}
	q.progress = sync.NewCond(&q.mu)
	return q
}

func (q *Queue) Write(data []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lossless {
		q.awaitLevel(q.limit)
	}
	if q.err == nil && q.unsent > q.limit {
		q.err = ErrStalled
	}
	if q.err != nil {
		return 0, q.err
	}
	if q.unsent == 0 && len(data) > 0 {
		go q.drain()
	}
	q.waiting = append(q.waiting, data...)
	q.unsent += len(data)
	return len(data), nil
}

// Flush waits until all is written, and returns why anything was not.
func (q *Queue) Flush() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.awaitLevel(0)
	return q.err
}

// Hurry makes every wait, now and later, give up on a reader that takes nothing for a second.
func (q *Queue) Hurry() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.patience = hurriedPatience
	q.progress.Broadcast()
}

func (q *Queue) awaitLevel(level int) {
	for q.err == nil && q.unsent > level {
		if q.patience == 0 {
			q.progress.Wait()
			continue
		}
		giveUp := time.AfterFunc(q.patience, func() { q.fail(ErrStalled) })
		q.progress.Wait()
		giveUp.Stop()
	}
}

func (q *Queue) fail(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err == nil {
		q.err = err
	}
	q.waiting = nil
	q.progress.Broadcast()
}

// drain runs for as long as there is something to write.
func (q *Queue) drain() {
	for chunk := q.next(0); len(chunk) > 0; chunk = q.next(len(chunk)) {
		if _, err := q.out.Write(chunk); err != nil {
			q.fail(err)
			return
		}
	}
}

// next notes what has been written, and returns what to write now.
func (q *Queue) next(written int) []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.unsent -= written
	q.progress.Broadcast()
	size := min(len(q.waiting), writeSize)
	chunk := q.waiting[:size]
	q.waiting = q.waiting[size:]
	return chunk
}
