// Package nowait reads and writes a non-blocking terminal, and keeps time, for as little as a key may cost.
//
// An ordinary system call wakes the Go runtime's monitor thread, in case the call blocks, and so does a timer. That
// thread then polls for a while. For one key, that costs more than all else. These calls cannot block, and skip it.
package nowait

import (
	"errors"
	"io"
	"os"
	"syscall"
)

const (
	// A terminal hands over a large write in pieces. After a read of this size, more of it is likely to be there.
	pieceSize = 1024
	// After so many reads with no wait the monitor is woken after all, so that it gives other goroutines a turn.
	maxUnseenReads = 16
)

// Reader reads a non-blocking file, and honours its deadline. It is for one goroutine.
type Reader struct {
	conn   syscall.RawConn
	try    func(descriptor uintptr) (done bool) // bound once, which saves an allocation a read
	unseen int

	buffer []byte
	filled int
	err    error
}

// NewReader takes a file that is not nil.
func NewReader(file *os.File) *Reader {
	conn, _ := file.SyscallConn() // fails only for nil
	r := &Reader{conn: conn}
	r.try = r.fill
	return r
}

func (r *Reader) Read(buffer []byte) (int, error) {
	r.buffer = buffer
	r.filled = 0
	r.err = nil
	if err := r.conn.Read(r.try); err != nil {
		return 0, err
	}
	if r.filled > 0 {
		return r.filled, nil // the next read meets any error again
	}
	return 0, r.err
}

func (r *Reader) fill(descriptor uintptr) (done bool) {
	for r.filled < len(r.buffer) {
		n, err := r.readOnce(int(descriptor))
		errno, _ := errors.AsType[syscall.Errno](err)
		switch {
		case errno == syscall.EINTR:
			continue
		case errno == syscall.EAGAIN && r.filled == 0:
			r.unseen = 0
			return false
		case err != nil:
			r.err = err
			return true
		case n == 0:
			r.err = io.EOF
			return true
		}
		r.filled += n
		if r.filled < pieceSize {
			break
		}
	}
	return true
}

func (r *Reader) readOnce(descriptor int) (int, error) {
	r.unseen++
	if r.unseen > maxUnseenReads {
		return syscall.Read(descriptor, r.buffer[r.filled:])
	}
	return read(descriptor, r.buffer[r.filled:])
}

// Write writes as much as a non-blocking descriptor takes now. An error is left for a write that waits to meet.
func Write(descriptor int, data []byte) (written int) {
	n, err := write(descriptor, data)
	if err != nil {
		return 0
	}
	return n
}
