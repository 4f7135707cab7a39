package outer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/cancelreader"
	xterm "golang.org/x/term"

	"tackup/term"
)

// Listener is told what happens at a window.
type Listener struct {
	// Deliver is given the input and the replies in order, on one goroutine.
	Deliver func(tea.Msg)
	// Fail is told why there will be no more.
	Fail func(error)
}

// Window is the user's terminal while tackup has it: raw, and read by tackup. It is safe for concurrent use.
type Window struct {
	Output *Output

	terminal Terminal
	keys     keys
	queries  queries

	mu      sync.Mutex
	cooked  *xterm.State // nil unless the terminal is raw
	source  cancelreader.CancelReader
	stopped chan struct{} // closed when the source is no longer read
}

// NewWindow changes nothing yet. The palette learns the terminal's replies.
func NewWindow(terminal Terminal, palette *term.Palette) *Window {
	w := &Window{Output: newOutput(terminal.Out), terminal: terminal}
	w.keys = keys{palette: palette, queries: &w.queries, awaitInput: func() bool { return awaitInput(terminal.In) }}
	return w
}

// Size falls back on the environment for a terminal that has none, as a serial line does.
func (w *Window) Size() term.Size {
	cols, rows, _ := xterm.GetSize(int(w.terminal.Out.Fd())) // they are zero after an error
	variable := func(name string) int {
		number, _ := strconv.ParseUint(os.Getenv(name), 10, 16)
		return int(number)
	}
	return term.Size{Cols: cmp.Or(cols, variable("COLUMNS"), 80), Rows: cmp.Or(rows, variable("LINES"), 24)}
}

// OnResize calls resized on a goroutine of its own, until ctx ends.
func (*Window) OnResize(ctx context.Context, resized func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGWINCH)
	go func() {
		defer signal.Stop(signals)
		for {
			select {
			case <-signals:
				resized()
			case <-ctx.Done():
				return
			}
		}
	}()
}

// Take makes the terminal raw, and starts to read it.
func (w *Window) Take(listener Listener) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	source, err := openKeys(w.terminal.In)
	if err != nil {
		return fmt.Errorf("read the terminal: %w", err)
	}
	w.cooked, err = xterm.MakeRaw(int(w.terminal.In.Fd()))
	if err != nil {
		return errors.Join(fmt.Errorf("make the terminal raw: %w", err), source.Close())
	}
	stopped := make(chan struct{})
	w.source = source
	w.stopped = stopped
	go func() {
		defer close(stopped)
		defer CatchPanic(listener.Fail)
		if err := w.keys.read(source, listener.Deliver); err != nil {
			listener.Fail(fmt.Errorf("read the terminal: %w", err))
		}
	}()
	return nil
}

// Introduce asks the terminal what it is and what it can do. One that does not know a
// query may print a part of it, so this must come before the screen is cleared.
func (w *Window) Introduce() {
	w.Ask(term.IdentityQuery + term.PaletteQuery() + ansi.RequestProgramStatusSupport + ansi.RequestModeUnicodeCore)
}

// Ask sends queries.
func (w *Window) Ask(query string) { w.Output.Send(w.queries.note(query)) }

// GiveBack undoes Take, once the terminal has taken its output or ctx has ended. Deliver must not be held up meanwhile.
func (w *Window) GiveBack(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cooked == nil {
		return nil
	}
	w.Output.Flush(ctx)
	w.queries.awaitReplies(w.stopped)
	if w.source.Cancel() {
		<-w.stopped
	}
	_ = w.source.Close() // it was only read
	cooked := w.cooked
	w.cooked = nil
	return xterm.Restore(int(w.terminal.In.Fd()), cooked)
}

// Close follows the last GiveBack. It returns why any output was lost.
func (w *Window) Close() error { return w.Output.close() }
