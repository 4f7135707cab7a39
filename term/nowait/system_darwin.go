package nowait

import "syscall"

// macOS takes system calls only through its C library, so these are the ordinary ones.

func read(descriptor int, buffer []byte) (int, error) { return syscall.Read(descriptor, buffer) }

func write(descriptor int, data []byte) (int, error) { return syscall.Write(descriptor, data) }
