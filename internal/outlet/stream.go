// Package outlet writes to files and streams that may be slow, stalled or non-blocking.
package outlet

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Stream is one of tackup's standard streams. Any process that shares it can make it non-blocking
// at any time, as Node does, so a write that would block waits for room.
type Stream struct{ File *os.File }

func (s Stream) Write(data []byte) (int, error) {
	written := 0
	for {
		n, err := s.File.Write(data[written:])
		written += n
		if !errors.Is(err, syscall.EAGAIN) {
			return written, err
		}
		room := []unix.PollFd{{Fd: int32(s.File.Fd()), Events: unix.POLLOUT}}
		_, _ = unix.Poll(room, -1) // the next write reports any fault
	}
}

// IsRegular reports whether a file is no device, pipe or socket.
func IsRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// SameFile reports whether two open files lead to the same place.
func SameFile(a, b *os.File) bool {
	infoA, _ := a.Stat() // a file with no information is like no other
	infoB, _ := b.Stat()
	return os.SameFile(infoA, infoB)
}
