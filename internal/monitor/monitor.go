// Package monitor is the one loop that feeds a watcher. The pane, print mode and the playback of a
// recording all hand it the same steps, so they reach the same findings at the same times.
package monitor

import (
	"time"

	"tackup/term"
	"tackup/watch"
)

// StepKind says what happened.
type StepKind uint8

// The kinds of step.
const (
	Output StepKind = iota
	Resize
	Submit // the user pressed Enter
	Alive  // the harness showed a sign of work that is not in its output
	Report // a plugin sent the status report in Data
	Exit   // the harness exited, or tackup began to stop it
)

// Step is one thing that happened to a harness.
type Step struct {
	At   time.Duration // since the attempt began
	Kind StepKind

	Data   []byte       // of Output; it is not kept
	Source watch.Source // of Output, in print mode
	Size   term.Size
	Exit   watch.Exit
}

// Config says what to watch.
type Config struct {
	Rules      watch.Rules
	Conditions Conditions
	Size       term.Size
	Hooks      term.Hooks // Status and Title are the monitor's own
	Explain    bool
}

// Monitor joins a screen to a watcher. Its caller keeps the time. It is not safe for concurrent use.
type Monitor struct {
	terminal *term.Terminal
	watcher  *watch.Watcher
	print    bool
	now      time.Duration
	exited   bool
	findings []watch.Finding
}

// New returns a monitor at time zero.
func New(config Config) *Monitor {
	options := config.Conditions.watchOptions()
	options.Explain = config.Explain
	m := &Monitor{watcher: watch.New(config.Rules, options), print: options.Print}
	config.Hooks.Status = func(report string) { m.watcher.Status(m.now, report) }
	config.Hooks.Title = func(title string) { m.watcher.Title(m.now, title) }
	m.terminal = term.New(config.Size, config.Hooks)
	return m
}

// Terminal returns the harness's screen. Only Apply may write to it.
func (m *Monitor) Terminal() *term.Terminal { return m.terminal }

// Watcher returns the watcher, for reading its state and its notes.
func (m *Monitor) Watcher() *watch.Watcher { return m.watcher }

// Exited reports whether the Exit step has come.
func (m *Monitor) Exited() bool { return m.exited }

// Apply lets time pass up to a step, and then takes it. After the Exit step nothing more is found.
func (m *Monitor) Apply(step Step) {
	m.AdvanceTo(step.At)
	switch {
	case step.Kind == Output && m.print:
		m.watcher.Output(m.now, step.Source, step.Data)
	case step.Kind == Output:
		_, _ = m.terminal.Write(step.Data) // a terminal takes any write
		m.watcher.Changed(m.now)
	case step.Kind == Resize:
		m.terminal.Resize(step.Size)
	case step.Kind == Submit:
		m.watcher.Submitted(m.Screen())
	case step.Kind == Report:
		m.watcher.Status(m.now, string(step.Data))
	case step.Kind == Alive:
		m.watcher.Alive(m.now)
	case step.Kind == Exit && !m.exited:
		m.watcher.Exit(m.now, step.Exit, m.Screen())
	}
	m.collect()
	m.exited = m.exited || step.Kind == Exit
}

// AdvanceTo lets time pass on a still screen.
func (m *Monitor) AdvanceTo(at time.Duration) {
	for {
		due, ok := m.Due()
		if !ok || due > at {
			break
		}
		m.now = max(m.now, due)
		m.watcher.Look(m.now, m.Screen())
	}
	m.now = max(m.now, at)
	m.collect()
}

// Due returns when time alone could next change something.
func (m *Monitor) Due() (at time.Duration, ok bool) {
	if m.exited {
		return 0, false
	}
	return m.watcher.Due()
}

func (m *Monitor) collect() {
	found := m.watcher.Findings()
	if !m.exited {
		m.findings = append(m.findings, found...)
	}
}

// TakeFindings returns what has been found since the last call.
func (m *Monitor) TakeFindings() []watch.Finding {
	findings := m.findings
	m.findings = nil
	return findings
}

// Screen returns the visible text. Print mode has none.
func (m *Monitor) Screen() watch.Screen {
	if m.print {
		return watch.Screen{}
	}
	rows := m.terminal.Text()
	screen := watch.Screen{Cols: m.terminal.Size().Cols, Rows: make([]watch.Row, len(rows))}
	for y, row := range rows {
		screen.Rows[y] = watch.Row(row)
	}
	return screen
}
