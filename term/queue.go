package term

import (
	"io"
	"sync"
)

// Limits of what waits for a program that has stopped reading.
const (
	maxQueuedBytes   = 64 << 20
	maxQueuedAnswers = 1024
)

// inputQueue writes to a program in order, each item in one write, and never makes the sender wait.
type inputQueue struct {
	mu      sync.Mutex
	items   []queued
	bytes   int
	answers int
	wake    chan struct{}
}

// queued holds either input or an answer.
type queued struct {
	input  []byte
	answer answer
}

// add reports whether there was room.
func (q *inputQueue) add(item queued) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if item.answer != nil {
		if q.answers == maxQueuedAnswers {
			return false
		}
		q.answers++
	} else if q.bytes+len(item.input) > maxQueuedBytes {
		return false
	}
	q.items, q.bytes = append(q.items, item), q.bytes+len(item.input)
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return true
}

func (q *inputQueue) take() []queued {
	q.mu.Lock()
	defer q.mu.Unlock()
	items := q.items
	q.items, q.bytes, q.answers = nil, 0, 0
	return items
}

func (q *inputQueue) drainTo(program io.Writer, done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-q.wake:
		}
		for _, item := range q.take() {
			if item.answer != nil {
				item.input = []byte(item.answer())
			}
			if _, err := program.Write(item.input); err != nil {
				return
			}
		}
	}
}
