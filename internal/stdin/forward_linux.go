package stdin

import (
	"cmp"
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// prepare shrinks the pipe to one page, so that it has room exactly when the harness has read all of it.
func (f *feed) prepare() {
	pipe := uintptr(descriptorOf(f.pipe))
	_, _ = unix.FcntlInt(pipe, unix.F_SETPIPE_SZ, os.Getpagesize()) // shrinking is always allowed
}

// forward offers the harness a copy of the next bytes, and then takes from the source only those that it read.
func (s *stream) forward(f *feed) (read []byte, err error) {
	if err := f.await(f.pipe, unix.POLLOUT); err != nil {
		return nil, err
	}
	if err := f.await(s.source, unix.POLLIN); err != nil {
		return nil, err
	}
	offered, err := s.offer(f)
	switch {
	case errors.Is(err, syscall.EAGAIN):
		return nil, nil
	case err != nil:
		return nil, err
	case offered == 0:
		return nil, io.EOF
	}
	ended := f.await(f.pipe, unix.POLLOUT)
	unread, err := unix.IoctlGetUint32(descriptorOf(f.pipe), unix.TIOCINQ)
	if err != nil {
		return nil, err
	}
	read = make([]byte, offered-int(unread))
	_, err = io.ReadFull(s.source, read)
	return read, cmp.Or(ended, err)
}

// offer copies from the source to the pipe, and leaves the source as it is.
func (s *stream) offer(f *feed) (int, error) {
	source, size := descriptorOf(s.source), os.Getpagesize()
	if !s.isSocket {
		n, err := unix.Tee(source, descriptorOf(f.pipe), size, unix.SPLICE_F_NONBLOCK)
		return int(n), err
	}
	next := make([]byte, size)
	n, _, err := unix.Recvfrom(source, next, unix.MSG_PEEK|unix.MSG_DONTWAIT)
	if err != nil {
		return 0, err
	}
	return f.pipe.Write(next[:n])
}
