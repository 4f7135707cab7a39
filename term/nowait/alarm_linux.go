package nowait

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernelAlarm is a timer that is read as a terminal is, so the runtime sees no timer.
type kernelAlarm struct {
	file *os.File
	conn syscall.RawConn
}

// NewAlarm returns an alarm that is not set.
func NewAlarm(ring func()) Alarm {
	descriptor, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return newRuntimeAlarm(ring)
	}
	file := os.NewFile(uintptr(descriptor), "alarm")
	reader := NewReader(file)
	go ringOnEachRead(reader, ring)
	return kernelAlarm{file: file, conn: reader.conn}
}

func ringOnEachRead(reader *Reader, ring func()) {
	var count [8]byte
	for {
		if _, err := reader.Read(count[:]); err != nil {
			return
		}
		ring()
	}
}

func (a kernelAlarm) Set(after time.Duration) {
	setting := unix.ItimerSpec{Value: unix.NsecToTimespec(max(after.Nanoseconds(), 1))} // zero would unset it
	// These fail only once the alarm is closed.
	_ = a.conn.Control(func(descriptor uintptr) {
		pointer := unsafe.Pointer(&setting) //nolint:gosec // as the call takes it
		_, _, _ = syscall.RawSyscall6(unix.SYS_TIMERFD_SETTIME, descriptor, 0, uintptr(pointer), 0, 0, 0)
	})
}

func (a kernelAlarm) Close() { _ = a.file.Close() }
