package redact

import (
	"slices"
	"strings"
)

// maxHeldRows bounds how long one unbroken word can hold up a transcript.
const maxHeldRows = 128

// Stream masks text that comes in pieces. How the lines are grouped into pieces makes no difference to the result.
// It is not safe for concurrent use.
type Stream struct {
	finder finder
	keys   keyTracker
	cols   int // zero if no line is wrapped

	written []row // the last row that was returned, which may name a secret in the next
	held    []row
}

// Mask takes whole lines, and returns what is ready.
func (s *Stream) Mask(lines string) string {
	if s.cols <= 0 {
		return replace(lines, append(s.finder.find(lines), s.keys.find(lines)...))
	}
	var ready strings.Builder
	for line := range strings.Lines(lines) {
		ready.WriteString(s.take(newRow(line)))
	}
	return ready.String()
}

// Flush returns what is held back. Call it at the end.
func (s *Stream) Flush() string {
	return s.release(len(s.held))
}

func (s *Stream) take(next row) string {
	above := s.lastRow()
	next.full = fills(next.width, s.cols)
	next.joint = jointOnScreen(above, next, s.cols)
	s.keys.mark(above, &next)
	s.held = append(s.held, next)
	switch {
	case !next.mayBreakWord(s.cols) && !s.finder.endsInsideKnownValue(next.content()):
		return s.release(len(s.held))
	case next.joint == insideWord && !strings.Contains(next.content(), " ") && len(s.held) < maxHeldRows:
		return "" // the whole row is the middle of a word
	default:
		return s.release(len(s.held) - 1)
	}
}

func (s *Stream) lastRow() row {
	switch {
	case len(s.held) > 0:
		return s.held[len(s.held)-1]
	case len(s.written) > 0:
		return s.written[0]
	default:
		return row{}
	}
}

// release returns the first count rows of those that are held.
func (s *Stream) release(count int) string {
	if count == 0 {
		return ""
	}
	rows := slices.Concat(s.written, s.held)
	if s.held[0].joint == lineBreak {
		rows = rows[len(s.written):]
	}
	s.finder.markRows(rows)
	rows = rows[len(rows)-len(s.held):]
	var ready strings.Builder
	for _, released := range rows[:count] {
		ready.WriteString(replace(released.line, released.spans))
	}
	s.written = rows[count-1 : count]
	s.held = rows[count:]
	return ready.String()
}
