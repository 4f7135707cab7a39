package attempt

import (
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/event"
	"tackup/term"
	"tackup/watch"
)

// enterWait is how long a harness may take to clear its input box.
const enterWait = time.Second

// stopped ends the harness, and keeps its screen as it is now. cancelledBy is the signal that asked for that, if any.
func (p *Pane) stopped(cancelledBy syscall.Signal) Result {
	result := Result{End: event.End{State: p.state}}
	before := p.Terminal().Transcript()
	update := Update{}
	if p.attended() {
		update.Stopped = stillCopy(before, p.Terminal().Size())
	}
	p.exit(watch.Exit{Stopped: true}, update)
	if result.End.State.Ending == watch.TurnDone {
		result.End.Warnings = p.warnings()
	}
	p.transcript.stopFollowing()
	switch {
	case cancelledBy == syscall.SIGPIPE: // the transcript's reader has left
		p.process.Stop(syscall.SIGTERM, p.spec.StopGrace)
		result.End.Cancellation = event.Cancellation{Signal: cancelledBy}
	case cancelledBy != 0:
		p.cancel(cancelledBy)
		fatal := cancelledBy == syscall.SIGINT || p.process.Wait().Signal == cancelledBy
		result.End.Cancellation = event.Cancellation{Signal: cancelledBy, Fatal: fatal}
	case !p.Submit(p.spec.ExitCommand) || !p.leaves():
		p.process.Stop(syscall.SIGTERM, p.spec.StopGrace)
	}
	p.process.Release()
	after := p.Terminal().Transcript()
	result.Screen = LastScreen{transcript: before, farewell: farewell(before, after, p.spec.ExitCommand)}
	result.LastWords = after.LastWritten(maxFarewell)
	p.transcript.finish(result.Screen.farewell)
	return result
}

// cancel gives the harness's group a signal, and any that follow it. Only SIGTERM, or a harness
// that will not leave, ends the rest of its family: a job under nohup outlives a hang-up.
func (p *Pane) cancel(signal syscall.Signal) {
	deadline := time.Now().Add(p.spec.StopGrace)
	tooLate := time.After(p.spec.StopGrace)
	p.process.SignalGroup(signal)
	p.Continue()
	for {
		select {
		case <-p.process.Done():
			if signal == syscall.SIGTERM {
				p.process.EndFamily(deadline)
			}
			return
		case <-tooLate:
			p.process.EndFamily(deadline)
			return
		case next := <-p.signals:
			if next == syscall.SIGINT || next == syscall.SIGTERM && signal != next {
				p.process.SignalGroup(next)
			}
		}
	}
}

func stillCopy(screen *term.Transcript, size term.Size) *term.Terminal {
	still := term.New(size, term.Hooks{})
	still.Print(ansi.HideCursor + strings.Join(screen.Lines(term.Line.Render), "\n"))
	return still
}

// leaves waits for a harness that was told to exit, which may take a while over its exit hooks.
// It gives up early if the harness shows that it means to stay.
func (p *Pane) leaves() bool {
	began := time.Now()
	for time.Since(began) < max(p.spec.StopGrace, enterWait) {
		select {
		case <-p.process.Done():
			return true
		case <-time.After(screenPoll):
		}
		box, occupied := p.readBox()
		ignored := box.Text == p.spec.ExitCommand
		if time.Since(began) > enterWait && (occupied || ignored || box.Dialog) {
			return false
		}
	}
	return false
}
