package proc

import (
	"io"
	"sync"

	"tackup/term"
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
	answer term.Answer
}

func newInputQueue() *inputQueue { return &inputQueue{wake: make(chan struct{}, 1)} }

// addInput reports whether there was room.
func (q *inputQueue) addInput(input []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.bytes+len(input) > maxQueuedBytes {
		return false
	}
	q.bytes += len(input)
	q.push(queued{input: input})
	return true
}

func (q *inputQueue) addAnswer(answer term.Answer) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.answers < maxQueuedAnswers {
		q.answers++
		q.push(queued{answer: answer})
	}
}

func (q *inputQueue) push(item queued) {
	q.items = append(q.items, item)
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *inputQueue) take() []queued {
	q.mu.Lock()
	defer q.mu.Unlock()
	items := q.items
	q.items = nil
	q.bytes = 0
	q.answers = 0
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
