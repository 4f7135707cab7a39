package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// pane is one attempt of an interactive harness, on a pty.
type pane struct {
	*Run
	*observer
	process  *proc.Process
	started  time.Time
	output   chan struct{}
	entered  chan watch.Screen // the screen at each Enter, in a resumed session
	shown    watch.State
	patience patience
	hadTurn  bool
	ended    bool
}

func (r *Run) runPane(ctx context.Context) outcome {
	p := &pane{Run: r, output: make(chan struct{}, 1), entered: make(chan watch.Screen, 4)}
	r.mu.Lock()
	size := r.size
	r.mu.Unlock()
	p.observer = newObserver(size, term.Hooks{Palette: r.palette, Changed: func() {
		wake(p.output)
		wake(r.changed)
	}}, r.conditions().watcher(r.harness, false))

	p.started = r.beginAttempt(size)
	if err := p.start(); err != nil {
		return outcome{final: r.failToStart(err)}
	}
	defer p.end() // also after a panic
	r.attachHarness(p.process, p.noteEnter, p.isDrafting)
	r.announceStart(p.process.Child)
	return p.follow(ctx)
}

func (p *pane) start() error {
	input, release, err := p.openInput()
	if err != nil {
		return err
	}
	defer release()
	options := proc.PtyOptions{Stdin: input, Output: recorded{p.options.Recorder, p.terminal}}
	p.process, err = proc.StartOnPty(p.command(p.call.Argv), p.terminal, options)
	return err
}

type recorded struct {
	recorder Recorder
	terminal *term.Terminal
}

func (r recorded) Write(output []byte) (int, error) {
	r.recorder.Output(output)
	return r.terminal.Write(output)
}

func (r *Run) beginAttempt(size term.Size) time.Time {
	if r.attempts++; r.attempts > 1 {
		r.options.Recorder.Mark(markRestart)
	}
	r.options.Recorder.Begin(size.Cols, size.Rows, r.conditions().encode())
	now := time.Now()
	if r.began.IsZero() {
		r.began = now
	}
	return now
}

func (r *Run) announceStart(child *proc.Child) {
	r.emit(&Started{
		Header: headerOf("started", r.elapsed()), Harness: r.harness.Name, Mode: r.conditions().Mode,
		PID: child.PID(), Credential: r.credential.Source,
	})
}

func (r *Run) failToStart(err error) bool {
	return r.failStep(&Failure{
		Class: watch.Setup, Pattern: "start", Remedy: r.harness.InstallAdvice(),
		Message: fmt.Sprintf("Harness '%s' could not be started.", r.harness.Name),
	}, err.Error())
}

func (p *pane) noteEnter() {
	if p.call.Resumes {
		select {
		case p.entered <- p.screen():
		default:
		}
	}
}

func (p *pane) now() time.Duration { return time.Since(p.started) }

// follow sleeps until something happens or the watcher wants a look.
func (p *pane) follow(ctx context.Context) outcome {
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		var output <-chan struct{}
		if p.watcher.WantsChanges() {
			output = p.output
		}
		select {
		case <-ctx.Done():
			return p.cancelled(ctx)
		case <-p.process.Done():
			return p.exited()
		case <-p.process.Paused():
			p.update(func(s *State) { s.Suspended = true })
		case action := <-p.actions:
			if action == Continue {
				p.update(func(s *State) { s.Suspended = false })
				p.process.SignalGroup(syscall.SIGCONT)
			} else if slices.Contains(p.offers(), action) {
				p.stop()
				return outcome{chosen: action}
			}
		case screen := <-p.entered:
			p.options.Recorder.Mark(markSubmit)
			p.watcher.Submitted(screen)
		case <-output:
			p.watcher.Changed(p.now())
		case <-p.reported:
		case <-alarm.C:
		}
		if end, over := p.assess(); over {
			p.stop()
			return outcome{ending: end}
		}
		p.setAlarm(alarm)
	}
}

func (p *pane) setAlarm(alarm *time.Timer) {
	due, set := p.watcher.Due()
	if p.patience.until > 0 && (!set || p.patience.until < due) {
		due, set = p.patience.until, true
	}
	if alarm.Stop(); set {
		alarm.Reset(due - p.now())
	}
}

// assess takes in what is new, and reports whether the harness is to be stopped.
func (p *pane) assess() (ending, bool) {
	now := p.now()
	p.takeReports(now)
	p.catchUp(now, func(time.Duration) time.Duration { return now })
	before := p.failure
	fresh := p.absorb(p.watcher, p.started)
	p.showActivity()
	if fresh != nil {
		kept, stops := p.judge(*fresh)
		if p.announce(kept); stops {
			return ending{}, true
		}
	} else if before != p.failure {
		p.announce("")
	}
	if p.options.Attended {
		return ending{}, false
	}
	return p.checkPatience(now)
}

func (p *pane) showActivity() {
	seen := p.watcher.State()
	if seen == p.shown {
		return
	}
	p.shown, p.hadTurn = seen, p.hadTurn || seen.Activity == watch.Working
	p.update(func(s *State) {
		if p.describeActivity(s, seen); seen.ConfirmAt == 0 {
			p.confirmAt = time.Time{}
		} else {
			p.confirmAt = p.started.Add(seen.ConfirmAt)
		}
	})
}

func (p *pane) cancelled(ctx context.Context) outcome {
	busy := p.shown.Activity.InTurn()
	p.stop()
	if errors.Is(context.Cause(ctx), errQuit) && (!busy || p.failure != nil) {
		return outcome{final: true} // as if the user had left the harness
	}
	return outcome{ending: ending{signal: cancelSignal(ctx)}}
}

// exited follows an exit that tackup did not ask for.
func (p *pane) exited() outcome {
	p.detach(Stopping)
	p.release()
	p.keep(lastScreen{transcript: p.terminal.Transcript()})
	p.resumeNextTime()
	code := p.process.Wait().Code
	p.options.Recorder.Mark(exitMark(code))
	if p.options.Attended && code == 128+int(syscall.SIGINT) && p.failure == nil {
		return outcome{ending: ending{signal: syscall.SIGINT}} // the user's own Ctrl+C
	}
	p.exit(p.now(), watch.Exit{Code: code})
	fresh := p.absorb(p.watcher, p.started)
	p.announce("")
	// A user who leaves the harness wants their shell back, unless there is news for a banner.
	isNews := fresh != nil && fresh.Class != watch.Other && code != 0
	return outcome{ending: ending{exitCode: code}, final: p.options.Attended && !isNews}
}
