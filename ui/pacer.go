package ui

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Output that nobody typed is drawn at a slower rate. That saves CPU, and leaves
// Bubble Tea free to draw an echo at once instead of at its next frame.
const (
	slowGap = 30 * time.Millisecond
	fastGap = time.Millisecond

	fastAfterKey   = 8 * time.Millisecond
	fastAfterStart = 100 * time.Millisecond
)

// Nobody can read a flood, so its frames wait for a lull, or for floodGap.
const (
	floodBytes = 128 << 10 // between two frames
	floodLull  = 8 * time.Millisecond
	floodGap   = 80 * time.Millisecond
)

// refreshMsg says that the session has changed.
type refreshMsg struct{}

// pacer turns a session's changes into messages, at a bounded rate. It sleeps while there are none.
type pacer struct {
	typed    chan struct{}
	flooding atomic.Bool
}

func newPacer() *pacer {
	return &pacer{typed: make(chan struct{}, 1)}
}

// expectEcho must come before the key is sent.
func (p *pacer) expectEcho() {
	select {
	case p.typed <- struct{}{}:
	default:
	}
}

// noteFrame takes how many bytes of output went into a frame.
func (p *pacer) noteFrame(written int64) {
	p.flooding.Store(written > floodBytes)
}

func (p *pacer) run(ctx context.Context, changed <-chan struct{}, send func(tea.Msg)) {
	s := schedule{changed: changed, rest: time.NewTimer(0), fastUntil: time.Now().Add(fastAfterStart)}
	defer s.rest.Stop()
	for {
		due := false
		select {
		case <-ctx.Done():
			return
		case <-p.typed:
			s.keyTyped()
		case <-s.rest.C:
			due = s.restEnded(p.flooding.Load())
		case <-s.changes():
			due = true
		}
		if due {
			send(refreshMsg{})
			s.sent()
		}
	}
}

// schedule is the state of pacer.run. After each message it rests, and does not wake for changes.
type schedule struct {
	changed   <-chan struct{}
	rest      *time.Timer
	resting   bool
	unsent    bool // a change has been taken, and not yet sent
	sentAt    time.Time
	fastUntil time.Time
}

func (s *schedule) changes() <-chan struct{} {
	if s.resting {
		return nil
	}
	return s.changed
}

func (s *schedule) takeChange() bool {
	select {
	case <-s.changed:
		s.unsent = true
		return true
	default:
		return false
	}
}

// keyTyped makes an older change wait for the echo, or it would take the frame that the echo needs.
func (s *schedule) keyTyped() {
	s.fastUntil = time.Now().Add(fastAfterKey)
	if !s.resting {
		return
	}
	s.resting = false
	hasOlderChange := s.takeChange()
	if hasOlderChange {
		s.rest.Reset(fastAfterKey)
	}
}

// restEnded reports whether a message is due.
func (s *schedule) restEnded(flooding bool) bool {
	stillComing := s.takeChange()
	if stillComing && flooding && time.Since(s.sentAt) < floodGap {
		s.rest.Reset(floodLull)
		return false
	}
	s.resting = false
	return s.unsent
}

func (s *schedule) sent() {
	s.sentAt = time.Now()
	s.unsent = false
	s.resting = true
	if s.sentAt.Before(s.fastUntil) {
		s.rest.Reset(fastGap)
	} else {
		s.rest.Reset(slowGap)
	}
}
