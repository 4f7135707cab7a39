package driver

import (
	"sync"
	"time"
)

// board is where the supervisor posts the State for the UI to read. It is safe for concurrent use.
type board struct {
	mu      sync.Mutex
	state   State
	changed chan struct{}
}

func newBoard(state State) *board { return &board{state: state, changed: make(chan struct{}, 1)} }

func (b *board) post(change func(*State)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.state)
	b.wake()
}

// wake tells the reader that something has changed. It never waits.
func (b *board) wake() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *board) read() State {
	b.mu.Lock()
	defer b.mu.Unlock()
	state := b.state
	if state.Phase == Running && !state.confirmAt.IsZero() {
		state.Confirming = max(time.Until(state.confirmAt), time.Millisecond)
	}
	return state
}

func (b *board) setPhase(phase Phase) {
	b.post(func(s *State) { s.Phase = phase })
}

func (b *board) setNotice(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.state.Notice != text {
		b.state.Notice = text
		b.wake()
	}
}
