package stdin

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// maxKept is the most input that is kept for a retry. More still reaches the attempt, which is then the last.
const maxKept = 64 << 20

var errClosed = errors.New("the attempt has ended")

// stream is a pipe or a socket. It feeds each attempt through a pipe, and keeps what the attempt reads.
type stream struct {
	source   *os.File
	isSocket bool
	kept     []byte
	tooLong  atomic.Bool
	feed     *feed
}

// feed is one attempt's pipe.
type feed struct {
	pipe             *os.File
	stopped, stopper *os.File // closing stopper ends a wait
	done             chan struct{}
}

func (s *stream) CanRepeat() bool { return !s.tooLong.Load() }

func (s *stream) Open() (*os.File, func(), error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	closeReader := func() { _ = reader.Close() }
	f := &feed{pipe: writer, done: make(chan struct{})}
	f.stopped, f.stopper, err = os.Pipe()
	if err != nil {
		closeReader()
		return nil, nil, errors.Join(err, writer.Close())
	}
	s.feed = f
	f.prepare()
	go s.serve(f)
	return reader, closeReader, nil
}

func (s *stream) serve(f *feed) {
	defer close(f.done)
	defer f.pipe.Close()
	_, err := f.pipe.Write(s.kept)
	for err == nil {
		var read []byte
		read, err = s.forward(f)
		s.keep(read)
	}
}

func (s *stream) keep(read []byte) {
	if s.tooLong.Load() || len(s.kept)+len(read) > maxKept {
		s.kept = nil
		s.tooLong.Store(true)
		return
	}
	s.kept = append(s.kept, read...)
}

func (s *stream) Close() {
	f := s.feed
	if f == nil {
		return
	}
	s.feed = nil
	_ = f.stopper.Close()
	_ = f.pipe.SetWriteDeadline(time.Now()) // fails only if serve has closed it
	<-f.done
	_ = f.stopped.Close()
}

// await waits for an event on a file, unless the attempt ends first.
func (f *feed) await(file *os.File, event int16) error {
	waited := []unix.PollFd{
		{Fd: int32(descriptorOf(file)), Events: event},
		{Fd: int32(descriptorOf(f.stopped)), Events: unix.POLLIN},
	}
	_, err := unix.Poll(waited, -1)
	switch {
	case errors.Is(err, syscall.EINTR):
		return f.await(file, event)
	case waited[1].Revents != 0, waited[0].Revents&unix.POLLERR != 0:
		return errClosed
	}
	return err
}

// descriptorOf avoids File.Fd, which would make the file blocking.
func descriptorOf(file *os.File) int {
	number := -1
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(descriptor uintptr) { number = int(descriptor) })
	}
	return number
}
