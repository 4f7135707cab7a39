// Package term is a terminal's screen: bytes in, and a vt10x grid and scrollback out.
//
// vt10x stores the cells and nothing else: the parser and emulator in front of
// it send it only sequences that it gets right. Output never leaves this package
// raw. What a reader gets is text, SGR and hyperlinks, written anew from cells.
package term

import (
	"strings"
	"sync"
	"time"
)

// Hooks connect a Terminal to its owner. Each is optional, and none may block or
// call back into the Terminal.
type Hooks struct {
	// Status receives the body of each program status report (OSC 7501).
	Status func(report string)
	// Title receives each title that the program sets.
	Title func(title string)
	// Changed is called when there is something new to read.
	Changed func()
	// Palette answers queries about the outer terminal. Without it the colours are white on black.
	Palette *Palette
}

// Terminal is an xterm-compatible screen with scrollback. It is safe for concurrent use.
type Terminal struct {
	mu       sync.Mutex
	emulator *emulator
	changed  func()
	mirror   func() // nil unless there is one
	written  int64

	frame   Frame       // the newest frame that was whole
	waiting *time.Timer // set while a reader waits for a synchronized update to end
}

// New returns a blank terminal.
func New(size Size, hooks Hooks) *Terminal {
	t := &Terminal{emulator: newEmulator(size.clamped(), hooks), changed: hooks.Changed}
	if t.changed == nil {
		t.changed = func() {}
	}
	t.emulator.updateEnded = t.releaseFrame
	t.emulator.render(&t.frame)
	return t
}

// Write interprets a program's output. It accepts any bytes, split anywhere.
func (t *Terminal) Write(output []byte) (int, error) {
	t.update(func() {
		t.written += int64(len(output))
		t.emulator.write(output)
	})
	return len(output), nil
}

// OnQuery sets where the answers to the program's queries go. send must not block.
func (t *Terminal) OnQuery(send func(Answer)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.emulator.answer = send
}

// Print takes text that has been through no pty, and so has bare line feeds.
func (t *Terminal) Print(text string) {
	_, _ = t.Write([]byte(strings.ReplaceAll(text, "\n", "\r\n")))
}

// Resize reflows the main screen and crops the alternate one.
func (t *Terminal) Resize(size Size) {
	t.update(func() { t.emulator.resize(size.clamped()) })
}

// Mirror makes the terminal call draw after each change, on the goroutine that made it. draw may read
// the terminal, and must not block. Meanwhile Changed is called only for modes and alerts. Nil ends that.
func (t *Terminal) Mirror(draw func()) {
	t.update(func() { t.mirror = draw })
}

func (t *Terminal) update(change func()) {
	mirror, isNews := t.apply(change)
	if mirror != nil {
		mirror()
	}
	if isNews {
		t.changed()
	}
}

// apply reports whether the change is one that a mirror does not show.
func (t *Terminal) apply(change func()) (mirror func(), isNews bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.emulator
	modes := e.inputModes()
	change()
	return t.mirror, t.mirror == nil || len(e.alerts) > 0 || e.inputModes() != modes
}

// Size returns the screen's extent.
func (t *Terminal) Size() Size {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.size
}

// Written counts the bytes of output so far, which tells a flood from an echo.
func (t *Terminal) Written() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written
}

// Modes returns what the program has asked of its input.
func (t *Terminal) Modes() Modes {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.inputModes()
}

// TakeAlerts returns what the program has asked of the outer terminal since the last call.
func (t *Terminal) TakeAlerts() []Alert {
	t.mu.Lock()
	defer t.mu.Unlock()
	alerts := t.emulator.alerts
	t.emulator.alerts = nil
	return alerts
}
