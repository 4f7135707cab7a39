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
	calmGap  = 30 * time.Millisecond
	eagerGap = time.Millisecond

	eagerAfterKey   = 8 * time.Millisecond
	eagerAfterStart = 100 * time.Millisecond

	floodBytes = 128 << 10 // between two frames
	floodLull  = 8 * time.Millisecond
	floodGap   = 80 * time.Millisecond
)

// refreshMsg says that the session has changed.
type refreshMsg struct{}

// pump turns a session's changes into messages. It sleeps while there are none.
type pump struct {
	typed    chan struct{}
	flooding atomic.Bool
}

// expectEcho must come before the key is sent.
func (p *pump) expectEcho() {
	select {
	case p.typed <- struct{}{}:
	default:
	}
}

func (p *pump) run(ctx context.Context, changed <-chan struct{}, send func(tea.Msg)) {
	var (
		eagerUntil = time.Now().Add(eagerAfterStart)
		sentAt     time.Time
		owed       bool      // there is a change that has not been sent
		listening  = changed // nil while resting
		rest       = time.NewTimer(0)
	)
	defer rest.Stop()
	takeChange := func() bool {
		select {
		case <-changed:
			owed = true
			return true
		default:
			return false
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.typed:
			// An older change waits for the echo, or it would take the frame that the echo needs.
			if eagerUntil = time.Now().Add(eagerAfterKey); listening == nil && takeChange() {
				rest.Reset(eagerAfterKey)
			}
			listening = changed
			continue
		case <-rest.C:
			if takeChange() && p.flooding.Load() && time.Since(sentAt) < floodGap {
				rest.Reset(floodLull)
				continue
			}
			if listening = changed; !owed {
				continue
			}
		case <-listening:
		}
		send(refreshMsg{})
		sentAt, owed, listening = time.Now(), false, nil
		if sentAt.Before(eagerUntil) {
			rest.Reset(eagerGap)
		} else {
			rest.Reset(calmGap)
		}
	}
}
