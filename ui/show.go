// Package ui draws a session, and holds all view state. Only it and its subpackages import Bubble Tea.
//
// Input goes one way. The keyboard and the mouse decide who gets an event, a command or
// a click becomes a request, and the model performs it. Only the model talks to the session.
// The screen is made of parts that each own their state, and drawing changes none of it.
//
// Keys reach the harness as the terminal sent them: they are taken from the input
// before Bubble Tea parses it. However a screen ends, the terminal is restored.
package ui

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	xterm "golang.org/x/term"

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

// maxFPS is Bubble Tea's highest. An echo waits for the next frame, so the sooner the better.
const maxFPS = 120

// Show executes a session and shows it until it ends.
func Show(ctx context.Context, terminal Terminal, session Session, options Options) (Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	output := &outer.Output{File: terminal.Out}
	m := newModel(session, terminal, options, output)
	cols, rows, err := xterm.GetSize(int(terminal.Out.Fd()))
	if err == nil {
		m.resize(term.Size{Cols: cols, Rows: rows})
	}
	typed := &outer.Input{File: terminal.In, Palette: m.reports.Palette}
	program := tea.NewProgram(m,
		tea.WithInput(typed),
		tea.WithOutput(output),
		tea.WithFPS(maxFPS),
		// Colours pass as the harness wrote them, as they would without us. Our own rows honour NO_COLOR.
		tea.WithColorProfile(colorprofile.TrueColor),
		tea.WithoutSignalHandler(),
	)
	typed.Send = program.Send

	executed := make(chan execution, 1)
	go func() {
		done := execute(ctx, session)
		executed <- done
		program.Send(finishedMsg{cancelled: done.verdict == nil || done.verdict.Outcome == driver.Cancelled})
	}()
	go m.pacer.run(ctx, session.Changed(), program.Send)

	output.Open()
	_, screenErr := program.Run()
	m.desktop.Clear()
	output.Restore()
	cancel(driver.Signalled{Signal: syscall.SIGHUP}) // matters only if the screen failed first

	done := <-executed
	result := Result{Verdict: done.verdict, Step: m.tourStep}
	panicked := done.panic != nil || errors.Is(screenErr, tea.ErrProgramPanic)
	if !panicked && done.verdict.Outcome == driver.Cancelled {
		return result, nil // a terminal that has hung up takes no more output
	}
	return result, errors.Join(done.panic, screenErr)
}

type execution struct {
	verdict *driver.Verdict
	panic   error
}

// execute catches a panic, which must not end the process while the terminal is raw.
func execute(ctx context.Context, session Session) (done execution) {
	defer func() {
		cause := recover()
		if cause != nil {
			done.panic = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	return execution{verdict: session.Execute(ctx)}
}
