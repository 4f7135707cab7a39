package lab

import (
	"bytes"
	"sync"
	"time"

	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/pass"
	"tackup/internal/replay"
	"tackup/term"
	"tackup/watch"
)

// maxRecording is where a recording is cut off. A trial that goes as scripted writes under a hundredth of it.
const maxRecording = 32 << 20

// witness is the recorder and the sink that collect a cell's evidence. It keeps a screen of its own,
// which stops before the harness clears its screen to leave.
type witness struct {
	trial *Trial // set before it runs

	mu       sync.Mutex
	cast     bytes.Buffer
	recorder *replay.Recorder
	terminal *term.Terminal // nil until the harness starts
	mode     monitor.Mode
	exited   bool
	first    *event.Failure
	// atFailure is the screen from which the run went on, if it did.
	atFailure []pass.Screen
}

func newWitness() *witness {
	w := new(witness)
	w.recorder = replay.NewRecorder(&w.cast)
	return w
}

func (w *witness) Begin(size term.Size, conditions monitor.Conditions) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recorder.Begin(size, conditions)
	w.terminal = term.New(size, term.Hooks{})
	w.mode = conditions.Mode
	w.exited = false
}

func (w *witness) Record(step monitor.Step) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cast.Len() < maxRecording {
		w.recorder.Record(step)
	}
	switch {
	case w.exited:
	case step.Kind == monitor.Exit:
		w.exited = true
	case step.Kind == monitor.Submit:
		w.keepFailure()
	case step.Kind == monitor.Output && w.mode == monitor.Print:
		w.terminal.Print(string(step.Data))
	case step.Kind == monitor.Output:
		_, _ = w.terminal.Write(step.Data) // a terminal takes anything
	}
}

func (w *witness) End(verdict *event.Verdict, conditions monitor.Conditions) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recorder.End(verdict, conditions)
}

func (w *witness) Send(next event.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch next := next.(type) {
	case *event.Failure:
		if w.first == nil {
			w.first = next
		}
	case *event.Restarted:
		w.keepFailure()
	}
}

func (w *witness) keepFailure() {
	state := w.trial.State()
	if state.Failure != nil && w.atFailure == nil {
		state.Phase = driver.Running // a harness is not stopped for a failure that has a recovery
		w.atFailure = []pass.Screen{w.screen("at the failure", state)}
	}
}

func (w *witness) screen(caption string, state driver.State) pass.Screen {
	var rows []string
	if w.terminal != nil {
		rows = w.terminal.Transcript().Lines(term.Line.Render)
	}
	return pass.NewScreen(caption, state, rows)
}

// describe is for after the trial.
func (w *witness) describe(cell *pass.Cell) {
	w.mu.Lock()
	defer w.mu.Unlock()
	state := w.trial.State()
	state.Phase = w.phaseForUser(state.Failure)
	cell.Screens = append(cell.Screens, w.atFailure...)
	cell.Screens = append(cell.Screens, w.screen("at the end", state))
	for _, entry := range state.Timeline {
		moment := pass.Moment{At: entry.At.Round(time.Millisecond).Seconds(), Text: entry.Text}
		cell.Timeline = append(cell.Timeline, moment)
	}
	if state.Activity == driver.Waiting {
		cell.Wording = state.Detail
	}
	if w.first != nil {
		cell.Class = string(w.first.Class)
		cell.Wording = w.first.Excerpt
	}
}

// phaseForUser is where the run would stand with a person at it. With nobody there, it has ended.
func (w *witness) phaseForUser(failure *event.Failure) driver.Phase {
	switch {
	case failure == nil:
		return driver.Running
	case failure.Evidence == watch.ByExit, w.mode == monitor.Print:
		return driver.Halted
	case failure.Class.Policy().Stops && !w.trial.plan.Harness.KeepsRunning:
		return driver.Halted
	}
	return driver.Running
}

func (w *witness) recording() []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.cast.Bytes()
}
