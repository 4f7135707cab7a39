package watch

import (
	"bytes"
	"time"
)

// Source is a stream of a harness in print mode.
type Source uint8

// Mixed is both streams in one, as in a log.
const (
	Stdout Source = iota
	Stderr
	Mixed
)

// stream is what print mode's output has shown so far.
type stream struct {
	frames, stderrFrames framer
	lastOnStderr         jsonEvent // it counts at the end, since a retry may log its like

	plain  plainText // standard output, or both streams in one
	stderr plainText
	tasks  tasks

	events, malformed int
	began             bool
	mayBeOver         bool      // a step has ended, and no other has begun
	finished          bool      // the newest turn has had its final event
	warning           *Failure  // explains a failed exit
	hint              diagnosis // from an error code
	work              work
	session           string
	resetsAt          time.Time // of a limit that an event has announced
}

// Malformed returns how many lines were malformed and passed over.
func (w *Watcher) Malformed() int { return w.stream.malformed }

// Output takes print mode's bytes, split anywhere.
func (w *Watcher) Output(now time.Duration, source Source, data []byte) {
	s := &w.stream
	switch {
	case !w.options.JSON:
		s.work.output = s.work.output || source != Stderr && len(bytes.TrimSpace(data)) > 0
		w.plainOutput(now, source, data)
	case source == Stderr:
		w.plainOutput(now, source, data)
		if w.rules.Stream.EventsOnStderr {
			s.stderrFrames.write(data, s.takeStderrFrame)
		}
	default:
		events := s.events
		s.frames.write(data, w.takeFrame(now))
		if s.events > events {
			w.putOffEnding(now)
		}
	}
	w.updateEnding(now)
}

func (w *Watcher) takeFrame(now time.Duration) func(frameKind, []byte) {
	s := &w.stream
	return func(kind frameKind, data []byte) {
		switch kind {
		case eventFrame:
			w.event(now, data)
		case textFrame:
			s.plain.add(data)
			s.plain.add([]byte("\n"))
		case malformedFrame:
			s.malformed++
		}
	}
}

func (s *stream) takeStderrFrame(kind frameKind, data []byte) {
	if kind == eventFrame {
		s.lastOnStderr = bytes.Clone(data)
	}
}

// endOutput takes the last lines, which may have no line feed.
func (w *Watcher) endOutput(now time.Duration) {
	s := &w.stream
	s.frames.close(w.takeFrame(now))
	s.stderrFrames.close(s.takeStderrFrame)
	if s.lastOnStderr != nil && s.events == 0 {
		w.event(now, s.lastOnStderr)
	}
}

// isUnfinished reports whether a turn still lacks its final event. A session that is steered may end with no turn.
func (w *Watcher) isUnfinished() bool {
	return w.options.JSON && !w.stream.finished && !w.stream.mayBeOver && (w.stream.began || !w.options.Steered)
}
