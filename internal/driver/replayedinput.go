package driver

import (
	"os"
	"sync/atomic"

	xterm "golang.org/x/term"
)

// maxReplayedInput is the most piped input that is kept for a retry. More still
// reaches the first attempt, which is then the only one.
const maxReplayedInput = 64 << 20

// replayedInput gives each attempt the same piped input, without waiting for its end.
// A nil one does nothing.
type replayedInput struct {
	arriving chan []byte
	kept     [][]byte
	size     int
	overflow atomic.Bool

	writer     *os.File
	stop, done chan struct{}
}

// openInput returns an attempt's standard input. Call release once the harness has its own copy.
func (r *Run) openInput() (input *os.File, release func(), err error) {
	if r.input == nil && r.options.Retries > 0 && !r.options.Attended {
		r.input = newReplayedInput(r.options.Stdio.In)
	}
	if r.input == nil {
		return r.options.Stdio.In, func() {}, nil
	}
	input, err = r.input.open()
	return input, func() { _ = input.Close() }, err
}

func newReplayedInput(source *os.File) *replayedInput {
	if source == nil || xterm.IsTerminal(int(source.Fd())) {
		return nil
	}
	in := &replayedInput{arriving: make(chan []byte)}
	go func() {
		defer close(in.arriving)
		buffer := make([]byte, 64<<10)
		for {
			n, err := source.Read(buffer)
			if err != nil {
				return
			}
			in.arriving <- append([]byte(nil), buffer[:n]...)
		}
	}()
	return in
}

func (in *replayedInput) canReplay() bool { return in == nil || !in.overflow.Load() }

// open returns a pipe that holds the input from its start.
func (in *replayedInput) open() (reader *os.File, err error) {
	if reader, in.writer, err = os.Pipe(); err != nil {
		return nil, err
	}
	in.stop, in.done = make(chan struct{}), make(chan struct{})
	go in.feed()
	return reader, nil
}

func (in *replayedInput) feed() {
	defer close(in.done)
	defer in.writer.Close()
	for _, chunk := range in.kept {
		if _, err := in.writer.Write(chunk); err != nil {
			return
		}
	}
	for {
		select {
		case <-in.stop:
			return
		case chunk, more := <-in.arriving:
			if !more {
				return
			}
			if in.size += len(chunk); in.size > maxReplayedInput {
				in.kept = nil
				in.overflow.Store(true)
			} else {
				in.kept = append(in.kept, chunk)
			}
			if _, err := in.writer.Write(chunk); err != nil {
				return
			}
		}
	}
}

// close ends the feeding of one attempt.
func (in *replayedInput) close() {
	if in != nil {
		close(in.stop)
		_ = in.writer.Close()
		<-in.done
	}
}
