package notify

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os/exec"
	"syscall"
	"time"

	"tackup/harnesses"
)

const (
	shell = "/bin/sh"
	// timeout keeps a command that hangs from holding back the events after it.
	timeout = time.Minute
	// maxWaiting events wait for a slow command. Beyond that the oldest is dropped, so the verdict never is.
	maxWaiting = 64
)

// Deliver is the courier. It returns when the run has ended, and the command has had every event.
func Deliver(ctx context.Context, events io.Reader, env harnesses.Env) {
	command := shellCommand{script: env.Get(commandVariable), env: env.Without(commandVariable)}
	deliver(ctx, events, command.run)
}

func deliver(ctx context.Context, events io.Reader, run func(ctx context.Context, input []byte)) {
	waiting := make(chan []byte, maxWaiting)
	go receive(events, waiting)
	for line := range waiting {
		limited, cancel := context.WithTimeout(ctx, timeout)
		run(limited, line)
		cancel()
	}
}

// receive never waits for the command, so that the pipe always has room.
func receive(events io.Reader, waiting chan []byte) {
	defer close(waiting)
	reader := bufio.NewReader(events)
	for {
		line, err := reader.ReadBytes('\n')
		if err != nil { // half an event, from a run that was killed, is no JSON
			return
		}
		if len(waiting) == cap(waiting) {
			dropOldest(waiting)
		}
		waiting <- line
	}
}

func dropOldest(waiting <-chan []byte) {
	select {
	case <-waiting:
	default: // the command has just caught up
	}
}

type shellCommand struct {
	script string
	env    harnesses.Env
}

func (c shellCommand) run(ctx context.Context, input []byte) {
	cmd := exec.CommandContext(ctx, shell, "-c", c.script)
	cmd.Env = c.env
	cmd.Stdin = bytes.NewReader(input)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second // a job that it left in the background may hold its input unread
	_ = cmd.Run()               // the run may be over, so there is nobody to tell
}
