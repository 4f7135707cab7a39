package term

import (
	"slices"
	"strings"
)

// Position is a place in a Transcript that no width changes. Line numbers also
// hold from one transcript of a terminal to the next.
type Position struct{ Line, Cell int }

// Before reports whether p comes before q.
func (p Position) Before(q Position) bool {
	return p.Line < q.Line || p.Line == q.Line && p.Cell < q.Cell
}

// Transcript is the scrollback and the screen at one moment, as unwrapped lines. It never changes.
type Transcript struct {
	ScreenTop Position // where the visible screen starts
	first     int
	lines     [][]byte
}

// Transcript takes a snapshot. The alternate screen has no scrollback.
func (t *Terminal) Transcript() *Transcript {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.emu
	e.endFlood()
	tr := &Transcript{first: e.history.first + len(e.history.lines)}
	open := false
	if e.alternate == nil {
		tr.first, tr.lines, open = e.history.first, slices.Clone(e.history.lines), e.history.open && len(e.history.lines) > 0
	}
	if tr.ScreenTop.Line = tr.End(); open {
		tr.ScreenTop = Position{Line: tr.End() - 1, Cell: len(decodeLine(tr.lines[len(tr.lines)-1]))}
	}
	for y, r := range e.rows {
		if !open {
			tr.lines = append(tr.lines, nil)
		}
		last := &tr.lines[len(tr.lines)-1]
		*last, open = e.appendRow(slices.Clip(*last), e.read(y), r.wrapped), r.wrapped
	}
	for tr.End() > tr.ScreenTop.Line+1 && len(tr.lines[len(tr.lines)-1]) == 0 {
		tr.lines = tr.lines[:len(tr.lines)-1]
	}
	return tr
}

// First is the number of the oldest line.
func (t *Transcript) First() int { return t.first }

// End is one more than the number of the newest line.
func (t *Transcript) End() int { return t.first + len(t.lines) }

// Line returns a line by number. Those outside the transcript are blank.
func (t *Transcript) Line(number int) Line {
	if number < t.first || number >= t.End() {
		return nil
	}
	return decodeLine(t.lines[number-t.first]).trimmed()
}

// Lines returns every line in the given form, such as Line.Text, without blank ones at the end.
func (t *Transcript) Lines(form func(Line) string) []string {
	var lines []string
	for number := t.first; number < t.End(); number++ {
		lines = append(lines, form(t.Line(number)))
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Tail returns the newest lines as text.
func (t *Transcript) Tail(lines int) string {
	return t.Text(Position{Line: t.End() - lines}, Position{Line: t.End()})
}

// Text returns the text from one position up to another, with wrapped rows joined.
func (t *Transcript) Text(from, to Position) string {
	var lines []string
	for number := from.Line; number <= to.Line; number++ {
		line := t.Line(number)
		if number == to.Line {
			line = line[:min(to.Cell, len(line))]
		}
		if number == from.Line {
			line = line[min(from.Cell, len(line)):]
		}
		lines = append(lines, line.Text())
	}
	return strings.Join(lines, "\n")
}
