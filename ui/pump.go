package ui

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Output that nobody typed is drawn at a calm rate. That saves CPU, and leaves
// Bubble Tea free to draw an echo at once instead of at its next frame.
const (
	calmGap  = 25 * time.Millisecond
	floodGap = 80 * time.Millisecond
	eagerGap = time.Millisecond
	eagerFor = 8 * time.Millisecond // after a key

	floodBytes = 128 << 10 // between two frames
)

// refreshMsg says that the session has changed.
type refreshMsg struct{}

// pump turns a session's changes into messages. It sleeps while there are none.
type pump struct {
	typed    chan struct{}
	flooding atomic.Bool
}

func (p *pump) expectEcho() {
	select {
	case p.typed <- struct{}{}:
	default:
	}
}

func (p *pump) run(ctx context.Context, changed <-chan struct{}, send func(tea.Msg)) {
	var typedAt time.Time
	rest := time.NewTimer(0)
	defer rest.Stop()
	for ready := changed; ; {
		select {
		case <-ctx.Done():
			return
		case <-p.typed:
			typedAt, ready = time.Now(), changed
		case <-rest.C:
			ready = changed
		case <-ready:
			send(refreshMsg{})
			ready = nil
			rest.Reset(p.gap(time.Since(typedAt)))
		}
	}
}

func (p *pump) gap(sinceKey time.Duration) time.Duration {
	switch {
	case p.flooding.Load():
		return floodGap
	case sinceKey < eagerFor:
		return eagerGap
	}
	return calmGap
}
