package proc

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"tackup/term"
	"tackup/term/input"
	"tackup/term/nowait"
	"tackup/term/proc/leader"
)

// PtyOptions say how to run a command on a pty. Each is optional.
type PtyOptions struct {
	// Stdin and Stderr replace the pty, for a program whose stream is redirected.
	Stdin, Stderr *os.File
	// Output gets each read in place of the terminal, and must pass it on.
	Output io.Writer
	// Linger is how long to wait for the output of a process that the program left. It is at least ShortLinger.
	Linger time.Duration
	// IsLongLived spends a few milliseconds on the start and the end, to take less memory in between.
	IsLongLived bool
	// HasUser gives the pty the user's stty settings for typing.
	HasUser bool
}

func (o PtyOptions) leaderRole() leader.Role {
	if o.IsLongLived && !isInit() { // the reaper would not know a job that is handed over
		return leader.Handover
	}
	return leader.Parent
}

// Process is a child on a pty, with its screen.
type Process struct {
	*Child
	Terminal *term.Terminal
	pty      *os.File
	queue    *inputQueue
	output   *Output
}

// StartOnPty runs a command that draws on terminal, which must be new.
func StartOnPty(command Command, terminal *term.Terminal, options PtyOptions) (*Process, error) {
	master, slave, err := OpenPty(terminal.Size())
	if err != nil {
		return nil, err
	}
	defer slave.Close()
	if options.HasUser {
		copyTypingSettings(slave)
	}
	command.Env = term.Environment(command.Env)
	stdio := Stdio{In: cmp.Or(options.Stdin, slave), Out: slave, Err: cmp.Or(options.Stderr, slave)}
	child, err := startOn(command, stdio, options.leaderRole())
	if err != nil {
		_ = master.Close()
		return nil, err
	}
	queue := newInputQueue(master)
	terminal.OnQuery(queue.addAnswer)
	go queue.drain(child.Done())
	destination := cmp.Or(options.Output, io.Writer(terminal))
	output := copyThrough(nowait.NewReader(master), master, destination, max(options.Linger, ShortLinger))
	return &Process{Child: child, Terminal: terminal, pty: master, queue: queue, output: output}, nil
}

func startOn(command Command, stdio Stdio, role leader.Role) (*Child, error) {
	job, err := command.launch(stdio)
	if err != nil {
		return nil, err
	}
	child, err := startUnderLeader(job, role)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", command.Argv[0], err)
	}
	return child, nil
}

// OpenPty returns a pty whose master honours deadlines and Close.
func OpenPty(size term.Size) (master, slave *os.File, err error) {
	blocking, slave, err := pty.Open()
	if err != nil {
		return nil, nil, fmt.Errorf("open a pty: %w", err)
	}
	defer blocking.Close()
	descriptor, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		_ = slave.Close()
		return nil, nil, fmt.Errorf("open a pty: %w", err)
	}
	_ = syscall.SetNonblock(descriptor, true)
	master = os.NewFile(uintptr(descriptor), "pty")
	SetPtySize(master, size)
	return master, slave, nil
}

// SetPtySize avoids File.Fd, which would make the master blocking again. It does nothing to a closed pty.
func SetPtySize(master *os.File, size term.Size) {
	raw, err := master.SyscallConn()
	if err != nil {
		return
	}
	window := &unix.Winsize{Row: uint16(size.Rows), Col: uint16(size.Cols)}
	_ = raw.Control(func(descriptor uintptr) {
		_ = unix.IoctlSetWinsize(int(descriptor), unix.TIOCSWINSZ, window)
	})
}

// Send queues input. It reports false, and drops it, if the program has left 64 MiB unread.
func (p *Process) Send(data []byte) bool {
	return len(data) == 0 || p.queue.addInput(data)
}

// Type sends the user's keys in the form that the program asked for. It reports what Send does.
func (p *Process) Type(pieces []input.Piece) bool {
	modes := p.Terminal.Modes()
	var encoded []byte
	for _, piece := range pieces {
		encoded = append(encoded, input.Encode(modes, piece)...)
	}
	return p.Send(encoded)
}

// Resize resizes the screen and tells the program.
func (p *Process) Resize(size term.Size) {
	p.Terminal.Resize(size)
	SetPtySize(p.pty, p.Terminal.Size())
}

// Release reads the last output of a program that has ended, and lets go of the pty.
func (p *Process) Release() {
	_, _ = p.output.Release(nil) // a terminal takes any write, so nothing is lost
}
