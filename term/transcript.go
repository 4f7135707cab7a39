package term

import "strings"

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
	lines     storedLines
	cursor    int // the number of its line
}

// Transcript takes a snapshot. The alternate screen has no scrollback.
func (t *Terminal) Transcript() *Transcript {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.emulator
	e.endFlood()
	transcript := &Transcript{first: e.history.first + e.history.count}
	midLine := false
	if e.alternate == nil {
		transcript.first = e.history.first
		transcript.lines = e.history.snapshot()
		midLine = e.history.endsMidLine()
	}
	transcript.ScreenTop = Position{Line: transcript.End()}
	if midLine {
		transcript.ScreenTop = Position{Line: transcript.End() - 1, Cell: len(decodeLine(e.history.last()))}
	}
	transcript.addScreen(e, midLine)
	return transcript
}

// addScreen leaves out the blank rows at the end. midLine says that the top row continues the last line.
func (t *Transcript) addScreen(e *emulator, midLine bool) {
	lines := t.lines.recent
	first := t.first + t.lines.packedCount
	for y, r := range e.grid.rows {
		if !midLine {
			lines = append(lines, nil)
		}
		last := len(lines) - 1
		if y == e.y {
			t.cursor = first + last
		}
		lines[last] = e.appendRow(lines[last], e.grid.read(y), r.wrapped)
		midLine = r.wrapped
	}
	for first+len(lines) > t.ScreenTop.Line+1 && len(lines[len(lines)-1]) == 0 {
		lines = lines[:len(lines)-1]
	}
	t.lines.recent = lines
}

// First is the number of the oldest line.
func (t *Transcript) First() int { return t.first }

// End is one more than the number of the newest line.
func (t *Transcript) End() int { return t.first + t.lines.count() }

// Line returns a line by number. Those outside the transcript are blank.
func (t *Transcript) Line(number int) Line {
	if number < t.first || number >= t.End() {
		return nil
	}
	return decodeLine(t.lines.at(number - t.first)).Trimmed()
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

// LastWritten returns the lines that end at the cursor, as text. Any below it are left from an earlier frame.
func (t *Transcript) LastWritten(lines int) string {
	end := min(t.cursor+1, t.End())
	return t.Text(Position{Line: end - lines}, Position{Line: end})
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
