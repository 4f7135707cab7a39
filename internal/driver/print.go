package driver

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"tackup/term/proc"
	"tackup/watch"
)

// ownExitWait lets a harness that has reported its failure finish its output and leave by itself.
const ownExitWait = 5 * time.Second

// printRun is one attempt of a harness in print mode. Its output passes through as it comes.
type printRun struct {
	*Run
	child     *proc.Child
	started   time.Time
	relays    []*relay
	ended     bool
	cancelled <-chan struct{}

	watching sync.Mutex // the relays feed the watcher from their own goroutines
	watcher  *watch.Watcher
	onStderr bool // which stream the recording is on
	fed      chan struct{}
}

func (r *Run) runPrint(ctx context.Context) ending {
	p := &printRun{Run: r, watcher: r.conditions().watcher(r.harness, false), fed: make(chan struct{}, 1), cancelled: ctx.Done()}
	p.started = r.beginAttempt(hiddenSize)
	if err := p.start(); err != nil {
		r.failToStart(err)
		return ending{}
	}
	defer func() { _ = p.end(syscall.SIGTERM) }() // also after a panic
	r.announceStart(p.child)
	return p.follow(ctx)
}

func (p *printRun) start() (err error) {
	stdio := p.options.Stdio
	var release func()
	if stdio.In, release, err = p.openInput(); err != nil {
		return err
	}
	defer release()
	if p.relays, err = newRelays(stdio.Out, stdio.Err, p.call.JSON, p.observe); err != nil {
		return err
	}
	stdio.Out, stdio.Err = p.relays[0].inlet, p.relays[len(p.relays)-1].inlet
	p.child, err = proc.Spawn(p.command(p.call.Argv), stdio)
	for _, relay := range p.relays {
		relay.start()
	}
	return err
}

func (p *printRun) observe(source watch.Source, data []byte) {
	p.watching.Lock()
	defer p.watching.Unlock()
	if onStderr := source == watch.Stderr; p.call.JSON && onStderr != p.onStderr {
		p.onStderr = onStderr
		p.options.Recorder.Mark(map[bool]string{false: markStdout, true: markStderr}[onStderr])
	}
	p.options.Recorder.Output(data)
	if p.watcher.Output(time.Since(p.started), source, data); p.watcher.HasFindings() {
		wake(p.fed)
	}
}

func (p *printRun) follow(ctx context.Context) ending {
	passed := make(chan os.Signal, 1)
	signal.Notify(passed, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGWINCH, syscall.SIGTSTP)
	defer signal.Stop(passed)
	var look, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			p.conclude(cancelSignal(ctx), watch.Exit{Stopped: true})
			if overdue != nil { // it had already failed, and was reported so
				return ending{}
			}
			return ending{signal: cancelSignal(ctx)}
		case <-p.child.Done():
			return p.exited(ctx)
		case <-overdue:
			if slices.ContainsFunc(p.relays, func(r *relay) bool { return r.writing.Load() }) { // it waits for our reader
				overdue = time.After(ownExitWait)
				continue
			}
			p.conclude(syscall.SIGTERM, watch.Exit{Stopped: true})
			return ending{}
		case received := <-passed:
			p.passOn(received)
		case <-p.fed:
		case <-look:
		}
		fresh, next := p.assess()
		look = next
		switch {
		case fresh != nil && fresh.Stuck:
			overdue = time.After(0)
		case fresh != nil:
			overdue = time.After(ownExitWait)
		case p.failure == nil:
			overdue = nil
		}
	}
}

// assess returns any new failure, and a timer for the watcher's next look.
func (p *printRun) assess() (fresh *watch.Failure, look <-chan time.Time) {
	p.watching.Lock()
	defer p.watching.Unlock()
	now := time.Since(p.started)
	p.watcher.Look(now, watch.Screen{})
	// The exit may yet give a better name to a failure of class other.
	if fresh = p.absorb(p.watcher, p.started); fresh != nil && fresh.Class != watch.Other {
		p.announce("")
	}
	if due, ok := p.watcher.Due(); ok {
		look = time.After(due - now)
	}
	return fresh, look
}

// passOn forwards a signal. The harness has a session of its own, where Ctrl+Z would be discarded.
func (p *printRun) passOn(received os.Signal) {
	number, _ := received.(syscall.Signal)
	if number != syscall.SIGTSTP {
		p.child.SignalGroup(number)
		return
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	p.child.SignalGroup(syscall.SIGSTOP)
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	<-continued
	p.child.SignalGroup(syscall.SIGCONT)
}

func (p *printRun) exited(ctx context.Context) ending {
	code := p.child.Wait().Code
	lost := p.end(syscall.SIGTERM)
	readerLeft := errors.Is(lost, syscall.EPIPE)
	p.conclude(syscall.SIGTERM, watch.Exit{Code: code, Stopped: lost != nil})
	switch {
	case p.failure != nil, lost == nil:
	case errors.Is(lost, errAbandoned):
		return ending{signal: cancelSignal(ctx)}
	case readerLeft && code != 0:
		return ending{signal: syscall.SIGPIPE}
	case !readerLeft:
		failure := p.describe(watch.Failure{Class: watch.Other, Evidence: watch.ByExit, Pattern: "output", Text: lost.Error()})
		failure.ours = true
		p.fail(p.elapsed(), failure)
	}
	return ending{exitCode: code}
}

func (p *printRun) conclude(signal syscall.Signal, exit watch.Exit) {
	_ = p.end(signal) // exited has looked at lost output; after a stop it changes nothing
	p.watching.Lock()
	defer p.watching.Unlock()
	if exit.Stopped {
		p.options.Recorder.Mark(markStop)
	} else {
		p.options.Recorder.Mark(exitMark(exit.Code))
	}
	p.watcher.Exit(time.Since(p.started), exit, watch.Screen{})
	p.absorb(p.watcher, p.started)
	_, p.skipped = p.watcher.Counts()
	p.announce("")
}

// end leaves nothing of the harness running, and returns why any of its output was lost.
func (p *printRun) end(signal syscall.Signal) (lost error) {
	if p.ended {
		return nil
	}
	p.ended = true
	p.child.Stop(signal, signalGrace)
	p.input.close()
	for _, relay := range p.relays {
		lost = errors.Join(lost, relay.finish(p.cancelled))
	}
	p.midLine = p.relays[len(p.relays)-1].midLine.Load()
	return lost
}

// EndedMidLine reports whether the harness left a line of stderr open. Call it after Execute.
func (r *Run) EndedMidLine() bool { return r.midLine }
