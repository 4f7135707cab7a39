package leader

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// DieWithParent has no counterpart here. On a pty, the session's leader does that job.
func DieWithParent(*syscall.SysProcAttr) {}

// setForeground fails only if the pty is closed.
func setForeground(terminal, group int) {
	_ = unix.IoctlSetPointerInt(terminal, unix.TIOCSPGRP, group)
}
