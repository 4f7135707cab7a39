package replay

import (
	"context"
	"sync"
	"time"

	"tackup/internal/cast"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/term"
	"tackup/term/input"
)

// The range of a viewer's speed.
const (
	Slowest = 0.25
	Fastest = 64.0
)

const (
	seekStep         = 5 * time.Second
	clockTick        = 200 * time.Millisecond // how often the shown time moves on a still screen
	afterLastFinding = time.Second
)

// Viewer plays a recording in real time, with the watcher running. It offers a UI what a driver.Run does.
type Viewer struct {
	source  Source
	events  []cast.Event
	verdict *event.Verdict
	changed chan struct{}
	actions chan driver.Action

	mu       sync.Mutex
	playback *Playback
	timeline *driver.Timeline
	next     int
	progress driver.Progress
}

// NewViewer returns a viewer at the start. It lasts until the verdict, which may come after the last frame.
func NewViewer(source Source, events []cast.Event, speed float64) *Viewer {
	const actionsWaiting = 16
	source.Events = event.Sinks{}
	whole := NewPlayback(source)
	for _, next := range events {
		whole.Play(next)
	}
	verdict := whole.Finish(0)
	v := &Viewer{
		source:   source,
		events:   events,
		verdict:  verdict,
		changed:  make(chan struct{}, 1),
		actions:  make(chan driver.Action, actionsWaiting),
		progress: driver.Progress{Speed: speed, Length: verdict.Time() + afterLastFinding},
	}
	v.rewind()
	return v
}

func (v *Viewer) rewind() {
	v.timeline = new(driver.Timeline)
	v.source.Events = v.timeline
	v.playback = NewPlayback(v.source)
	v.next = 0
}

func (v *Viewer) seek(to time.Duration) {
	v.mu.Lock()
	defer v.mu.Unlock()
	to = max(min(to, v.progress.Length), 0)
	if to < v.progress.At {
		v.rewind()
	}
	for v.next < len(v.events) && v.events[v.next].At <= to {
		v.play(v.events[v.next])
		v.next++
	}
	v.playback.AdvanceTo(to)
	v.progress.At = to
	select {
	case v.changed <- struct{}{}:
	default:
	}
}

func (v *Viewer) play(next cast.Event) {
	v.playback.Play(next)
	if v.source.Conditions.Mode == monitor.Print && next.Code == cast.Output { // the monitor keeps no screen for it
		v.playback.attempt.monitor.Terminal().Print(next.Data)
	}
}

// Execute plays until the user quits, and returns the recording's verdict.
func (v *Viewer) Execute(ctx context.Context) *event.Verdict {
	for {
		progress := *v.State().Replay
		waitedFrom := time.Now()
		playing := !progress.Paused && progress.At < progress.Length
		var alarm <-chan time.Time
		if playing {
			alarm = time.After(min(v.untilNextEvent(progress), clockTick))
		}
		var actions []driver.Action
		select {
		case <-ctx.Done():
			return v.verdict
		case first := <-v.actions:
			actions = v.withThoseWaiting(first)
		case <-alarm:
		}
		if playing {
			progress.At += time.Duration(float64(time.Since(waitedFrom)) * progress.Speed)
		}
		for _, action := range actions {
			if action == driver.Quit || action == driver.Interrupt {
				return v.verdict
			}
			progress.At = min(max(v.steer(action, progress.At), 0), progress.Length)
		}
		v.seek(progress.At)
	}
}

// withThoseWaiting makes one seek of a key that is held, since each seek back plays the recording from its start.
func (v *Viewer) withThoseWaiting(first driver.Action) []driver.Action {
	actions := []driver.Action{first}
	for len(v.actions) > 0 {
		actions = append(actions, <-v.actions)
	}
	return actions
}

func (v *Viewer) untilNextEvent(progress driver.Progress) time.Duration {
	if v.next == len(v.events) {
		return clockTick
	}
	return time.Duration(float64(v.events[v.next].At-progress.At)/progress.Speed) + time.Millisecond
}

// steer applies an action, and returns the time to go to.
func (v *Viewer) steer(action driver.Action, at time.Duration) time.Duration {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch action {
	case driver.TogglePause:
		v.progress.Paused = !v.progress.Paused
	case driver.Faster:
		v.progress.Speed = min(v.progress.Speed*2, Fastest)
	case driver.Slower:
		v.progress.Speed = max(v.progress.Speed/2, Slowest)
	case driver.SeekBack:
		return at - seekStep
	case driver.SeekForward:
		return at + seekStep
	case driver.Restart:
		return 0
	default:
	}
	return at
}

// State returns a snapshot.
func (v *Viewer) State() driver.State {
	v.mu.Lock()
	defer v.mu.Unlock()
	p := v.playback
	seen := p.attempt.monitor.Watcher().State()
	state := driver.State{
		Harness:  plain.Text(v.source.Harness.Title),
		Phase:    driver.Halted,
		Terminal: p.attempt.monitor.Terminal(),
		Activity: seen.Activity,
		Detail:   p.builder.Describer.Activity(seen),
		Failure:  p.builder.Unresolved(),
		Timeline: v.timeline.Entries(),
		Replay:   new(v.progress),
	}
	if seen.ConfirmAt != 0 {
		state.Confirming = max(p.attempt.began+seen.ConfirmAt-p.now, time.Millisecond)
	}
	switch {
	case p.recorded == nil:
	case p.recorded.Failure != nil:
		state.Failure = p.recorded.Failure
		state.Activity = driver.Errored
	default:
		state.Notice = plain.OneLine(p.recorded.Message)
	}
	return state
}

// Changed receives when State has changed.
func (v *Viewer) Changed() <-chan struct{} { return v.changed }

// Do asks for an action.
func (v *Viewer) Do(action driver.Action) {
	select {
	case v.actions <- action:
	default:
	}
}

// Loss is nothing: a recording holds no work.
func (*Viewer) Loss() string { return "" }

// Send does nothing: a recording takes no keys.
func (*Viewer) Send([]input.Piece) {}

// UseKey does nothing: a recording needs no key.
func (*Viewer) UseKey(string) {}

// Resize does nothing: a recording keeps its size, and the user sees what fits.
func (*Viewer) Resize(term.Size) {}

// Palette returns a palette that nothing reads.
func (*Viewer) Palette() *term.Palette { return term.NewPalette() }
