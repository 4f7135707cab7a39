package leader

import (
	"syscall"
	"unsafe"
)

// DieWithParent covers the one way out that runs no code of ours: SIGKILL.
func DieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// setForeground fails only if the pty is closed. It does without x/sys/unix, which imports strings.
func setForeground(terminal, group int) {
	number := int32(group)
	pointer := unsafe.Pointer(&number) //nolint:gosec // as the call takes it
	_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, uintptr(terminal), syscall.TIOCSPGRP, uintptr(pointer))
}
