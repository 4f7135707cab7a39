package nowait

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Input reads a terminal, and sleeps until there is something to read. A Reader also wakes each time that the
// terminal takes output, because the runtime polls every file for writing too. So here it polls an epoll that does not.
type Input struct {
	*Reader
	terminal int
	epoll    *os.File
}

// NewInput takes a non-blocking descriptor over.
func NewInput(terminal int) (*Input, error) {
	epoll, err := epollForReading(terminal)
	if err != nil {
		return nil, errors.Join(os.NewSyscallError("epoll", err), unix.Close(terminal))
	}
	in := &Input{Reader: NewReader(epoll), terminal: terminal, epoll: epoll}
	in.try = in.fillFromTerminal
	return in, nil
}

func epollForReading(descriptor int) (*os.File, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	err = unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, descriptor, &unix.EpollEvent{Events: unix.EPOLLIN})
	if err != nil {
		return nil, errors.Join(err, unix.Close(epoll))
	}
	_ = unix.SetNonblock(epoll, true) // which is what makes the runtime poll it
	return os.NewFile(uintptr(epoll), "epoll"), nil
}

// fillFromTerminal asks the epoll before it gives up. Until that has been seen empty, it need not signal again.
func (in *Input) fillFromTerminal(epoll uintptr) (done bool) {
	if in.fill(uintptr(in.terminal)) {
		return true
	}
	return hasEvent(epoll) && in.fill(uintptr(in.terminal))
}

func hasEvent(epoll uintptr) bool {
	var event unix.EpollEvent
	pointer := unsafe.Pointer(&event) //nolint:gosec // as the call takes it
	count, _, _ := syscall.RawSyscall6(unix.SYS_EPOLL_PWAIT, epoll, uintptr(pointer), 1, 0, 0, 0)
	return count == 1
}

// Cancel ends a Read, and all later ones, with os.ErrDeadlineExceeded. It reports whether it could.
func (in *Input) Cancel() bool { return in.epoll.SetReadDeadline(time.Now()) == nil }

// Close must be called only once.
func (in *Input) Close() error { return errors.Join(in.epoll.Close(), unix.Close(in.terminal)) }
