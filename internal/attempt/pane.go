package attempt

import (
	"slices"
	"syscall"

	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/term/input"
	"tackup/term/proc"
	"tackup/watch"
)

// Pane is an attempt on a pty.
type Pane struct {
	*control
	spec       Spec
	process    *proc.Process
	witness    *proc.Witness
	transcript *transcript
	typing     typing
}

// StartPane starts an interactive harness.
func StartPane(spec Spec) (*Pane, error) {
	c, terminal := newControl(spec)
	p := &Pane{control: c, spec: spec, witness: new(proc.Witness)}
	p.transcript = newTranscript(terminal, spec.Transcript, func() { c.Signal(syscall.SIGPIPE) })
	options := proc.PtyOptions{
		Stdin:       spec.Stdio.In,
		Stderr:      spec.Stdio.Err,
		Output:      paneOutput{c.live, p.transcript},
		IsLongLived: true,
		HasUser:     p.attended(),
	}
	if spec.Transcript != nil {
		options.Linger = proc.LongLinger
	}
	process, err := proc.StartOnPty(spec.Command, terminal, options)
	if err != nil {
		c.live.Close()
		return nil, err
	}
	p.process = process
	if spec.GetsSignals && !p.attended() {
		p.witness = proc.StartWitness()
	}
	c.run(process.Child, spec.StopGrace, p.follow)
	return p, nil
}

// paneOutput takes what the harness writes to its pty.
type paneOutput struct {
	live       *monitor.Live
	transcript *transcript
}

func (o paneOutput) Write(data []byte) (int, error) {
	o.live.Apply(monitor.Step{Kind: monitor.Output, Data: data})
	o.transcript.catchUp()
	return len(data), nil
}

func (p *Pane) attended() bool { return p.spec.Conditions.Mode == monitor.Attended }

// PID is the harness's process number.
func (p *Pane) PID() int { return p.process.PID() }

// Terminal returns the harness's screen.
func (p *Pane) Terminal() *term.Terminal { return p.process.Terminal }

// Resize resizes the harness's screen.
func (p *Pane) Resize(size term.Size) {
	p.live.Apply(monitor.Step{Kind: monitor.Resize, Size: size})
	p.process.Resize(size)
}

// Continue wakes a harness that has suspended itself.
func (p *Pane) Continue() { p.process.SignalGroup(syscall.SIGCONT) }

// Type passes on the user's keys. It reports false if some were dropped.
func (p *Pane) Type(pieces []input.Piece) bool {
	submits := p.typing.note(pieces)
	if submits {
		p.live.Apply(monitor.Step{Kind: monitor.Submit})
	}
	return p.process.Type(pieces)
}

// HasDraft reports whether the user has typed something that is not yet sent. It errs towards yes.
func (p *Pane) HasDraft() bool {
	var box watch.InputBox
	p.live.Read(func(m *monitor.Monitor) { box = p.spec.Rules.InputBox(m.Screen()) })
	knowsPlaceholder := p.spec.Rules.Layout.Placeholder != ""
	return p.typing.hasDraft(box, knowsPlaceholder)
}

func (p *Pane) follow() Result {
	defer p.witness.Close()
	first := newOpening(p.spec.ToType)
	work := newPulse(p.spec, p.process.Child)
	for {
		select {
		case <-p.process.Done():
			return p.exited()
		case <-p.stop:
			return p.stopped(0)
		case signal := <-p.signals:
			if signal == syscall.SIGPIPE || slices.Contains(proc.CancellingSignals, signal) {
				return p.stopped(signal)
			}
			p.passOn(signal)
		case signal := <-p.process.Paused():
			p.paused(signal)
		case <-first.looks:
			first.look(p)
		case <-work.beats():
			work.look(p.live, p.state.Session)
		case <-p.live.Changed():
			p.send(Update{})
		case <-p.transcript.backlog.recheck():
		}
		if p.state.Ending != "" && p.transcript.backlog.isClear() {
			return p.stopped(0)
		}
	}
}

// passOn does what the harness's session of its own keeps the system from doing.
func (p *Pane) passOn(signal syscall.Signal) {
	switch {
	case signal == syscall.SIGTSTP:
		p.process.SignalGroup(syscall.SIGSTOP)
		proc.SuspendSelf()
		p.Continue()
	case p.witness.GroupGot(signal):
		p.process.SignalGroup(signal)
	default:
		p.process.Signal(signal)
	}
}

func (p *Pane) paused(signal syscall.Signal) {
	switch {
	case p.attended():
		p.send(Update{Paused: true})
	case signal == syscall.SIGTSTP: // nobody would ever wake it
		p.Continue()
	}
}

// exited follows an exit that tackup did not ask for.
func (p *Pane) exited() Result {
	p.process.Release()
	p.transcript.finish(nil)
	screen := p.Terminal().Transcript()
	exit := p.process.Wait()
	result := Result{Exited: true, Screen: LastScreen{transcript: screen}}
	result.LastWords = screen.LastWritten(maxFarewell)
	p.send(Update{})
	interrupted := exit.Code == 128+int(syscall.SIGINT)
	if interrupted && p.attended() && p.state.Activity != watch.Errored { // the user's own Ctrl+C
		fatal := exit.Signal == syscall.SIGINT
		result.End.Cancellation = event.Cancellation{
			Signal:   syscall.SIGINT,
			Fatal:    fatal,
			ForGroup: fatal && p.typing.endedWithInterrupt(),
		}
		p.exit(watch.Exit{Stopped: true}, Update{})
		return result
	}
	result.End.ExitCode = exit.Code
	p.exit(watch.Exit{Code: exit.Code}, Update{})
	result.End.Warnings = p.warnings()
	return result
}
