package attempt

import (
	"errors"
	"slices"
	"syscall"
	"time"

	xterm "golang.org/x/term"

	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term/proc"
	"tackup/watch"
)

// cancelledOutputWait is how long a cancelled run waits for a slow reader.
const cancelledOutputWait = time.Second

// Print is an attempt in print mode. The harness runs in tackup's process group, and its output
// passes through as it comes.
type Print struct {
	*control
	spec    Spec
	child   *proc.Child
	relays  []*relay
	backlog backlog
	witness *proc.Witness
	cancel  cancellation
}

// StartPrint starts a harness on the streams of the spec.
func StartPrint(spec Spec) (*Print, error) {
	c, _ := newControl(spec)
	p := &Print{control: c, spec: spec, witness: new(proc.Witness)}
	if err := p.start(); err != nil {
		c.live.Close()
		return nil, err
	}
	if spec.GetsSignals {
		p.witness = proc.StartWitness()
	}
	p.cancel = cancellation{child: p.child, grace: spec.StopGrace, steered: spec.Conditions.Steered}
	c.run(p.child, spec.StopGrace, p.follow)
	return p, nil
}

func (p *Print) start() (err error) {
	p.relays, err = openRelays(p.spec, p.live, &p.backlog)
	if err != nil {
		return err
	}
	stdio := proc.Stdio{In: p.spec.Stdio.In, Out: p.relays[0].harnessEnd, Err: p.stderrRelay().harnessEnd}
	p.child, err = proc.SpawnInOurGroup(p.spec.Command, stdio)
	for _, r := range p.relays {
		r.start()
	}
	return err
}

func (p *Print) stderrRelay() *relay { return p.relays[len(p.relays)-1] }

// PID is the harness's process number.
func (p *Print) PID() int { return p.child.PID() }

func (p *Print) follow() Result {
	work := newPulse(p.spec, p.child)
	for {
		select {
		case <-p.child.Done():
			return p.finish(true)
		case <-p.stop:
			return p.stopped()
		case signal := <-p.signals:
			p.passOn(signal)
		case <-work.beats():
			work.look(p.live, p.state.Session)
		case <-p.child.Paused():
			p.paused()
		case <-p.cancel.alarm:
			p.cancel.escalate()
		case <-p.live.Changed():
			p.send(Update{})
		case <-p.backlog.recheck():
		}
		if p.state.Ending != "" && p.backlog.isClear() {
			return p.stopped()
		}
	}
}

// passOn makes sure that the harness gets a signal once.
func (p *Print) passOn(signal syscall.Signal) {
	if signal == syscall.SIGWINCH {
		p.resize()
		return
	}
	toGroup := p.witness.GroupGot(signal)
	if slices.Contains(proc.CancellingSignals, signal) {
		p.cancel.begin(signal, toGroup, p.hasFailed())
	}
	if !toGroup {
		p.child.Signal(signal)
	}
}

// paused gives the terminal back to the shell if the harness has suspended itself alone.
func (p *Print) paused() {
	in := p.spec.Stdio.In
	hasKeyboard := in != nil && p.spec.Conditions.Steered && xterm.IsTerminal(int(in.Fd()))
	if hasKeyboard && p.child.IsPaused() { // if the whole group was suspended, it has been woken since
		proc.SuspendSelf()
		p.child.Signal(syscall.SIGCONT)
	}
}

func (p *Print) resize() {
	for _, r := range p.relays {
		r.resize()
	}
	p.child.Signal(syscall.SIGWINCH) // its own may have come before the new size did
}

// hasFailed reports whether the harness has reported a failure that ends its work.
func (p *Print) hasFailed() bool {
	return p.state.Activity == watch.Errored && !p.spec.Conditions.Steered
}

func (p *Print) stopped() Result {
	p.child.Stop(syscall.SIGTERM, p.spec.StopGrace)
	return p.finish(false)
}

// finish follows the harness's end. byItself says that tackup did not decide on it.
func (p *Print) finish(byItself bool) Result {
	// A signal to the group can end the harness before tackup has heard of it.
	signal := p.witness.Close()
	if slices.Contains(proc.CancellingSignals, signal) && p.cancel.signal == 0 {
		p.cancel.begin(signal, true, p.hasFailed())
	}
	exit := p.child.Wait()
	outputOpen, lost := p.finishOutput()
	p.cancel.endFamily()

	result := Result{End: event.End{Cancellation: p.cancel.result(exit)}, MidLine: p.stderrRelay().midLine.Load()}
	result.Exited = byItself && p.cancel.signal == 0
	readerLeft := errors.Is(lost, syscall.EPIPE)
	if result.Exited {
		result.End.ExitCode = exit.Code
	}
	if !readerLeft {
		result.Lost = lost
	}
	p.exit(watch.Exit{Code: exit.Code, Stopped: !result.Exited || lost != nil, OutputOpen: outputOpen}, Update{})
	if readerLeft && result.End.ExitCode != 0 && p.state.Activity != watch.Errored {
		result.End.Cancellation = event.Cancellation{Signal: syscall.SIGPIPE}
	}
	if result.Exited && lost == nil && !outputOpen {
		result.End.Warnings = p.warnings()
	}
	p.live.Read(func(m *monitor.Monitor) { result.End.SkippedLines = m.Watcher().Malformed() })
	return result
}

// finishOutput waits for the last output, however slow its reader, unless the run is cancelled.
func (p *Print) finishOutput() (stillHeld bool, lost error) {
	for _, r := range p.relays {
		r.output.Finish()
	}
	for _, r := range p.relays {
		if !p.awaitOutput(r.output.Finish()) {
			continue
		}
		held, err := r.output.Release(r.destination)
		stillHeld = stillHeld || held
		if r.source != watch.Stderr || errors.Is(err, syscall.EPIPE) { // lost diagnostics fail no run
			lost = errors.Join(lost, err)
		}
	}
	return stillHeld, lost
}

func (p *Print) awaitOutput(done <-chan struct{}) (finished bool) {
	var giveUp <-chan time.Time
	for {
		if giveUp == nil && p.cancel.signal != 0 {
			giveUp = time.After(cancelledOutputWait)
		}
		select {
		case <-done:
			return true
		case <-giveUp:
			return false
		case signal := <-p.signals:
			if slices.Contains(proc.CancellingSignals, signal) {
				p.cancel.begin(signal, true, p.hasFailed())
			}
		case <-p.live.Changed():
			p.send(Update{})
		}
	}
}
