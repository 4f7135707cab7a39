package driver

import (
	"context"
	"errors"
	"slices"
	"sync"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// Signalled is the cause with which to cancel a run's context.
type Signalled struct{ Signal syscall.Signal }

func (s Signalled) Error() string { return "cancelled by " + signalName(int(s.Signal)) }

var errQuit = errors.New("the user quit")

// Run is one run of a harness. Execute drives it; the other methods are safe to call meanwhile.
type Run struct {
	options Options
	account
	group    *blocks.Group
	reporter *reporter
	palette  *term.Palette
	changed  chan struct{}
	actions  chan Action
	quit     chan struct{}

	env        harnesses.Env
	args       []string
	call       harnesses.Call
	unset      string // the variable that the user took out of env
	private    string // the folder of --isolate
	step       StepKind
	setupsDone int
	began      time.Time // when the harness first started
	input      *replayedInput
	midLine    bool
	screens    []lastScreen // of each attempt

	mu        sync.Mutex
	state     State
	confirmAt time.Time
	size      term.Size
	keyboard  keyboard
}

// New prepares a run. It starts nothing.
func New(options Options) *Run {
	options = options.withDefaults()
	r := &Run{
		options: options, env: options.Env, args: options.Args, size: hiddenSize,
		changed: make(chan struct{}, 1), actions: make(chan Action, 1), quit: make(chan struct{}, 1),
	}
	r.account = account{harness: options.Harness, masker: redact.New(slices.Concat(options.Env, options.Secrets)), emit: options.Event}
	r.readCall()
	if r.options.Attended = options.Attended && r.call.Kind == harnesses.Interactive; r.options.Attended {
		r.palette = term.NewPalette()
	}
	r.state = State{
		Harness: Plain(options.Harness.Title), Activity: Unstated,
		Grouped: options.Isolate || len(options.Setup) > 0 || len(r.call.Check) > 0 && !options.NoPreflight,
	}
	r.group = blocks.NewGroup(hiddenSize, blocks.Hooks{
		Mask: r.masker, Output: options.BlockOutput, Update: r.blockUpdated, Changed: func() { wake(r.changed) },
	})
	return r
}

func (r *Run) readCall() { r.call = r.harness.Call(r.args, r.setting()) }

func (r *Run) setting() harnesses.Setting {
	return harnesses.Setting{Env: r.env, Dir: r.options.Dir, Unattended: !r.options.Attended, InPipeline: r.options.InPipeline}
}

func (r *Run) command(argv []string) proc.Command {
	return proc.Command{Argv: argv, Env: r.env.With(r.call.Env...), Dir: r.options.Dir}
}

// elapsed is the time of an event.
func (r *Run) elapsed() time.Duration {
	if r.began.IsZero() {
		return 0
	}
	return time.Since(r.began)
}

// Execute runs to the end. Cancel ctx with a Signalled to cancel the run.
func (r *Run) Execute(ctx context.Context) *Verdict {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-r.quit:
			cancel(errQuit)
		case <-ctx.Done():
		}
	}()
	r.reporter = startReporter(r.options.Reporter, r.notice)
	defer r.update(func(s *State) { s.Phase = Finished })
	defer r.reporter.finish()
	defer r.cleanUp()

	end := r.attemptUntilSettled(ctx)
	verdict := r.verdict(r.elapsed(), end)
	r.reporter.conclude(verdict)
	r.recordVerdict(verdict)
	r.cleanUp()
	r.emit(verdict)
	return verdict
}

// absorb takes the watcher's findings, and returns the new failure among them.
func (r *Run) absorb(watcher *watch.Watcher, started time.Time) *watch.Failure {
	before := r.failure
	fresh := r.digest(watcher.Findings(), started.Sub(r.began))
	if before != nil && r.failure == nil {
		r.reporter.resume()
	}
	return fresh
}

// announce shows and reports the failure that stands, or that there is none.
func (r *Run) announce(kept string) {
	r.update(func(s *State) { s.Failure, s.Actions, s.Kept = r.failure, r.offers(), kept })
	if r.failure != nil && !r.willRetry() {
		r.reporter.fail(r.failure)
	}
}

func (r *Run) notice(text string) {
	text = cut(oneLine(r.safe(text)), maxDetailLine)
	r.options.Notice(text)
	r.update(func(s *State) { s.Notice = text })
}

func (r *Run) update(change func(*State)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.state)
	wake(r.changed)
}

// Changed receives when State, or a terminal in it, has changed. It is for one reader.
func (r *Run) Changed() <-chan struct{} { return r.changed }

// Palette is where to put the outer terminal's colours.
func (r *Run) Palette() *term.Palette { return r.palette }

// State returns a snapshot.
func (r *Run) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	state := r.state
	if state.Blocks = r.group.Blocks(); !r.confirmAt.IsZero() && state.Phase == Running {
		state.Confirming = max(time.Until(r.confirmAt), time.Millisecond)
	}
	return state
}

// Do asks for an action. One that is not on offer is ignored.
func (r *Run) Do(action Action) {
	if action == Quit {
		wake(r.quit)
		return
	}
	if state := r.State(); action == Continue || slices.Contains(state.Actions, action) {
		select {
		case r.actions <- action:
		default:
		}
	}
}
