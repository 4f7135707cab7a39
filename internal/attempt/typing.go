package attempt

import (
	"sync"
	"time"

	"tackup/term/input"
	"tackup/term/proc"
	"tackup/watch"
)

// echoWait is how long a key may take to show in the input box.
const echoWait = 500 * time.Millisecond

const (
	ctrlG = "\a"
	ctrlX = "\x18"
)

// typing is what is known of the user's keys. It is safe for concurrent use.
type typing struct {
	mu        sync.Mutex
	typedAt   time.Time // the last text since Enter, or zero
	anyKey    bool      // or a paste
	interrupt bool      // it was the last key
	mayEdit   bool      // a key has come that opens an editor in some harness
}

// note reports whether the pieces hold an Enter.
func (t *typing) note(pieces []input.Piece) (submits bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, piece := range pieces {
		if piece.Kind == input.PasteText {
			t.typedAt = time.Now()
			t.anyKey = true
		}
		key := string(input.Legacy(piece))
		if piece.Kind != input.Key || key == "" {
			continue
		}
		t.anyKey = true
		t.interrupt = proc.IsInterruptKey(key)
		switch {
		case key == "\r":
			t.typedAt = time.Time{}
			submits = true
		case key == ctrlG, key == ctrlX:
			t.mayEdit = true
		case key[0] >= ' ':
			t.typedAt = time.Now()
		}
	}
	return submits
}

// hasDraft goes by the keys where the box cannot be read, or has yet to show them.
func (t *typing) hasDraft(box watch.InputBox, knowsPlaceholder bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case box.State == watch.Draft && (knowsPlaceholder || t.anyKey): // not every Enter submits
		return true
	case box.State == watch.NoBox && t.mayEdit:
		return true
	case box.State == watch.Empty:
		return time.Since(t.typedAt) < echoWait
	}
	return !t.typedAt.IsZero()
}

func (t *typing) hasTyped() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.anyKey
}

// unlessTyped sends only if the user has typed nothing, and lets no key come between the look and the sending.
func (t *typing) unlessTyped(send func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.anyKey {
		send()
	}
}

func (t *typing) endedWithInterrupt() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.interrupt
}
