package driver

import (
	"io"
	"strings"
	"syscall"
	"time"

	"tackup/term"
	"tackup/watch"
)

const (
	// Codex takes an Enter within 120 ms of text for a part of a paste.
	pauseBeforeEnter = 150 * time.Millisecond
	echoPoll         = 10 * time.Millisecond
	exitGrace        = time.Second
	signalGrace      = 2 * time.Second
)

// stop ends the harness, and keeps its screen as it is now.
func (p *pane) stop() {
	p.detach(Stopping)
	p.options.Recorder.Mark(markStop)
	p.exit(p.now(), watch.Exit{Stopped: true})
	if p.absorb(p.watcher, p.started) != nil {
		p.announce("")
	}
	before := p.terminal.Transcript()
	if p.options.Attended {
		still := term.New(p.terminal.Size(), term.Hooks{})
		_, _ = io.WriteString(still, "\x1b[?25l"+strings.Join(before.Lines(term.Line.Render), "\r\n"))
		p.update(func(s *State) { s.Terminal, s.Suspended = still, false })
	}
	if p.typeExitCommand() {
		select {
		case <-p.process.Done():
		case <-time.After(exitGrace):
		}
	}
	p.end()
	p.keep(lastScreen{transcript: before, farewell: farewell(before, p.terminal.Transcript(), p.harness.ExitCommand)})
	p.resumeNextTime()
}

// end stops a harness that still runs. It may be called more than once.
func (p *pane) end() {
	if !p.process.Ended() {
		p.process.Stop(syscall.SIGTERM, signalGrace)
	}
	p.release()
}

func (p *pane) release() {
	if !p.ended {
		p.ended = true
		p.input.close()
		p.process.Release()
	}
}

// typeExitCommand types only into an idle, empty input box, and presses Enter only
// once the box holds the command and nothing else. In a dialog, Enter would approve.
func (p *pane) typeExitCommand() bool {
	command := p.harness.ExitCommand
	boxHolds := func(state watch.BoxState, text string) bool {
		p.takeReports(p.now())
		busy := p.watcher.State().Activity.InTurn()
		return !busy && !p.watcher.Asks() && p.harness.Rules.InputBox(p.screen()) == watch.InputBox{State: state, Text: text}
	}
	if command == "" || !boxHolds(watch.Empty, "") {
		return false
	}
	p.process.Send([]byte(command))
	for typed := time.Now(); !boxHolds(watch.Draft, command); time.Sleep(echoPoll) {
		if time.Since(typed) > echoWait {
			return false
		}
	}
	time.Sleep(pauseBeforeEnter)
	return boxHolds(watch.Draft, command) && p.process.Send([]byte("\r"))
}

// resumeNextTime makes an attended restart carry on the conversation, not repeat its prompt.
func (p *pane) resumeNextTime() {
	if !p.options.Attended {
		return
	}
	if args, ok := p.harness.ResumeArgs(p.options.Args, p.terminal.Transcript().Tail(maxFarewell), p.hadTurn); ok {
		p.args = args
	}
}
