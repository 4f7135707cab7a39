// Package driver is a run's life: the steps before the harness, its attempts, and the verdict.
//
// One goroutine, the supervisor, owns a run's state, and policy.go says what follows each result.
// The run tells what happens as events and as a State, and knows no UI.
package driver

import (
	"context"
	"sync/atomic"
	"syscall"

	"tackup/blocks"
	"tackup/term"
	"tackup/term/input"
)

// Signalled is the cause with which to cancel a run's context.
type Signalled struct{ Signal syscall.Signal }

func (s Signalled) Error() string { return "cancelled by a signal: " + s.Signal.String() }

// Run is one run of a harness, as others see it. Execute drives it; the other methods are safe to call meanwhile.
type Run struct {
	supervisor *supervisor
	pastedKey  *atomic.Pointer[string]

	board    *board
	timeline *Timeline
	keyboard *keyboard
	actions  chan<- Action
	blocks   interface {
		Blocks() []blocks.Block
		Resize(term.Size)
	}
	palette *term.Palette
}

// New prepares a run. It starts nothing.
func New(options Options) *Run { return newRun(options, realWorld()) }

func newRun(options Options, outside world) *Run {
	const actionsWaiting = 16
	actions := make(chan Action, actionsWaiting)
	timeline := new(Timeline)
	s := newSupervisor(options.withDefaults(timeline), outside, actions)
	return &Run{
		supervisor: s,
		timeline:   timeline,
		pastedKey:  &s.pastedKey,
		board:      s.board,
		keyboard:   s.keyboard,
		actions:    actions,
		blocks:     s.steps,
		palette:    s.palette,
	}
}

// Execute runs to the end. Whatever ends the run, there is a verdict.
func (r *Run) Execute(ctx context.Context) *Verdict { return r.supervisor.execute(ctx) }

// Remains returns what the run leaves for the user to read. Call it after Execute.
func (r *Run) Remains() Remains { return r.supervisor.remains }

// State returns a snapshot.
func (r *Run) State() State {
	state := r.board.read()
	state.Blocks = r.blocks.Blocks()
	state.Timeline = r.timeline.Entries()
	return state
}

// Changed receives when State, or a terminal in it, has changed. It is for one reader.
func (r *Run) Changed() <-chan struct{} { return r.board.changed }

// Palette is where to put the outer terminal's colours.
func (r *Run) Palette() *term.Palette { return r.palette }

// ShowNotice puts a remark in the State. It must be plain and masked.
func (r *Run) ShowNotice(text string) { r.board.setNotice(text) }

// Do asks for an action. One that is not on offer when its turn comes is ignored.
func (r *Run) Do(action Action) {
	select {
	case r.actions <- action:
	default:
	}
}

// UseKey asks for ReplaceKey. The key is kept only in memory.
func (r *Run) UseKey(key string) {
	r.pastedKey.Store(&key)
	r.Do(ReplaceKey)
}

// Send passes on the user's keys and pastes.
func (r *Run) Send(pieces []input.Piece) {
	notice := "" // the last one has been read
	if !r.keyboard.send(pieces) {
		notice = "the harness is not reading its input, so some was dropped"
	}
	r.board.setNotice(notice)
}

// Type sends text as if the user had typed it.
func (r *Run) Type(text string) { r.Send(new(input.Splitter).Split([]byte(text), false)) }

// Resize sets the size of the harness's screen.
func (r *Run) Resize(size term.Size) {
	r.blocks.Resize(size)
	if r.keyboard.resize(size) {
		return
	}
	state := r.board.read()
	if state.Phase == Halted && state.Terminal != nil {
		state.Terminal.Resize(size)
	}
}

// Loss says what would be lost if the harness were stopped now, such as "your draft", or nothing.
func (r *Run) Loss() string {
	state := r.board.read()
	switch {
	case state.Phase != Running:
		return ""
	case state.Activity.InTurn(), state.Activity == Waiting:
		return "the running turn"
	case r.keyboard.isDrafting():
		return "your draft"
	case state.Failure != nil && state.Failure.Continues, state.Recovery != nil && state.Recovery.ForReset:
		return "the scheduled continue"
	case state.Background > 0:
		return "background work"
	}
	return ""
}
