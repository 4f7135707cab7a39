package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/google/uuid"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/preflight"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// errTimeout is the cause with which --timeout ends a run.
var errTimeout = Signalled{Signal: syscall.SIGALRM}

// supervisor owns a run's state. Only the goroutine of execute may call its methods.
type supervisor struct {
	options  Options
	start    func(attempt.Spec) (Attempt, error)
	steps    steps
	inbox    inbox
	journal  *journal
	board    *board
	keyboard *keyboard
	palette  *term.Palette

	course    *course
	streams   *streams
	remains   Remains
	pastedKey atomic.Pointer[string]
}

// outcome is how one try ended: a failed step, or an attempt.
type outcome struct {
	end    event.End
	chosen Action // what the user asked for while the harness ran
	left   bool   // the harness exited in a way that the user has already seen
}

func newSupervisor(options Options, outside world, actions <-chan Action) *supervisor {
	s := &supervisor{
		options:  options,
		start:    outside.start,
		inbox:    inbox{actions: actions, signals: options.Signals},
		board:    newBoard(State{Harness: plain.Text(options.Harness.Title), Activity: Unstated}),
		keyboard: &keyboard{size: term.DefaultSize, holding: true},
		streams:  newStreams(options),
	}
	describer := event.Describer{Harness: options.Harness, Masker: options.Masker, Now: outside.wallClock}
	s.journal = &journal{
		VerdictBuilder: event.NewVerdictBuilder(describer, options.Events),
		board:          s.board,
		sink:           options.Events,
	}
	s.course = newCourse(options, s.journal, s.streams.canRepeat, outside.wallClock)
	s.steps = outside.newSteps(options.Preflight, preflight.Hooks{
		Masker:  options.Masker,
		Block:   s.journal.block,
		Output:  options.SetupOutput,
		Changed: s.board.wake,
		Login:   loginHook(s.board, s.keyboard),
	})
	if options.attended() {
		s.palette = term.NewPalette()
		s.board.state.Grouped = s.steps.HasBlocks(s.course.plan.Request)
	}
	return s
}

// loginHook gives the user's keys to a login while it runs.
func loginHook(b *board, k *keyboard) func(*proc.Process) {
	return func(login *proc.Process) {
		if login == nil {
			k.hold()
			b.setPhase(Preparing)
			return
		}
		k.attachLogin(login)
		b.post(func(s *State) {
			s.Phase = LoggingIn
			s.Grouped = true
		})
	}
}

func (s *supervisor) execute(ctx context.Context) *Verdict {
	defer s.board.setPhase(Finished)
	defer s.closeSteps(ctx) // also after a panic
	end := s.tryInTime(ctx)
	end = s.flushOutput(ctx, end)
	endedAt := s.journal.elapsed()
	if s.options.Strict {
		s.journal.FailOnWarnings(endedAt, end)
	}
	cancellation := s.closeSteps(ctx)
	if cancellation.Fatal { // Ctrl+C must still stop a shell's loop
		end.Cancellation = cancellation
	}
	verdict := s.journal.Verdict(endedAt, end)
	s.options.Recorder.End(verdict, s.conditions())
	s.options.Events.Send(verdict)
	return verdict
}

func (s *supervisor) tryInTime(ctx context.Context) event.End {
	timeout := s.options.Budget.Timeout
	if timeout == 0 {
		return s.tryUntilSettled(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancel()
	end := s.tryUntilSettled(ctx)
	if end.Cancellation.Signal != errTimeout.Signal {
		return end
	}
	s.fail(timeoutFault(s.course.plan.Harness, timeout))
	return event.End{}
}

func (s *supervisor) tryUntilSettled(ctx context.Context) event.End {
	for {
		last := s.try(ctx)
		next := s.decide(last)
		if s.options.attended() && (next.move == ask || next.move == retry) {
			last.chosen = s.askUser(ctx, next)
			next = s.decide(last)
		}
		if next.move == end {
			return last.end
		}
		s.journal.Restart(s.journal.elapsed(), event.Restarted{
			Delay:   next.delay.Round(time.Millisecond).Seconds(),
			Harness: next.plan.Harness.Name,
			Resumes: next.plan.resumes,
		})
		if cancellation := s.sleep(ctx, next); cancellation.Signal != 0 {
			return event.End{Cancellation: cancellation}
		}
		s.course.follow(next)
	}
}

func (s *supervisor) decide(last outcome) decision {
	now := s.course.situation()
	now.chosen = last.chosen
	now.cancelled = last.end.Cancellation.Signal != 0
	now.left = last.left
	if last.chosen == ReplaceKey {
		now.key = *cmp.Or(s.pastedKey.Load(), new(""))
		s.options.Masker.Learn(now.key)
	}
	return s.course.decide(now)
}

// askUser waits at the banner, with a countdown if next is a recovery. Leaving in any way is Quit,
// so that the failure stays the verdict.
func (s *supervisor) askUser(ctx context.Context, next decision) Action {
	s.board.post(func(state *State) {
		state.Phase = Halted
		state.Kept = ""
	})
	s.course.cancel()
	if next.move == retry {
		s.course.schedule(next)
	}
	s.course.show()
	for {
		action, cancellation := s.inbox.await(ctx, s.course.ticks(), s.course.offers())
		switch {
		case cancellation.Signal != 0:
			return Quit
		case action == NoAction && s.course.isDue():
			return goOn
		case action != NoAction && !s.course.take(action):
			return action
		}
	}
}

// sleep waits until a decision is due, unless the run is cancelled.
func (s *supervisor) sleep(ctx context.Context, next decision) event.Cancellation {
	s.course.schedule(next)
	for {
		_, cancellation := s.inbox.await(ctx, s.course.ticks(), nil)
		if cancellation.Signal != 0 || s.course.isDue() {
			return cancellation
		}
	}
}

// try takes the steps before the harness, and then runs it.
func (s *supervisor) try(ctx context.Context) outcome {
	request := s.course.plan.Request
	if s.options.needsSessionID() {
		request.NewSession = uuid.NewString()
	}
	s.keyboard.hold()
	s.board.post(func(state *State) {
		title := plain.Text(request.Harness.Title)
		*state = State{Harness: title, Grouped: state.Grouped, Terminal: state.Terminal, Activity: Unstated}
	})
	var ready preflight.Result
	cancellation := s.inbox.during(ctx, func(ctx context.Context) { ready = s.steps.Prepare(ctx, request) })
	if cancellation.Signal != 0 {
		return outcome{end: event.End{Cancellation: cancellation}}
	}
	s.journal.describeAs(request, ready)
	if ready.Fault != nil {
		return s.failStep(*ready.Fault)
	}
	s.board.post(func(state *State) { state.Credential = describeCredential(ready) })
	last := s.runHarness(ctx, ready)
	if blamesFlag(s.journal.Unresolved(), ready.Added) {
		s.steps.ForgetRelease(request)
	}
	return last
}

func (s *supervisor) failStep(fault event.Fault) outcome {
	if unset := s.course.plan.Unset; fault.Step == event.CheckStep && unset != "" {
		fault.Remedy.Text += " Or restart, which sets " + unset + " again."
	}
	s.keyboard.detach()
	s.fail(fault)
	return outcome{}
}

// fail takes a failure that leaves no harness to show.
func (s *supervisor) fail(fault event.Fault) {
	failure := s.journal.Describer.Fault(fault)
	_, recovers := s.course.recoveryFrom(failure)
	s.journal.fail(s.journal.elapsed(), failure, !recovers)
	s.course.show()
	s.journal.halt()
}

func timeoutFault(harness harnesses.Harness, timeout time.Duration) event.Fault {
	return event.Fault{
		Class:   watch.TimedOut,
		Pattern: "timeout",
		Message: fmt.Sprintf("The run of harness '%s' did not end within %s.", harness.Name, timeout),
		Remedy:  harness.Remedy(watch.Failure{Class: watch.TimedOut}, harnesses.Credential{}),
	}
}

func describeCredential(ready preflight.Result) string {
	credential := ready.Credential
	switch {
	case credential.Warning != "" && credential.Source != "":
		return plain.Text(credential.Warning)
	case ready.Check != preflight.Found:
		return ""
	case credential.Source == "":
		return "credential found"
	}
	return "credential found: " + plain.Text(credential.Source)
}

func (s *supervisor) conditions() monitor.Conditions {
	return s.options.conditions(s.course.plan.Harness, s.course.plan.Call)
}

func (s *supervisor) spec(ready preflight.Result) attempt.Spec {
	p := s.course.plan
	spec := attempt.Spec{
		Command:     ready.Command,
		Rules:       p.Harness.Rules,
		ExitCommand: p.Harness.ExitCommand,
		ReportPipe:  ready.ReportPipe,
		ToType:      p.Call.ToType,
		Conditions:  s.conditions(),
		StopGrace:   s.options.StopGrace,
		Stdio:       s.options.Connection.Stdio,
		Size:        s.keyboard.windowSize(),
		Palette:     s.palette,
		GetsSignals: s.options.Signals != nil,
		OneDocument: p.Call.OneDocument,
		Record:      s.options.Recorder.Record,
		Redraw:      s.board.wake,
	}
	if files := p.Harness.Sessions.Files; files != nil {
		expected := cmp.Or(ready.Session, p.intent.Session)
		spec.SessionFiles = func(session string) []string { return files(ready.Command.Env, cmp.Or(session, expected)) }
	}
	return spec
}

func (s *supervisor) runHarness(ctx context.Context, ready preflight.Result) outcome {
	p := s.course.plan
	spec := s.spec(ready)
	offset := s.journal.startClock()
	defer s.streams.endAttempt()
	running, err := s.streams.startWith(spec, p, func(spec attempt.Spec) (Attempt, error) {
		s.options.Recorder.Begin(spec.Size, spec.Conditions)
		return s.start(spec)
	})
	if err != nil {
		return s.failStep(*preflight.StartFault(p.Harness, err.Error()))
	}
	s.journal.Start(s.journal.elapsed(), string(spec.Conditions.Mode), running.PID())
	s.course.started(ready.Session)
	f := &follower{
		attempt:       running,
		conditions:    spec.Conditions,
		keepOnFailure: s.options.KeepOnFailure || p.Harness.KeepsRunning,
		course:        s.course,
		journal:       s.journal,
		keyboard:      s.keyboard,
		inbox:         s.inbox,
		remarks:       remarks{journal: s.journal, conditions: spec.Conditions, input: spec.Stdio.In},
		finder:        newSessionFinder(p.Harness, ready.Command.Env, running.PID(), spec.Conditions.Mode),
		began:         time.Now(),
		offset:        offset,
	}
	last, result := f.follow(ctx)
	s.remains.add(result, !s.options.attended() || p.Call.Resumes)
	s.failOnLostOutput(result.Lost)
	return last
}

// flushOutput waits for the reader of the transcript or the document, since the verdict depends on it.
func (s *supervisor) flushOutput(ctx context.Context, end event.End) event.End {
	var lost error
	cancellation := s.inbox.during(ctx, func(context.Context) { lost = s.streams.flush() })
	switch {
	case lost == nil, errors.Is(lost, syscall.EPIPE), end.Cancellation.Signal != 0:
	case cancellation.Signal != 0:
		end.Cancellation = cancellation
	default:
		s.failOnLostOutput(lost)
	}
	return end
}

func (s *supervisor) failOnLostOutput(lost error) {
	if lost == nil || s.journal.Unresolved() != nil {
		return
	}
	s.fail(event.Fault{
		Class:   watch.Other,
		Pattern: "output",
		Message: fmt.Sprintf("The output of harness '%s' could not be written.", s.course.plan.Harness.Name),
		Remedy:  harnesses.Remedy{Text: "Check the place that the output goes to, then run it again."},
		Output:  lost.Error(),
	})
}

// closeSteps may be called more than once.
func (s *supervisor) closeSteps(ctx context.Context) event.Cancellation {
	var hadPrivateConfig bool
	var err error
	cancellation := s.inbox.during(ctx, func(context.Context) { hadPrivateConfig, err = s.steps.Close() })
	switch {
	case err != nil:
		s.journal.notice("the private config could not be deleted: " + err.Error())
	case hadPrivateConfig && s.options.attended() && s.journal.Attempts() > 0:
		s.journal.notice("the private config is deleted, so this session cannot be resumed")
	}
	return cancellation
}
