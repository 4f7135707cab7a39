// Package attempt is one start of a harness, from a fixed Spec to a Result. It knows nothing of the
// run around it: it sends Updates, and takes keys, signals and a request to stop.
//
// When the harness exits by itself, no process is signalled.
package attempt

import (
	"io"
	"os"
	"syscall"
	"time"

	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// DefaultStopGrace is how long a harness gets for its exit hooks before it is killed.
const DefaultStopGrace = 10 * time.Second

// Spec says what to run and how. Nothing changes it once the attempt has started.
type Spec struct {
	Command     proc.Command
	Rules       watch.Rules
	ExitCommand string
	ToType      string // a first prompt, for a harness on a pty
	ReportPipe  string // a named pipe for status reports, if a plugin sends them
	Conditions  monitor.Conditions
	StopGrace   time.Duration

	// Stdio is the harness's in print mode. On a pty, In and Err replace the pty if they are set.
	Stdio   proc.Stdio
	Size    term.Size
	Palette *term.Palette
	// GetsSignals says that Signal will be given the signals that tackup gets.
	GetsSignals bool

	// Stdout, if set, takes the harness's standard output in print mode. OneDocument says that it comes all at the end.
	Stdout      io.Writer
	OneDocument bool
	// SessionFiles, if set, returns patterns for the files that grow as the harness works.
	SessionFiles func(session string) []string

	// Record is given each step of the monitor, and Redraw is called when the screen changes. Neither may wait.
	Record func(monitor.Step)
	Redraw func()
	// Transcript, if set, is given the screen's lines as plain text. It may wait, which holds up the harness.
	Transcript io.Writer
}

// Update is news from a running attempt.
type Update struct {
	monitor.Update
	// Paused says that an attended harness has suspended itself, and waits for Continue.
	Paused bool
	// Stopped, if set, says that tackup has begun to stop an attended harness. It is the screen as it was then.
	Stopped *term.Terminal
}

// Result is how an attempt ended.
type Result struct {
	End event.End
	// Exited says that the harness ended by itself.
	Exited bool
	// Lost is why some of the harness's output did not reach its reader.
	Lost error

	Screen    LastScreen
	LastWords string // the end of the screen, with any resume hint
	MidLine   bool   // the harness left a line of stderr open
}

// control is the part that attempts on a pty and in print mode share: the way in and the way out.
type control struct {
	live        *monitor.Live
	stopReports func()
	updates     chan Update
	stop        chan struct{}
	signals     chan syscall.Signal
	state       watch.State // as last sent

	// These are set before updates is closed.
	result Result
	crash  error
}

func newControl(spec Spec) (*control, *term.Terminal) {
	m := monitor.New(monitor.Config{
		Rules:      spec.Rules,
		Conditions: spec.Conditions,
		Size:       spec.Size,
		Hooks:      term.Hooks{Palette: spec.Palette, Changed: spec.Redraw},
	})
	const signalsWaiting = 16
	live := monitor.NewLive(m, spec.Record)
	return &control{
		live:        live,
		stopReports: followReports(spec.ReportPipe, live),
		updates:     make(chan Update),
		stop:        make(chan struct{}, 1),
		signals:     make(chan syscall.Signal, signalsWaiting),
	}, m.Terminal()
}

// run calls follow on a goroutine of its own. After a panic, it ends the child before anything else.
func (c *control) run(child *proc.Child, grace time.Duration, follow func() Result) {
	go func() {
		defer close(c.updates)
		defer c.stopReports()
		defer func() {
			if c.crash != nil && !child.Ended() {
				child.Stop(syscall.SIGTERM, grace)
			}
		}()
		defer proc.CatchPanic(&c.crash)
		c.result = follow()
	}()
}

// Updates is closed when the attempt has ended. The attempt waits for each update to be taken.
func (c *control) Updates() <-chan Update { return c.updates }

// Result returns how the attempt ended. Call it once Updates is closed.
func (c *control) Result() Result {
	if c.crash != nil {
		panic(c.crash) // raised here, where the owner can still tidy up
	}
	return c.result
}

// Stop asks the attempt to end the harness.
func (c *control) Stop() {
	select {
	case c.stop <- struct{}{}:
	default:
	}
}

// Signal takes a signal that tackup got.
func (c *control) Signal(signal syscall.Signal) {
	select {
	case c.signals <- signal:
	default: // the system, too, merges signals that come faster than they are taken
	}
}

// send completes an update with the monitor's news, and sends it.
func (c *control) send(update Update) {
	update.Update = c.live.Take()
	c.state = update.State
	c.updates <- update
}

// exit tells the monitor that the harness has ended or is being stopped, and sends what that shows.
func (c *control) exit(exit watch.Exit, update Update) {
	c.live.Apply(monitor.Step{Kind: monitor.Exit, Exit: exit})
	c.send(update)
}

// warnings follow the end of a run that was not cut short.
func (c *control) warnings() (warnings []string) {
	c.live.Read(func(m *monitor.Monitor) { warnings = m.Watcher().Warnings() })
	return warnings
}

// Signals returns those that tackup must catch and hand to an attempt in the given mode.
func Signals(mode monitor.Mode) []os.Signal {
	signals := []os.Signal{syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM}
	switch mode {
	case monitor.Print: // Ctrl+Z reaches the harness directly
		return append(signals, syscall.SIGWINCH)
	case monitor.Unattended:
		return append(signals, syscall.SIGTSTP)
	default:
		return signals
	}
}
