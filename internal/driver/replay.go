package driver

import (
	"context"
	"sync"
	"time"

	"tackup/term"
	"tackup/term/input"
)

// The range of a replay's speed.
const (
	Slowest = 0.25
	Fastest = 64.0
)

const (
	seekStep         = 5 * time.Second
	clockTick        = 200 * time.Millisecond // how often the shown time moves on a still screen
	afterLastFinding = time.Second
)

// Replay plays a recording in real time, with the watcher running. It offers what a Run offers to a UI.
type Replay struct {
	source  Source
	steps   []Step
	verdict *Verdict
	changed chan struct{}
	actions chan Action

	mu       sync.Mutex
	playback *Playback
	next     int
	progress Progress
}

// NewReplay returns a replay at its start. It lasts until the verdict, which may come after the last frame.
func NewReplay(source Source, steps []Step, speed float64) *Replay {
	source.Event = func(Event) {}
	whole := NewPlayback(source)
	for _, step := range steps {
		whole.Play(step)
	}
	r := &Replay{source: source, steps: steps, verdict: whole.Finish(0), changed: make(chan struct{}, 1), actions: make(chan Action, 16)}
	r.progress = Progress{Speed: speed, Length: time.Duration(r.verdict.At*float64(time.Second)) + afterLastFinding}
	r.rewind()
	return r
}

func (r *Replay) rewind() { r.playback, r.next = NewPlayback(r.source), 0 }

func (r *Replay) seek(to time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer wake(r.changed)
	if to = max(min(to, r.progress.Length), 0); to < r.progress.At {
		r.rewind()
	}
	for ; r.next < len(r.steps) && r.steps[r.next].At <= to; r.next++ {
		step := r.steps[r.next]
		if r.playback.Play(step); r.source.Conditions.Mode == ModePrint {
			r.playback.terminal.Print(step.Output)
		}
	}
	r.playback.AdvanceTo(to)
	r.progress.At = to
}

// Execute plays until the viewer quits, and returns the recording's verdict.
func (r *Replay) Execute(ctx context.Context) *Verdict {
	for {
		progress, waitedFrom := *r.State().Replay, time.Now()
		var alarm <-chan time.Time
		if playing := !progress.Paused && progress.At < progress.Length; playing {
			alarm = time.After(min(r.untilNextStep(progress), clockTick))
		}
		action := Continue
		select {
		case <-ctx.Done():
			return r.verdict
		case action = <-r.actions:
		case <-alarm:
		}
		if action == Quit {
			return r.verdict
		}
		if alarm != nil {
			progress.At += time.Duration(float64(time.Since(waitedFrom)) * progress.Speed)
		}
		r.seek(r.steer(action, progress.At))
	}
}

func (r *Replay) untilNextStep(progress Progress) time.Duration {
	if r.next == len(r.steps) {
		return clockTick
	}
	return time.Duration(float64(r.steps[r.next].At-progress.At)/progress.Speed) + time.Millisecond
}

// steer applies an action, and returns the time to go to.
func (r *Replay) steer(action Action, at time.Duration) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch p := &r.progress; action {
	case TogglePause:
		p.Paused = !p.Paused
	case Faster:
		p.Speed = min(p.Speed*2, Fastest)
	case Slower:
		p.Speed = max(p.Speed/2, Slowest)
	case SeekBack:
		return at - seekStep
	case SeekForward:
		return at + seekStep
	case Restart:
		return 0
	default:
	}
	return at
}

// State returns a snapshot.
func (r *Replay) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, progress := r.playback, r.progress
	state := State{Harness: Plain(p.harness.Title), Phase: Halted, Terminal: p.terminal, Failure: p.failure, Replay: &progress}
	seen := p.watcher.State()
	if p.describeActivity(&state, seen); seen.ConfirmAt != 0 {
		state.Confirming = max(p.began+seen.ConfirmAt-p.now, time.Millisecond)
	}
	switch {
	case p.recorded == nil:
	case p.recorded.Failure != nil:
		state.Failure, state.Activity = p.recorded.Failure, Errored
	default:
		state.Notice = oneLine(p.recorded.Message)
	}
	return state
}

// Changed receives when State has changed.
func (r *Replay) Changed() <-chan struct{} { return r.changed }

// Do asks for an action.
func (r *Replay) Do(action Action) {
	select {
	case r.actions <- action:
	default:
	}
}

// Loss is nothing: a recording holds no work.
func (*Replay) Loss() string { return "" }

// Send does nothing: a recording takes no keys.
func (*Replay) Send([]input.Piece) {}

// Resize does nothing: a recording keeps its size, and the viewer sees what fits.
func (*Replay) Resize(term.Size) {}

// Palette returns a palette that nothing reads.
func (*Replay) Palette() *term.Palette { return term.NewPalette() }
