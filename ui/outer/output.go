package outer

import (
	"cmp"
	"context"
	"io"
	"os"
	"sync"
	"syscall"

	"tackup/internal/outlet"
	"tackup/term/nowait"
)

// Output is the one writer to the terminal. It keeps the order, and never makes a sender wait:
// what the terminal does not take at once is left to a goroutine. It is safe for concurrent use.
type Output struct {
	file io.Writer

	mu       sync.Mutex
	quick    int // a non-blocking descriptor of the same terminal, if hasQuick
	hasQuick bool
	queued   []byte
	idle     chan struct{} // nil unless the goroutine is writing; it is closed when that ends
	onIdle   func()
	err      error
}

func newOutput(file *os.File) *Output {
	o := &Output{file: outlet.Stream{File: file}, onIdle: func() {}}
	o.quick, o.hasQuick = reopen(file, syscall.O_WRONLY)
	return o
}

// OnIdle sets what to call when the terminal has caught up.
func (o *Output) OnIdle(call func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.onIdle = call
}

// IsBusy reports whether the terminal has yet to take something.
func (o *Output) IsBusy() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.idle != nil
}

// Send writes whole sequences.
func (o *Output) Send(sequences string) { o.SendBytes([]byte(sequences)) }

// SendBytes is Send for a buffer that the caller will use again.
func (o *Output) SendBytes(sequences []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.hasQuick && o.idle == nil && len(sequences) > 0 {
		sequences = sequences[nowait.Write(o.quick, sequences):]
	}
	o.queued = append(o.queued, sequences...)
	if len(o.queued) > 0 && o.idle == nil {
		o.idle = make(chan struct{})
		go o.drain(o.onIdle)
	}
}

func (o *Output) drain(onIdle func()) {
	var err error
	for {
		queued := o.take(err)
		if len(queued) == 0 {
			onIdle()
			return
		}
		_, err = o.file.Write(queued)
	}
}

// take notes how the last write went. If nothing is queued, the output is idle from then on.
func (o *Output) take(lastErr error) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.err = cmp.Or(o.err, lastErr)
	queued := o.queued
	o.queued = nil
	if len(queued) == 0 {
		close(o.idle)
		o.idle = nil
	}
	return queued
}

// Flush waits until the terminal has taken all that was sent, or ctx ends.
func (o *Output) Flush(ctx context.Context) {
	o.mu.Lock()
	idle := o.idle
	o.mu.Unlock()
	if idle == nil {
		return
	}
	select {
	case <-idle:
	case <-ctx.Done():
	}
}

// close returns the first error of a write.
func (o *Output) close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.hasQuick {
		o.hasQuick = false
		_ = syscall.Close(o.quick) // its writes have been made
	}
	return o.err
}
