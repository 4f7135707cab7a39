package proc

import (
	"bytes"
	"os"
	"sync"

	"tackup/term"
	"tackup/term/nowait"
)

// Limits of what waits for a program that has stopped reading.
const (
	maxQueuedBytes   = 64 << 20
	maxQueuedAnswers = 1024
)

// inputQueue writes to a program in order, each item in one write, and never makes the sender wait.
type inputQueue struct {
	program *os.File // it is non-blocking

	mu      sync.Mutex
	writing bool // drain has taken items, and may not have written them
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

func newInputQueue(program *os.File) *inputQueue {
	return &inputQueue{program: program, wake: make(chan struct{}, 1)}
}

// addInput writes at once unless something is ahead of it. It reports whether there was room.
func (q *inputQueue) addInput(input []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.bytes+len(input) > maxQueuedBytes {
		return false
	}
	if !q.writing && len(q.items) == 0 {
		input = input[q.writeNow(input):]
	}
	if len(input) > 0 {
		q.bytes += len(input)
		q.push(queued{input: bytes.Clone(input)})
	}
	return true
}

func (q *inputQueue) writeNow(input []byte) (written int) {
	raw, err := q.program.SyscallConn()
	if err == nil { // and a pty that is closed takes nothing
		_ = raw.Control(func(descriptor uintptr) { written = nowait.Write(int(descriptor), input) })
	}
	return written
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
	q.writing = len(items) > 0
	q.items = nil
	q.bytes = 0
	q.answers = 0
	return items
}

func (q *inputQueue) drain(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-q.wake:
		}
		for items := q.take(); len(items) > 0; items = q.take() {
			if err := q.write(items); err != nil {
				return
			}
		}
	}
}

func (q *inputQueue) write(items []queued) error {
	for _, item := range items {
		if item.answer != nil {
			item.input = []byte(item.answer())
		}
		rest := item.input[q.writeNow(item.input):]
		if len(rest) == 0 {
			continue
		}
		if _, err := q.program.Write(rest); err != nil {
			return err
		}
	}
	return nil
}
