package term

import (
	"sync"
	"time"
)

// outerWait bounds how long a program's query waits for the outer terminal.
const outerWait = 200 * time.Millisecond

// latch holds answers back until the outer terminal has replied, or has once taken too long.
type latch struct {
	opened chan struct{}
	once   sync.Once
}

func newLatch() *latch {
	return &latch{opened: make(chan struct{})}
}

func (l *latch) open() {
	l.once.Do(func() { close(l.opened) })
}

func (l *latch) wait() {
	select {
	case <-l.opened:
	case <-time.After(outerWait):
		l.open()
	}
}
