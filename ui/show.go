// Package ui draws a session, and holds all view state. Only it and its subpackages import Bubble Tea.
//
// Input goes one way. The keyboard and the mouse decide who gets an event, a command or
// a click becomes a request, and the model performs it. Only the model talks to the session.
// The screen is made of parts that each own their state, and drawing changes none of it.
//
// Bubble Tea runs the model, and neither reads nor draws. Keys reach the harness as the terminal sent
// them, and plain ones take a shortcut past the model. Package display draws, and follows a
// live pane by itself. However a screen ends, the terminal is restored.
package ui

import (
	"context"
	"errors"
	"io"
	"runtime"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/time/rate"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/outer"
)

// Session is a live run or a replay.
type Session interface {
	Execute(ctx context.Context) *driver.Verdict
	State() driver.State
	Changed() <-chan struct{}
	Do(action driver.Action)
	// UseKey asks for driver.ReplaceKey.
	UseKey(key string)
	// Loss names what ending the harness now would lose, such as "your draft", or is empty.
	Loss() string
	Send(pieces []input.Piece)
	Resize(size term.Size)
	Palette() *term.Palette
}

// Terminal is the user's terminal.
type Terminal = outer.Terminal

// Options say how to show a session.
type Options struct {
	Prefix byte  // the control character of the prefix key
	Tour   *Tour // nil unless the session is a demo
}

// Result is how a session was left.
type Result struct {
	Verdict *driver.Verdict
	Step    int // 1 for the next demo of a tour, -1 for the previous, and 0 to end
}

// Show executes a session and shows it until it ends.
func Show(ctx context.Context, terminal Terminal, session Session, options Options) (Result, error) {
	defer useOneProcessor()()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	on := newStage(terminal, session.Palette())
	m := newModel(session, terminal, options, on)
	program := newProgram(m)
	on.open()
	m.resize(on.window.Size())

	executed := make(chan execution, 1)
	go func() {
		done := execute(ctx, session)
		executed <- done
		program.Send(finishedMsg{cancelled: done.verdict == nil || done.verdict.Outcome == driver.Cancelled})
	}()
	go followChanges(on.ctx, session.Changed(), program.Send)

	_, programErr := program.Run()
	if programErr != nil {
		on.fail(programErr)
	}
	m.desktop.Clear()
	screenErr := on.close(m.cancelled)
	cancel(driver.Signalled{Signal: syscall.SIGHUP}) // matters only if the screen failed first

	done := <-executed
	result := Result{Verdict: done.verdict, Step: m.tourStep}
	if done.panic == nil && !isPanic(screenErr) && done.verdict.Outcome == driver.Cancelled {
		return result, nil // a terminal that has hung up takes no more output
	}
	return result, errors.Join(done.panic, screenErr)
}

// useOneProcessor returns its own undoing. Children do not inherit it. With a second processor,
// every key and frame wakes a thread to look for work, which costs more than the work.
func useOneProcessor() (restore func()) {
	processors := runtime.GOMAXPROCS(1)
	return func() { runtime.GOMAXPROCS(processors) }
}

func newProgram(m *model) *tea.Program {
	const idleFPS = 2 // with no renderer the clock of frames still runs after each message, and this stops it soonest
	program := tea.NewProgram(app{m},
		tea.WithContext(m.stage.ctx),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithFPS(idleFPS),
		tea.WithColorProfile(colorprofile.TrueColor), // which saves asking terminfo and tmux
		tea.WithoutSignalHandler(),
	)
	m.stage.send = program.Send
	m.stage.deliver = func(msg tea.Msg) { m.shortcut.deliver(m.stage.ctx, msg, program.Send) }
	return program
}

// app is the model as Bubble Tea runs it.
type app struct{ model *model }

func (app) Init() tea.Cmd { return func() tea.Msg { return refreshMsg{} } }

func (app) View() tea.View { return tea.View{} }

// Update catches a panic itself, since Bubble Tea would print it on the screen that is about to go.
func (a app) Update(msg tea.Msg) (same tea.Model, cmd tea.Cmd) {
	same = a
	defer outer.CatchPanic(a.model.stage.fail)
	return same, a.model.update(msg)
}

// followChanges turns a session's changes into messages, at a bounded rate. It sleeps while there are none.
func followChanges(ctx context.Context, changed <-chan struct{}, send func(tea.Msg)) {
	const gap, burst = 30 * time.Millisecond, 8
	refreshes := rate.NewLimiter(rate.Every(gap), burst)
	for refreshes.Wait(ctx) == nil {
		select {
		case <-changed:
			dropPending(changed)
			send(refreshMsg{})
		case <-ctx.Done():
		}
	}
}

// dropPending saves a second drawing of the same state. Changes come in runs, and a refresh takes all so far.
func dropPending(changed <-chan struct{}) {
	select {
	case <-changed:
	default:
	}
}

type execution struct {
	verdict *driver.Verdict
	panic   error
}

// execute catches a panic, which must not end the process while the terminal is raw.
func execute(ctx context.Context, session Session) (done execution) {
	defer outer.CatchPanic(func(err error) { done.panic = err })
	return execution{verdict: session.Execute(ctx)}
}

func isPanic(err error) bool {
	_, isOurs := errors.AsType[outer.Panic](err)
	return isOurs || errors.Is(err, tea.ErrProgramPanic)
}
