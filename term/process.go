package term

import (
	"bytes"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// drainWait bounds the wait for a dead program's last output, in case a stranger holds the pty open.
const drainWait = time.Second

// Options say how to run a command on a pty.
type Options struct {
	// Stdin replaces the pty as standard input, for a program at the end of a pipe.
	Stdin *os.File
	// JobControl lets the program suspend itself. See LeadSessionIfAsked.
	JobControl bool
	// Output, if set, sees each read before the terminal does.
	Output func([]byte)
}

// Process is a child on a pty, with its screen.
type Process struct {
	*Child
	Terminal *Terminal
	pty      *os.File
	input    inputQueue
	drained  chan struct{}
	crash    error
}

// Start runs a command that draws on terminal, which must be new.
func Start(command Command, terminal *Terminal, options Options) (*Process, error) {
	master, slave, err := OpenPty(terminal.Size())
	if err != nil {
		return nil, err
	}
	defer slave.Close()
	stdio := Stdio{In: slave, Out: slave, Err: slave}
	if options.Stdin != nil {
		stdio.In = options.Stdin
	}
	command.Env = describeTerminal(command.Env)
	child, err := spawn(command, stdio, true, options.JobControl)
	if err != nil {
		_ = master.Close()
		return nil, err
	}
	p := &Process{Child: child, Terminal: terminal, pty: master, drained: make(chan struct{})}
	p.input.wake = make(chan struct{}, 1)
	terminal.update(func() { terminal.emu.answer = func(a answer) { p.input.add(queued{answer: a}) } })
	go p.input.drainTo(master, child.Done())
	go p.read(options.Output)
	return p, nil
}

// OpenPty returns a pty whose master honours deadlines and Close.
func OpenPty(size Size) (master, slave *os.File, err error) {
	blocking, slave, err := pty.Open()
	if err != nil {
		return nil, nil, fmt.Errorf("open a pty: %w", err)
	}
	defer blocking.Close()
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		_ = slave.Close()
		return nil, nil, fmt.Errorf("open a pty: %w", err)
	}
	_ = syscall.SetNonblock(fd, true)
	master = os.NewFile(uintptr(fd), "pty")
	setSize(master, size)
	return master, slave, nil
}

// setSize avoids File.Fd, which would make the master blocking again. It fails only on a closed pty.
func setSize(master *os.File, size Size) {
	if raw, err := master.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			_ = unix.IoctlSetWinsize(int(fd), unix.TIOCSWINSZ, &unix.Winsize{Row: uint16(size.Rows), Col: uint16(size.Cols)})
		})
	}
}

// describeTerminal names the pane, not the terminal around it: programs choose their key parser by these.
func describeTerminal(env []string) []string {
	outer := []string{"TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "KITTY_WINDOW_ID", "COLUMNS", "LINES"}
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(outer, name)
	})
	return append(env, "TERM=xterm-256color", "TERM_PROGRAM=tackup")
}

func (p *Process) read(observe func([]byte)) {
	defer close(p.drained)
	defer func() {
		if cause := recover(); cause != nil {
			p.crash = fmt.Errorf("%v\n%s", cause, debug.Stack())
			p.Signal(syscall.SIGTERM)
		}
	}()
	buffer := make([]byte, 64<<10)
	for {
		n, err := p.pty.Read(buffer)
		if err != nil {
			return
		}
		if observe != nil {
			observe(buffer[:n])
		}
		_, _ = p.Terminal.Write(buffer[:n])
	}
}

// Send queues input. It reports false, and drops it, if the program has left 64 MB unread.
func (p *Process) Send(input []byte) bool {
	return len(input) == 0 || p.input.add(queued{input: bytes.Clone(input)})
}

// Resize resizes the screen and tells the program.
func (p *Process) Resize(size Size) {
	p.Terminal.Resize(size)
	setSize(p.pty, size.clamped())
}

// Release reads the last output of a program that has ended, and closes the pty.
func (p *Process) Release() {
	select {
	case <-p.drained:
	case <-time.After(drainWait):
	}
	_ = p.pty.Close()
	if <-p.drained; p.crash != nil {
		panic(p.crash) // raised here, where the owner can still tidy up
	}
}
