// Package notify runs the user's command for the events that they would want to hear of.
//
// A run only writes those events to a pipe. At its other end is the courier: a second copy of tackup, in a session
// of its own, which runs the command for each in turn. So the command cannot hold up the run, and outlives it.
package notify

import (
	"os"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/outlet"
	"tackup/term/proc"
)

const (
	// CourierArgument is the argument with which tackup must call Deliver.
	CourierArgument = "__notify"
	// commandVariable keeps the command, which may hold a token, out of the courier's arguments.
	commandVariable = "TACKUP_COURIER_COMMAND"

	// detach leaves the courier without a parent, since a child of tackup's dies with it.
	// A background job gets the null device as its input, unless it names another.
	detach = `exec 3<&0; "$0" "$1" <&3 3<&- &`
)

// Notifier is the sink that hands events to the courier.
type Notifier struct {
	pipe     *os.File
	queue    *outlet.Queue
	launcher *proc.Child
}

// Start starts a courier for a shell command, which will run in env.
func Start(command string, env harnesses.Env) (*Notifier, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	launcher, err := proc.Spawn(proc.Command{
		Argv:      []string{shell, "-c", detach, self, CourierArgument},
		Env:       env.With(commandVariable + "=" + command),
		OnlyStdio: true,
	}, proc.Stdio{In: reader})
	if err != nil {
		_ = writer.Close() // nothing was written
		return nil, err
	}
	return &Notifier{pipe: writer, queue: outlet.NewLog(writer), launcher: launcher}, nil
}

// Send implements event.Sink.
func (n *Notifier) Send(next event.Event) {
	switch next.(type) {
	case *event.Failure, *event.Recovered, *event.Restarted, *event.Verdict:
		event.Log{Out: n.queue}.Send(next)
	}
}

// Close waits until the events are in the pipe, and never for the command.
func (n *Notifier) Close() error {
	n.launcher.Wait()
	n.queue.Hurry()
	defer n.pipe.Close()
	return n.queue.Flush()
}
