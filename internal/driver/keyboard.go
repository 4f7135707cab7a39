package driver

import (
	"time"

	"tackup/term"
	"tackup/term/input"
	"tackup/term/proc"
)

// echoWait is how long a key may take to show in the input box.
const echoWait = 500 * time.Millisecond

// keyboard is the user's way to a process, and what is known of their typing. Run.mu guards it.
type keyboard struct {
	process    *proc.Process // nil while no process takes keys
	ahead      []input.Piece // typed before the harness started
	typedAt    time.Time     // the last text since Enter, or zero
	isDrafting func(typedAt time.Time) bool
	submitted  func() // told of each Enter, before the harness is
}

// Send passes on the user's keys and pastes.
func (r *Run) Send(pieces []input.Piece) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Notice != "" { // it has been read
		r.state.Notice = ""
		wake(r.changed)
	}
	switch k := &r.keyboard; {
	case k.process == nil && r.state.Phase == Preparing:
		k.ahead = append(k.ahead, pieces...)
	case k.process != nil && !k.send(pieces):
		r.state.Notice = "the harness is not reading its input, so some was dropped"
		wake(r.changed)
	}
}

func (k *keyboard) send(pieces []input.Piece) bool {
	modes := k.process.Terminal.Modes()
	var encoded []byte
	for _, in := range pieces {
		encoded = append(encoded, input.Encode(modes, in)...)
		switch legacy := input.Legacy(in); {
		case in.Kind == input.Key && string(legacy) == "\r":
			if k.typedAt = (time.Time{}); k.submitted != nil {
				k.submitted()
			}
		case in.Kind == input.PasteText, in.Kind == input.Key && len(legacy) > 0 && legacy[0] >= ' ':
			k.typedAt = time.Now()
		}
	}
	return k.process.Send(encoded)
}

// Resize sets the size of the harness's screen.
func (r *Run) Resize(size term.Size) {
	r.group.Resize(size)
	r.mu.Lock()
	defer r.mu.Unlock()
	if size == r.size {
		return
	}
	r.size = size
	switch process := r.keyboard.process; {
	case process != nil:
		if process.Resize(size); r.state.Phase == Running {
			r.options.Recorder.Begin(size.Cols, size.Rows, nil)
		}
	case r.state.Terminal != nil:
		r.state.Terminal.Resize(size)
	}
}

func (r *Run) attachLogin(process *proc.Process) {
	r.update(func(s *State) { s.Phase, r.keyboard = LoggingIn, keyboard{process: process} })
}

func (r *Run) attachHarness(process *proc.Process, submitted func(), isDrafting func(time.Time) bool) {
	r.update(func(s *State) {
		ahead := r.keyboard.ahead
		r.keyboard = keyboard{process: process, submitted: submitted, isDrafting: isDrafting}
		if process.Terminal.Size() != r.size {
			process.Resize(r.size)
		}
		r.keyboard.send(ahead)
		s.Phase, s.Terminal, s.Activity, s.Detail = Running, process.Terminal, Unstated, ""
	})
}

func (r *Run) detach(next Phase) {
	r.update(func(s *State) { s.Phase, r.keyboard = next, keyboard{} })
}

// detachUnlessDrafting is one step, so that no key can start a draft between the look and the stop.
func (r *Run) detachUnlessDrafting(isDrafting func(typedAt time.Time) bool) (detached bool) {
	r.update(func(s *State) {
		if detached = !isDrafting(r.keyboard.typedAt); detached {
			s.Phase, r.keyboard = Stopping, keyboard{}
		}
	})
	return detached
}

// Type sends text as if the user had typed it.
func (r *Run) Type(text string) { r.Send(new(input.Splitter).Split([]byte(text), false)) }
