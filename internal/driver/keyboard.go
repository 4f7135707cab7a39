package driver

import (
	"sync"

	"tackup/term"
	"tackup/term/input"
)

// typist is a process that takes the user's keys: a harness, or its login.
type typist interface {
	// Type reports false if some keys were dropped.
	Type([]input.Piece) bool
	Resize(term.Size)
}

// keyboard takes the user's keys and window size straight to a process, without waiting for the
// supervisor. It is safe for concurrent use.
type keyboard struct {
	mu       sync.Mutex
	target   typist      // nil while no process takes keys
	hasDraft func() bool // nil unless the target is a harness
	holding  bool        // keys wait for the harness that is about to start
	held     []input.Piece
	size     term.Size
}

func (k *keyboard) send(pieces []input.Piece) (taken bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.target != nil {
		return k.target.Type(pieces)
	}
	if k.holding {
		k.held = append(k.held, pieces...)
	}
	return true
}

// resize reports whether there was a process to tell.
func (k *keyboard) resize(size term.Size) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if size != k.size && k.target != nil {
		k.target.Resize(size)
	}
	k.size = size
	return k.target != nil
}

func (k *keyboard) windowSize() term.Size {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.size
}

// hold keeps what is typed from now on for the next harness.
func (k *keyboard) hold() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.target = nil
	k.holding = true
}

func (k *keyboard) attachLogin(login typist) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.target = login
}

func (k *keyboard) attachHarness(pane Pane) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if pane.Terminal().Size() != k.size {
		pane.Resize(k.size)
	}
	pane.Type(k.held)
	k.target = pane
	k.hasDraft = pane.HasDraft
	k.holding = false
	k.held = nil
}

// borrow holds the user's keys while tackup types, unless there is a draft. Call attachHarness afterwards.
func (k *keyboard) borrow() (borrowed bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.hasDraft != nil && k.hasDraft() {
		return false
	}
	k.target = nil
	k.holding = true
	return true
}

func (k *keyboard) isDrafting() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.hasDraft != nil && k.hasDraft()
}

func (k *keyboard) detach() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.detachLocked()
}

// detachUnlessDrafting is one step, so that no key can start a draft between the look and the stop.
func (k *keyboard) detachUnlessDrafting() (detached bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.hasDraft != nil && k.hasDraft() {
		return false
	}
	k.detachLocked()
	return true
}

func (k *keyboard) detachLocked() {
	k.target = nil
	k.hasDraft = nil
	k.holding = false
	k.held = nil
}
