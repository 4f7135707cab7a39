package attempt

import (
	"errors"
	"io"
	"strings"
	"sync"
	"syscall"
	"time"

	"tackup/term"
)

// finishedLinesDelay is how long a finished line may stay on the screen before it is written.
const finishedLinesDelay = 50 * time.Millisecond

// transcript writes an unattended harness's lines as they come. With no writer it does nothing.
type transcript struct {
	out        io.Writer // it keeps its own errors
	readerLeft func()
	backlog    backlog

	mu       sync.Mutex
	follower *term.Follower // nil once the following has ended
	timer    *time.Timer    // nil unless it is set
}

func newTranscript(terminal *term.Terminal, out io.Writer, readerLeft func()) *transcript {
	if out == nil {
		return &transcript{out: io.Discard}
	}
	return &transcript{out: out, readerLeft: readerLeft, follower: terminal.Follow()}
}

// catchUp follows each piece of output.
func (t *transcript) catchUp() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.follower == nil {
		return
	}
	t.write(t.follower.TakeScrolled())
	if t.timer == nil {
		t.timer = time.AfterFunc(finishedLinesDelay, t.writeFinished)
	}
}

func (t *transcript) writeFinished() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timer = nil
	if t.follower != nil {
		t.write(t.follower.TakeFinished())
	}
}

// stopFollowing writes what is on the screen, and leaves out what is drawn later.
func (t *transcript) stopFollowing() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.follower != nil {
		t.write(t.follower.TakeRest())
		t.follower = nil
	}
}

// finish ends the transcript with what a harness that was stopped wrote as it left.
func (t *transcript) finish(farewell []string) {
	t.stopFollowing()
	if len(farewell) > 0 {
		t.write("\n" + strings.Join(farewell, "\n") + "\n")
	}
}

func (t *transcript) write(lines string) {
	if lines == "" {
		return
	}
	_, err := t.backlog.write(t.out, []byte(lines))
	if errors.Is(err, syscall.EPIPE) {
		t.readerLeft()
	}
}
