package driver

import (
	"io"
	"slices"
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
	maxFarewell      = 8
)

// lastScreen is what a run leaves for the user to read.
type lastScreen struct {
	transcript *term.Transcript
	farewell   []string // what a harness that was stopped wrote as it left
}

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
	p.lastScreen = lastScreen{transcript: before, farewell: farewell(before, p.terminal.Transcript(), p.harness.ExitCommand)}
	p.resumeNextTime()
}

// end leaves nothing of the harness running. It may be called more than once.
func (p *pane) end() {
	if !p.ended {
		p.ended = true
		p.process.Stop(syscall.SIGTERM, signalGrace)
		p.process.Release()
	}
}

// typeExitCommand types only into an idle, empty input box, and presses Enter only
// once the box holds the command and nothing else. In a dialog, Enter would approve.
func (p *pane) typeExitCommand() bool {
	command := p.harness.ExitCommand
	boxHolds := func(state watch.BoxState, text string) bool {
		p.takeReports(p.now())
		busy := slices.Contains([]watch.Activity{watch.Working, watch.Retrying}, p.watcher.State().Activity)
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

// farewell returns the lines at the end of after that are new, such as the resume hint.
func farewell(before, after *term.Transcript, exitCommand string) []string {
	const screenful = 200
	old, lines := strings.Split(before.Tail(screenful), "\n"), strings.Split(after.Tail(screenful), "\n")
	var added []string
	for _, line := range slices.Backward(lines) {
		if line == "" {
			continue
		}
		if slices.Contains(old, line) || len(added) == maxFarewell || exitCommand != "" && strings.Contains(line, exitCommand) {
			break
		}
		added = append(added, line)
	}
	slices.Reverse(added)
	return added
}

// resumeNextTime makes an attended restart carry on the conversation, not repeat its prompt.
func (p *pane) resumeNextTime() {
	if !p.options.Attended {
		return
	}
	if args, ok := p.harness.ResumeArgs(p.options.Args, p.terminal.Transcript().Tail(maxFarewell)); ok {
		p.args = args
	}
}

// LastScreen returns the harness's final transcript as it was drawn. Call it after Execute.
func (r *Run) LastScreen() []string { return r.lastScreen.lines(term.Line.Render) }

// Transcript returns the same as plain, masked text.
func (r *Run) Transcript() string {
	lines := r.lastScreen.lines(func(line term.Line) string { return strings.TrimRight(line.Text(), " \u00a0") })
	lines = slices.CompactFunc(lines, func(a, b string) bool { return a == "" && b == "" })
	return r.safe(strings.Join(lines, "\n"))
}

func (s lastScreen) lines(form func(term.Line) string) []string {
	if s.transcript == nil {
		return nil
	}
	lines := s.transcript.Lines(form)
	if len(s.farewell) > 0 {
		lines = slices.Concat(lines, []string{""}, s.farewell)
	}
	return lines
}
