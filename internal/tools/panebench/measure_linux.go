package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/term/proc"
)

const keystrokes = 200

// measure gives each recording a session of its own, as the harness that it shows.
func measure(under *wrapper, folder string) (all []figure, err error) {
	for _, each := range []struct {
		harness string
		steps   func(*session)
	}{
		{"claude", func(s *session) { s.measureRecording("Claude Code") }},
		{"codex", func(s *session) { s.measureRecording("Codex") }},
		{"codex", (*session).measureRest},
	} {
		figures, err := inSession(under, folder, each.harness, each.steps)
		if err != nil {
			return nil, err
		}
		all = append(all, figures...)
	}
	return all, nil
}

func milliseconds(d time.Duration) float64 {
	return d.Seconds() * 1e3
}

func (s *session) measureRecording(name string) {
	cpu := s.processes.cpu()
	s.press(string(playKey))
	s.record(name+" session, CPU ms", milliseconds(s.processes.cpu()-cpu))
	s.record(name+" session, peak resident MB", s.processes.peakMegabytes())
	s.record(name+" session, private MB", s.processes.privateMegabytes())
}

func (s *session) measureRest() {
	const idle = 2 * time.Second
	s.record("first output, ms", milliseconds(s.startedIn))
	wakeUps := s.processes.wakeUps()
	s.drain(idle)
	s.record("idle wake-ups a second", (s.processes.wakeUps()-wakeUps)/idle.Seconds())

	s.measureEcho("echo")
	s.send(string(animateKey))
	s.measureEcho("echo while animating")
	s.send(string(animateKey))

	for i, kind := range floods {
		s.drain(100 * time.Millisecond)
		cpu := s.processes.cpu()
		took := s.press(string(firstFloodKey + rune(i)))
		s.record(kind+" flood, wall s", took.Seconds())
		s.record(kind+" flood, CPU s", (s.processes.cpu() - cpu).Seconds())
	}
	s.record("peak resident after the floods, MB", s.processes.peakMegabytes())

	s.measureScrolling()
	s.measureResizing()
	s.measurePaste(100)
	s.measurePaste(1000)
}

func (s *session) measureEcho(name string) {
	var delays []time.Duration
	cpu := s.processes.cpu()
	for n := range keystrokes {
		s.drain(time.Duration(20+n*7%15) * time.Millisecond) // out of step with any frame rate
		delays = append(delays, s.press(string(echoKey)))
	}
	slices.Sort(delays)
	s.record(name+", median ms", milliseconds(delays[keystrokes/2]))
	s.record(name+", 99th percentile ms", milliseconds(delays[keystrokes*99/100-1]))
	s.record(name+", CPU ms a key", milliseconds(s.processes.cpu()-cpu)/keystrokes)
}

func (s *session) measureScrolling() {
	const steps = 20
	cpu := s.processes.cpu()
	for range steps {
		s.send(s.wrapper.scrollBack)
		s.drain(30 * time.Millisecond)
	}
	s.record("scrolling a full scrollback, CPU ms a key", milliseconds(s.processes.cpu()-cpu)/steps)
	s.send(s.wrapper.stopScrolling)
	s.drain(100 * time.Millisecond)
}

func (s *session) measureResizing() {
	const times = 4
	var took time.Duration
	cpu := s.processes.cpu()
	for n := range times {
		size := term.Size{Cols: window.Cols - 30 + n%2*30, Rows: window.Rows - 5 + n%2*5}
		took += s.await(func() { proc.SetPtySize(s.pty, size) })
		s.drain(400 * time.Millisecond) // tmux puts off a resize that comes sooner
	}
	s.record("resizing with a full scrollback, ms", milliseconds(took)/times)
	s.record("resizing with a full scrollback, CPU ms", milliseconds(s.processes.cpu()-cpu)/times)
}

func (s *session) measurePaste(kilobytes int) {
	text := strings.Repeat(strings.Repeat("x", 99)+"\r", 10*kilobytes)
	took := s.press(ansi.BracketedPasteStart + text + string(echoKey) + ansi.BracketedPasteEnd)
	s.record(fmt.Sprintf("a paste of %d KB, ms", kilobytes), milliseconds(took))
	s.drain(100 * time.Millisecond)
}
