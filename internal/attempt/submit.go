package attempt

import (
	"strings"
	"time"

	"tackup/internal/monitor"
	"tackup/watch"
)

const (
	// Codex takes an Enter within 120 ms of text for a part of a paste.
	pauseBeforeEnter = 150 * time.Millisecond
	screenPoll       = 10 * time.Millisecond
	// slowEchoWait is how long a harness on a busy machine may take to show what tackup has typed.
	slowEchoWait = 3 * time.Second
)

// readBox returns the input box, and whether the harness is at a turn or a dialog, where no key is safe.
func (p *Pane) readBox() (box watch.InputBox, occupied bool) {
	p.live.Read(func(m *monitor.Monitor) {
		box = p.spec.Rules.InputBox(m.Screen())
		occupied = box.Working || m.Watcher().State().Activity.InTurn() || m.Watcher().Asks()
	})
	return box, occupied
}

func (p *Pane) boxHolds(state watch.BoxState, text string) bool {
	box, occupied := p.readBox()
	return !occupied && box == watch.InputBox{State: state, Text: text}
}

// Submit types a prompt or a command, but only into an idle, empty input box. It presses Enter only
// once the box holds that and nothing else, and reports whether it did. In a dialog, Enter would approve.
func (p *Pane) Submit(command string) bool {
	return p.typeIntoBox(command) && p.awaitEcho(command) && p.keepsShowing(command) && p.pressEnter()
}

func (p *Pane) typeIntoBox(text string) bool {
	return text != "" && p.boxHolds(watch.Empty, "") && p.process.Send([]byte(text))
}

// awaitEcho is more patient while the screen only lags behind the text, and shows nothing else.
func (p *Pane) awaitEcho(text string) bool {
	began := time.Now()
	for {
		box, occupied := p.readBox()
		if !occupied && box == (watch.InputBox{State: watch.Draft, Text: text}) {
			return true
		}
		patience := echoWait
		if !occupied && box.State != watch.NoBox && strings.HasPrefix(text, box.Text) {
			patience = slowEchoWait
		}
		if p.process.Ended() || time.Since(began) > patience {
			return false
		}
		time.Sleep(screenPoll)
	}
}

// keepsShowing reports whether the box holds just this text, now and after the pause that Enter needs.
func (p *Pane) keepsShowing(text string) bool {
	if !p.boxHolds(watch.Draft, text) {
		return false
	}
	time.Sleep(pauseBeforeEnter)
	return p.boxHolds(watch.Draft, text)
}

func (p *Pane) pressEnter() bool {
	p.live.Apply(monitor.Step{Kind: monitor.Submit})
	return p.process.Send([]byte("\r"))
}
