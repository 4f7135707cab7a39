package driver

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/internal/stdin"
	"tackup/preflight"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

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

	input      stdin.Input
	transcript *transcript
	plan       plan
	remains    Remains
}

// outcome is how one try ended: a failed step, or an attempt.
type outcome struct {
	end    event.End
	chosen Action // what the user asked for while the harness ran
	left   bool   // the harness exited in a way that the user has already seen
}

func newSupervisor(options Options, outside world, actions <-chan Action) *supervisor {
	s := &supervisor{
		options:    options,
		start:      outside.start,
		inbox:      inbox{actions: actions, signals: options.Signals},
		board:      newBoard(State{Harness: plain.Text(options.Harness.Title), Activity: Unstated}),
		keyboard:   &keyboard{size: term.DefaultSize, holding: true},
		input:      stdin.Direct(options.Connection.Stdio.In),
		transcript: newTranscript(options),
		plan:       plan{Request: preflight.Request{Harness: options.Harness, Call: options.Call, Env: options.Env}},
	}
	describer := event.Describer{Harness: options.Harness, Masker: options.Masker}
	s.journal = &journal{
		VerdictBuilder: event.NewVerdictBuilder(describer, options.Events),
		board:          s.board,
		sink:           options.Events,
		isolated:       options.Preflight.Isolate,
	}
	s.steps = outside.newSteps(options.Preflight, preflight.Hooks{
		Masker:  options.Masker,
		Block:   s.journal.block,
		Output:  options.SetupOutput,
		Changed: s.board.wake,
		Login:   loginHook(s.board, s.keyboard),
	})
	if options.attended() {
		s.palette = term.NewPalette()
		s.board.state.Grouped = s.steps.HasBlocks(s.plan.Request)
	} else if s.retries() > 0 {
		s.input = stdin.Repeatable(options.Connection.Stdio.In)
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

// retries is none for a session that someone steers: running it again would repeat all its turns.
func (s *supervisor) retries() int {
	if s.options.Connection.Steered {
		return 0
	}
	return s.options.Retries
}

func (s *supervisor) execute(ctx context.Context) *Verdict {
	defer s.board.setPhase(Finished)
	defer s.closeSteps(ctx) // also after a panic
	end := s.tryUntilSettled(ctx)
	end = s.flushTranscript(ctx, end)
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

func (s *supervisor) tryUntilSettled(ctx context.Context) event.End {
	for {
		last := s.try(ctx)
		next := decide(s.situation(last))
		if next.move == ask {
			last.chosen = s.askUser(ctx)
			next = decide(s.situation(last))
		}
		if next.move == end {
			return last.end
		}
		s.plan = next.plan
		s.journal.Restart(s.journal.elapsed(), next.delay)
		if cancellation := s.inbox.sleep(ctx, next.delay); cancellation.Signal != 0 {
			return event.End{Cancellation: cancellation}
		}
	}
}

func (s *supervisor) situation(last outcome) situation {
	return situation{
		plan:      s.plan,
		failure:   s.journal.Unresolved(),
		chosen:    last.chosen,
		attended:  s.options.attended(),
		cancelled: last.end.Cancellation.Signal != 0,
		left:      last.left,
		attempts:  s.journal.Attempts(),
		retries:   s.retries(),
		canRepeat: s.input.CanRepeat(),
	}
}

// askUser waits at the banner. Leaving it in any way is Quit, so that the failure stays the verdict.
func (s *supervisor) askUser(ctx context.Context) Action {
	s.board.post(func(state *State) {
		state.Phase = Halted
		state.Kept = ""
	})
	action, _ := s.inbox.await(ctx, nil, s.journal.offers())
	if action == NoAction {
		return Quit
	}
	return action
}

// try takes the steps before the harness, and then runs it.
func (s *supervisor) try(ctx context.Context) outcome {
	s.keyboard.hold()
	s.board.post(func(state *State) {
		*state = State{Harness: state.Harness, Grouped: state.Grouped, Terminal: state.Terminal, Activity: Unstated}
	})
	var ready preflight.Result
	cancellation := s.inbox.during(ctx, func(ctx context.Context) { ready = s.steps.Prepare(ctx, s.plan.Request) })
	if cancellation.Signal != 0 {
		return outcome{end: event.End{Cancellation: cancellation}}
	}
	if !s.plan.SkipCheck || s.journal.Attempts() == 0 { // or the last check has said more
		s.journal.Describer.Credential = ready.Credential
	}
	if ready.Fault != nil {
		return s.failStep(*ready.Fault)
	}
	s.board.post(func(state *State) { state.Credential = describeCredential(ready) })
	s.journal.Describer.Version = ready.Version
	last := s.runHarness(ctx, ready.Command)
	if blamesFlag(s.journal.Unresolved(), ready.Added) {
		s.steps.ForgetRelease(s.plan.Request)
	}
	return last
}

func (s *supervisor) failStep(fault event.Fault) outcome {
	if fault.Step == event.CheckStep && s.plan.unset != "" {
		fault.Remedy.Text += " Or restart, which sets " + s.plan.unset + " again."
	}
	s.keyboard.detach()
	s.journal.fault(fault)
	return outcome{}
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
	return s.options.conditions(s.plan.Harness, s.plan.Call)
}

func (s *supervisor) spec(command proc.Command) attempt.Spec {
	return attempt.Spec{
		Command:     command,
		Rules:       s.plan.Harness.Rules,
		ExitCommand: s.plan.Harness.ExitCommand,
		Conditions:  s.conditions(),
		StopGrace:   s.options.StopGrace,
		Stdio:       s.options.Connection.Stdio,
		Size:        s.keyboard.windowSize(),
		Palette:     s.palette,
		GetsSignals: s.options.Signals != nil,
		Record:      s.options.Recorder.Record,
		Redraw:      s.board.wake,
		Transcript:  s.transcript.writer(),
	}
}

func (s *supervisor) startAttempt(spec attempt.Spec) (Attempt, error) {
	input, started, err := s.input.Open()
	if err != nil {
		return nil, err
	}
	defer started()
	spec.Stdio.In = input
	s.options.Recorder.Begin(spec.Size, spec.Conditions)
	return s.start(spec)
}

func (s *supervisor) runHarness(ctx context.Context, command proc.Command) outcome {
	spec := s.spec(command)
	offset := s.journal.startClock()
	defer s.input.Close()
	running, err := s.startAttempt(spec)
	if err != nil {
		return s.failStep(*preflight.StartFault(s.plan.Harness, err.Error()))
	}
	s.journal.Start(s.journal.elapsed(), string(spec.Conditions.Mode), running.PID())
	f := &follower{
		attempt:       running,
		conditions:    spec.Conditions,
		keepOnFailure: s.options.KeepOnFailure || s.plan.Harness.KeepsRunning,
		mayRetry:      func(class watch.Class) bool { return s.situation(outcome{}).mayRetry(class) },
		journal:       s.journal,
		keyboard:      s.keyboard,
		inbox:         s.inbox,
		began:         time.Now(),
		offset:        offset,
	}
	last, result := f.follow(ctx)
	s.transcript.endAttempt()
	s.remains.add(result, !s.options.attended() || s.plan.Call.Resumes)
	s.failOnLostOutput(result.Lost)
	if s.options.attended() {
		s.plan = s.plan.resuming(s.options.Call, result.LastWords, f.hadTurn)
	}
	return last
}

// flushTranscript waits for the transcript's reader, since the verdict depends on it.
func (s *supervisor) flushTranscript(ctx context.Context, end event.End) event.End {
	var lost error
	cancellation := s.inbox.during(ctx, func(context.Context) { lost = s.transcript.flush() })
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
	s.journal.fault(event.Fault{
		Class:   watch.Other,
		Pattern: "output",
		Message: fmt.Sprintf("The output of harness '%s' could not be written.", s.plan.Harness.Name),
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
