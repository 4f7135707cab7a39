package driver

import (
	"errors"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/stdin"
)

// streams are the run's input and output, as each attempt gets them.
type streams struct {
	input      stdin.Input
	pipes      stdin.Pipes
	transcript *transcript
	document   *document
}

func newStreams(options Options) *streams {
	in := options.Connection.Stdio.In
	s := &streams{input: stdin.Direct(in), transcript: newTranscript(options), document: newDocument(options)}
	if options.mayRecover() {
		s.input = stdin.Repeatable(in)
	}
	if options.mayRecover() || options.attended() {
		s.pipes = stdin.PipesIn(options.Call.Argv)
	}
	return s
}

func (s *streams) canRepeat() bool { return s.input.CanRepeat() && s.pipes.CanRepeat() }

// startWith completes a spec, and calls start. A session that is resumed has had its input already.
func (s *streams) startWith(spec attempt.Spec, p plan, start func(attempt.Spec) (Attempt, error)) (Attempt, error) {
	if !s.pipes.CanRepeat() {
		return nil, errors.New("a pipe among its arguments gave over 64 MiB, and cannot be read again")
	}
	pipes, started, err := s.pipes.Open()
	if err != nil {
		return nil, err
	}
	defer started()
	spec.Command.Replaced = pipes
	spec.Transcript = s.transcript.writer()
	spec.Stdout = s.document.writer()
	spec.Stdio.In = nil
	refusesInput := p.choice != 0 && p.Harness.RefusesInput != nil && p.Harness.RefusesInput(p.Call)
	if p.resumes || refusesInput && p.Call.Kind != harnesses.Print {
		return start(spec)
	}
	input, started, err := s.input.Open()
	if err != nil {
		return nil, err
	}
	defer started()
	spec.Stdio.In = input
	if p.Call.InputLead == "" {
		return start(spec)
	}
	spec.Stdio.In, err = stdin.After(p.Call.InputLead, input)
	if err != nil {
		return nil, err
	}
	defer spec.Stdio.In.Close()
	return start(spec)
}

func (s *streams) endAttempt() {
	s.input.Close()
	s.pipes.Close()
	s.transcript.endAttempt()
}

func (s *streams) flush() error { return errors.Join(s.transcript.flush(), s.document.flush()) }
