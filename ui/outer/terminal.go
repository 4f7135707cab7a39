// Package outer is the user's terminal, around the pane: what is read from it,
// the one way to write to it, and what is asked of it apart from drawing.
package outer

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/sys/unix"
)

// Terminal is the user's terminal.
type Terminal struct {
	In, Out *os.File
	NoColor bool
	InTmux  bool
}

// Run shows a screen that has no harness in it, until the user leaves it or ctx ends.
func (t Terminal) Run(ctx context.Context, screen tea.Model) error {
	program := tea.NewProgram(screen, tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithoutSignalHandler())
	stop := context.AfterFunc(ctx, program.Quit)
	defer stop()
	_, err := program.Run()
	return err
}

// CanSuspend reports whether there is a shell above tackup. Without one, nothing would ever wake it.
func CanSuspend() bool {
	session, err := unix.Getsid(os.Getpid())
	return err == nil && session != syscall.Getpgrp()
}

// IsInBackground reports whether a shell has given the terminal to another job, as after bg.
func (t Terminal) IsInBackground() bool {
	foreground, err := unix.IoctlGetInt(int(t.In.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground != syscall.Getpgrp()
}

// CatchPanic gives a goroutine's panic to fail. Defer it on any that runs while the terminal is raw.
func CatchPanic(fail func(error)) {
	cause := recover()
	if cause != nil {
		fail(Panic{cause: fmt.Sprint(cause), stack: debug.Stack()})
	}
}

// Panic is a fault of tackup's own.
type Panic struct {
	cause string
	stack []byte
}

func (p Panic) Error() string { return fmt.Sprintf("internal error: %s\n%s", p.cause, p.stack) }
