// Package display keeps the user's terminal showing a picture, and writes only what has changed.
//
// The app gives it pictures. A live pane's rows take a direct path: they are read and drawn on the
// goroutine that got the harness's output, and the app does not wake. A frame is written whole or not
// at all, and nothing here waits for the terminal: while that is behind, frames are left out.
package display

import (
	"sync"
	"time"

	"tackup/term"
	"tackup/ui/outer"
)

// Display is safe for concurrent use. It draws between Open and Close.
type Display struct {
	output *outer.Output
	fail   func(error)
	alarm  *time.Timer

	mu         sync.Mutex
	isOpen     bool
	isOutdated bool // the picture may not fit the window, so nothing is drawn before the next
	isBehind   bool // a frame was left out, because the terminal was busy
	composer   composer
	pacer      pacer
	painter    painter
	settings   settings
	frame      []byte
}

// New returns a closed display. fail is given a panic on one of its own goroutines.
func New(output *outer.Output, fail func(error)) *Display {
	d := &Display{output: output, fail: fail, pacer: newPacer()}
	d.alarm = time.AfterFunc(time.Hour, d.ring)
	d.alarm.Stop()
	output.OnIdle(d.catchUp)
	return d
}

// Open takes the terminal over. The next picture is drawn whole.
func (d *Display) Open() {
	d.Forget()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.isOpen = true
	d.output.Send(string(d.settings.appendEnter(nil)))
}

// Close undoes Open.
func (d *Display) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.isOpen {
		d.isOpen = false
		d.output.Send(string(d.settings.appendLeave(nil)))
	}
}

// Show draws a picture, and from then on follows its live pane. It is for one goroutine.
func (d *Display) Show(picture Picture) {
	before := d.replace(picture)
	source := picture.Pane.Source
	if before == source {
		return
	}
	if before != nil {
		before.Mirror(nil)
	}
	if source != nil {
		source.Mirror(d.paneChanged)
	}
}

// replace returns the terminal that was live.
func (d *Display) replace(picture Picture) *term.Terminal {
	d.mu.Lock()
	defer d.mu.Unlock()
	before := d.composer.picture.Pane.Source
	d.composer.picture = picture
	d.isOutdated = false
	d.draw(time.Now())
	return before
}

// Forget is for a window whose content is no longer known. The next picture is drawn whole.
func (d *Display) Forget() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.painter.forget()
	d.isOutdated = true
}

// ExpectEcho must come before a key is sent. What follows the key is then drawn without delay.
func (d *Display) ExpectEcho() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pacer.expectEcho()
}

func (d *Display) paneChanged() {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	d.follow(d.pacer.changed(now), now)
}

func (d *Display) ring() {
	defer outer.CatchPanic(d.fail)
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	d.follow(d.pacer.rang(now, d.composer.written()), now)
}

func (d *Display) follow(next step, now time.Time) {
	if next.draw {
		d.draw(now)
	}
	if next.setAlarm {
		d.alarm.Reset(frameGap)
	}
}

func (d *Display) catchUp() {
	defer outer.CatchPanic(d.fail)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.isBehind {
		d.draw(time.Now())
	}
}

func (d *Display) draw(now time.Time) {
	d.isBehind = d.output.IsBusy()
	if !d.isOpen || d.isOutdated || d.isBehind {
		return
	}
	picture := d.composer.compose()
	d.frame = d.painter.appendFrame(d.frame[:0], picture)
	d.frame = d.settings.appendChanges(d.frame, picture)
	d.output.SendBytes(d.frame)
	d.pacer.drew(now, d.composer.written())
}
