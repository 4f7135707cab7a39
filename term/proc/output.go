package proc

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// After a program has ended, a process that it left, such as a wrapper's tee, may still hold its
// output. So reading goes on until some time has passed with nothing to read, or much more has
// come. Both bounds are there for a process that stays, which then gets another reader.
const (
	// ShortLinger is enough where that reader can take over, or a person is waiting.
	ShortLinger = 200 * time.Millisecond
	// LongLinger is for output that would otherwise be lost.
	LongLinger  = 2 * time.Second
	lingerBytes = 8 << 20

	readSize = 64 << 10
)

// Output copies what a program writes, from the reading end of its pipe or pty.
type Output struct {
	source    *os.File
	linger    time.Duration
	lingering atomic.Bool
	done      chan struct{}

	// These are set before done is closed.
	stillHeld bool
	lost      error
	crash     error
}

// CopyOutput starts copying each read to destination. It takes source over.
func CopyOutput(source *os.File, destination io.Writer, linger time.Duration) *Output {
	return copyThrough(source, source, destination, linger)
}

// copyThrough takes a reader of source, which honours its deadline.
func copyThrough(reader io.Reader, source *os.File, destination io.Writer, linger time.Duration) *Output {
	o := &Output{source: source, linger: linger, done: make(chan struct{})}
	go func() {
		defer close(o.done)
		defer func() {
			if o.crash != nil {
				_ = source.Close() // which ends the program
			}
		}()
		defer CatchPanic(&o.crash)
		o.copy(destination, reader)
	}()
	return o
}

func (o *Output) copy(destination io.Writer, reader io.Reader) {
	buffer := make([]byte, readSize)
	timeLeft := o.linger
	bytesLeft := lingerBytes
	for timeLeft > 0 && bytesLeft > 0 {
		var began time.Time
		if o.lingering.Load() {
			began = time.Now()
			_ = o.source.SetReadDeadline(began.Add(timeLeft))
		}
		n, err := reader.Read(buffer)
		if !began.IsZero() {
			timeLeft -= time.Since(began)
			bytesLeft -= n
		}
		if errors.Is(err, os.ErrDeadlineExceeded) { // which is also how Finish ends a read that has no deadline
			continue
		}
		if err != nil {
			return
		}
		_, err = destination.Write(buffer[:n])
		o.lost = cmp.Or(o.lost, err)
		if errors.Is(err, syscall.EPIPE) {
			_ = o.source.Close() // the program now learns that its reader has gone, as it would without us
			return
		}
	}
	o.stillHeld = true
}

// Finish follows the program's end. The channel is closed once its last output has been copied.
func (o *Output) Finish() <-chan struct{} {
	if !o.lingering.Swap(true) {
		_ = o.source.SetReadDeadline(time.Now())
	}
	return o.done
}

// Release waits for Finish, and lets go of the output. If another process still holds it, a cat
// takes over and copies to rest, so that the process neither blocks nor dies of a broken pipe.
// A nil rest discards. It returns whether that was so, and why any output was lost.
func (o *Output) Release(rest *os.File) (stillHeld bool, lost error) {
	<-o.Finish()
	defer o.source.Close()
	if o.crash != nil {
		panic(o.crash) // raised here, where the owner can still tidy up
	}
	if !o.stillHeld {
		return false, o.lost
	}
	handOver(o.source, rest)
	return true, nil
}

// DiscardRest closes the reading end of a pipe. A process that still holds the other end can go on writing.
func DiscardRest(pipe *os.File) {
	defer pipe.Close()
	state := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	_, _ = unix.Poll(state, 0) // after an error, it is taken to be held
	if state[0].Revents&unix.POLLHUP == 0 {
		handOver(pipe, nil)
	}
}

func handOver(source, destination *os.File) {
	_ = syscall.SetNonblock(int(source.Fd()), false)
	// If this fails, there is nothing else to try.
	_, _ = startCat(Stdio{In: source, Out: destination}, syscall.SysProcAttr{Setsid: true})
}
