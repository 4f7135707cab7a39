package outer

import (
	"bytes"
	"os"
	"sync"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Output is the terminal as Bubble Tea writes it, with a queue for sequences that draw nothing.
type Output struct {
	*os.File // Bubble Tea needs the descriptor, for the window's size

	cursorHidden atomic.Bool

	flushing sync.Mutex // keeps the order, and is held during a write
	mu       sync.Mutex // guards queued, and is not
	queued   []byte
}

// Open changes the terminal as Restore will change it back. Errors are left for Bubble Tea to meet.
func (o *Output) Open() {
	_, _ = o.WriteString(saveTitle + enterModes)
}

// Restore sends what is still queued, and undoes Open.
func (o *Output) Restore() {
	o.flush()
	_, _ = o.WriteString(leaveModes + restoreTitle)
}

// Write corrects two things in a frame. Bubble Tea places only a cursor that it shows, but an input
// method needs a hidden one in its place too. And it sets only the window's title, where a harness sets the tab's too.
func (o *Output) Write(frame []byte) (int, error) {
	if o.cursorHidden.Load() {
		frame = replace(frame, ansi.ShowCursor, ansi.HideCursor)
	}
	return o.File.Write(replace(frame, "\x1b]2;", "\x1b]0;"))
}

func replace(frame []byte, old, with string) []byte {
	if !bytes.Contains(frame, []byte(old)) {
		return frame
	}
	return bytes.ReplaceAll(frame, []byte(old), []byte(with))
}

// ShowCursor returns the command, if any, that shows or hides the cursor.
func (o *Output) ShowCursor(shown bool) tea.Cmd {
	wasShown := !o.cursorHidden.Swap(!shown)
	if wasShown == shown {
		return nil
	}
	return tea.Raw(ansi.ShowCursor) // Write turns it into a hide if that is what is wanted by then
}

// enqueue returns the command that sends the sequence. Bubble Tea runs commands in any
// order, and drops them when it quits, so the queue holds the bytes and not the command.
func (o *Output) enqueue(sequence string) tea.Cmd {
	if sequence == "" {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queued = append(o.queued, sequence...)
	return func() tea.Msg {
		o.flush()
		return nil
	}
}

func (o *Output) flush() {
	o.flushing.Lock()
	defer o.flushing.Unlock()
	o.mu.Lock()
	queued := o.queued
	o.queued = nil
	o.mu.Unlock()
	if len(queued) > 0 {
		_, _ = o.File.Write(queued)
	}
}
