// Package ui is everything that tackup draws, and holds all view state. It is the
// only importer of Bubble Tea.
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
	Prefix  byte   // the control character of the prefix key
	Caption string // a line that says what to watch for
	HasNext bool   // offer a key for the next demo
}

// Result is how a session was left.
type Result struct {
	Verdict *driver.Verdict
	Next    bool // the user asked for the next demo
}

// maxFPS is Bubble Tea's highest. An echo waits for the next frame, so the sooner the better.
const maxFPS = 120

// Show executes a session and shows it until it ends.
func Show(ctx context.Context, terminal Terminal, session Session, options Options) (Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	output := &outer.Output{File: terminal.Out}
	m := newModel(session, terminal, options, output)
	if cols, rows, err := xterm.GetSize(int(terminal.Out.Fd())); err == nil {
		m.resize(cols, rows)
	}
	input := &outer.Input{File: terminal.In, Palette: m.palette}
	// Colours pass as the harness wrote them, as they would without us. Our own rows honour NO_COLOR.
	program := tea.NewProgram(m, tea.WithInput(input), tea.WithOutput(output), tea.WithFPS(maxFPS),
		tea.WithColorProfile(colorprofile.TrueColor), tea.WithoutSignalHandler())
	input.Send = program.Send

	var result Result
	executed := make(chan error, 1)
	go func() {
		defer program.Send(finishedMsg{})
		defer close(executed)
		defer func() {
			if cause := recover(); cause != nil { // it must not end the process while the terminal is raw
				executed <- fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		result.Verdict = session.Execute(ctx)
	}()
	go m.pump.run(ctx, session.Changed(), program.Send)

	output.Open()
	_, err := program.Run()
	m.desktop.Clear()
	output.Restore()
	cancel(driver.Signalled{Signal: syscall.SIGHUP}) // matters only if the screen failed first
	crash := <-executed
	if result.Next = m.next; crash == nil && !errors.Is(err, tea.ErrProgramPanic) && result.Verdict.Outcome == driver.Cancelled {
		return result, nil // a terminal that has hung up takes no more output
	}
	return result, errors.Join(crash, err)
}

// runScreen runs a screen that has no harness in it, and so can use Bubble Tea's own input.
func runScreen(ctx context.Context, terminal Terminal, screen tea.Model, feed func(send func(tea.Msg))) error {
	program := tea.NewProgram(screen, tea.WithInput(terminal.In), tea.WithOutput(terminal.Out), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, func() { program.Send(tea.Quit()) })()
	go feed(program.Send)
	_, err := program.Run()
	return err
}
