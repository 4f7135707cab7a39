// Package blocks runs the commands that come before a harness. Each is a block,
// with its output and status, in a group. A block's output is masked as it is read.
package blocks

import (
	"context"
	"os"
	"strings"
	"syscall"
	"time"

	"tackup/term"
	"tackup/term/proc"
)

// Command says what a block runs.
type Command = proc.Command

// Status is how far a block has come.
type Status string

// Every status but Running is final.
const (
	Running   Status = "running"
	Passed    Status = "passed"
	Failed    Status = "failed"
	TimedOut  Status = "timed_out"
	Cancelled Status = "cancelled"
)

const stopGrace = 2 * time.Second

// Block is a snapshot of one step.
type Block struct {
	Title    string
	Status   Status
	Started  time.Time
	Duration time.Duration // zero while it runs
	ExitCode int
	Terminal *term.Terminal
}

// Output returns the block's text so far.
func (b Block) Output() string {
	return strings.Join(b.Terminal.Transcript().Lines(term.Line.Text), "\n")
}

// Do runs a step that is not a process. Its output is what it returns.
func (g *Group) Do(title string, step func() (string, error)) Block {
	block := g.begin(title)
	output, err := step()
	if err != nil {
		return g.fail(block, err)
	}
	g.print(block, output+"\n")
	return g.finish(block, Passed, 0)
}

// Run runs a command with no terminal and no input, so that it cannot wait for an
// answer. A timeout of zero is none. What it leaves running lives until Close: a
// service must keep running, and killing a check may also end a login.
func (g *Group) Run(ctx context.Context, title string, command Command, timeout time.Duration) Block {
	block := g.begin(title)
	reader, writer, err := os.Pipe()
	if err != nil {
		return g.fail(block, err)
	}
	defer writer.Close()
	child, err := proc.Spawn(command, proc.Stdio{Out: writer, Err: writer})
	if err != nil {
		_ = reader.Close()
		return g.fail(block, err)
	}
	caughtUp := make(chan struct{}) // all that the command wrote has been shown
	drained := make(chan struct{})  // the pipe is no longer read
	go func() {
		defer close(drained)
		g.copyLines(block, reader, caughtUp)
	}()
	g.atClose(func(grace time.Duration) {
		child.Stop(syscall.SIGTERM, grace)
		_ = reader.SetReadDeadline(time.Now())
		<-drained
		proc.DiscardRest(reader)
	})
	status := await(ctx, child, timeout)
	if _, err := writer.WriteString(endOfOutput); err == nil {
		<-caughtUp
	}
	return g.conclude(block, status, child)
}

// Converse runs a command on a pty. attach gets the process, to send it the user's keys.
// A browser that it opens is left alone.
func (g *Group) Converse(ctx context.Context, title string, command Command, attach func(*proc.Process)) Block {
	block := g.begin(title)
	process, err := proc.StartOnPty(command, block.Terminal, proc.PtyOptions{})
	if err != nil {
		return g.fail(block, err)
	}
	attach(process)
	status := await(ctx, process.Child, 0)
	if status == Cancelled {
		process.Stop(syscall.SIGTERM, stopGrace)
	}
	process.Release()
	return g.conclude(block, status, process.Child)
}

// await returns Running if the child has ended by itself.
func await(ctx context.Context, child *proc.Child, timeout time.Duration) Status {
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	select {
	case <-child.Done():
		return Running
	case <-expired:
		return TimedOut
	case <-ctx.Done():
		return Cancelled
	}
}

func (g *Group) conclude(block Block, status Status, child *proc.Child) Block {
	if status != Running {
		return g.finish(block, status, 0)
	}
	if code := child.Wait().Code; code != 0 {
		return g.finish(block, Failed, code)
	}
	return g.finish(block, Passed, 0)
}

func (g *Group) fail(block Block, err error) Block {
	g.print(block, err.Error()+"\n")
	return g.finish(block, Failed, 1)
}
