package history

import (
	"hash/fnv"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// While it lasts, a run locks one byte of an empty file, at a place that its id gives. The system drops the
// lock however the run ends. Unlike a process's number, it is never reused, and holds across containers.
// A process does not see its own locks.

func (s Store) lockPath() string { return filepath.Join(string(s), "running.lock") }

func lockOf(id string) *unix.Flock_t {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, id) // a hash takes any write
	return &unix.Flock_t{Type: unix.F_WRLCK, Start: int64(hash.Sum64() >> 2), Len: 1}
}

// markRunning drops its errors. Without the mark, a run is listed as killed until it ends.
func (s Store) markRunning(id string) (unmark func()) {
	_ = s.create()
	file, err := os.OpenFile(s.lockPath(), os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return func() {}
	}
	_ = unix.FcntlFlock(file.Fd(), unix.F_SETLK, lockOf(id))
	return func() { _ = file.Close() }
}

func (s Store) isRunning(id string) bool {
	file, err := os.OpenFile(s.lockPath(), os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	lock := lockOf(id)
	err = unix.FcntlFlock(file.Fd(), unix.F_GETLK, lock)
	return err == nil && lock.Type != unix.F_UNLCK
}
