package nowait

import (
	"syscall"
	"unsafe"
)

func read(descriptor int, buffer []byte) (int, error) {
	return call(syscall.SYS_READ, descriptor, buffer)
}

func write(descriptor int, data []byte) (int, error) {
	return call(syscall.SYS_WRITE, descriptor, data)
}

func call(number uintptr, descriptor int, data []byte) (int, error) {
	start := unsafe.Pointer(unsafe.SliceData(data)) //nolint:gosec // as package syscall passes a buffer
	n, _, errno := syscall.RawSyscall(number, uintptr(descriptor), uintptr(start), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
