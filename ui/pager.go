package ui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/textinput"

	"tackup/term"
)

// pager is a window on a snapshot of a terminal, so it holds still while output
// arrives. It keeps positions in unwrapped lines, so it reflows with the width.
type pager struct {
	source     *term.Terminal
	text       *term.Transcript
	cols, rows int
	top        term.Position
	decoded    map[int]term.Line

	hasKeys   bool // the user asked for it by key; otherwise typing leaves it
	cursor    term.Position
	anchor    term.Position
	selecting bool

	field  textinput.Model
	typing bool
	query  string
	origin term.Position // where the search began
	missed bool

	following bool // a full-screen harness is scrolling, so the snapshot is taken anew
}

// maxDecoded bounds the cache of decoded lines.
const maxDecoded = 512

// newPager opens on what an area shows: its first screen row if it is live, or else the end.
func newPager(shown area) *pager {
	p := &pager{source: shown.source, cols: shown.cols, rows: shown.rows}
	p.load()
	if p.top = p.lastTop(); len(shown.screenRows) > 0 {
		p.top = p.step(p.text.ScreenTop, shown.screenRows[0])
	}
	p.cursor = p.step(p.top, p.rows-1)
	return p
}

func (p *pager) load() { p.text, p.decoded = p.source.Transcript(), map[int]term.Line{} }

func (p *pager) resize(cols, rows int) {
	p.cols, p.rows = cols, rows
	p.top = p.step(p.top, 0)
}

func (p *pager) line(number int) term.Line {
	line, cached := p.decoded[number]
	if !cached {
		if len(p.decoded) == maxDecoded {
			clear(p.decoded)
		}
		line = p.text.Line(number)
		p.decoded[number] = line
	}
	return line
}

// starts returns the first cell of each row of a line.
func (p *pager) starts(number int) []int {
	var starts []int
	at := 0
	for _, row := range p.line(number).Wrap(p.cols) {
		starts, at = append(starts, at), at+len(row)
	}
	return starts
}

// step returns the start of the row that lies n rows after that of from, as far as the text goes.
func (p *pager) step(from term.Position, n int) term.Position {
	if from.Line < p.text.First() {
		from = term.Position{Line: p.text.First()}
	}
	number := min(from.Line, p.text.End()-1)
	starts := p.starts(number)
	after, _ := slices.BinarySearch(starts, from.Cell+1)
	row := after - 1 + n
	for row < 0 && number > p.text.First() {
		number--
		starts = p.starts(number)
		row += len(starts)
	}
	for row >= len(starts) && number < p.text.End()-1 {
		row -= len(starts)
		number++
		starts = p.starts(number)
	}
	return term.Position{Line: number, Cell: starts[clampIndex(row, len(starts))]}
}

func (p *pager) end() term.Position {
	last := p.text.End() - 1
	return term.Position{Line: last, Cell: len(p.line(last))}
}

func (p *pager) lastTop() term.Position { return p.step(p.end(), 1-p.rows) }

// scroll reports whether it ran past the end. There it takes in the output that has come since the snapshot.
func (p *pager) scroll(n int) (pastEnd bool) {
	if n > 0 && !p.step(p.top, n).Before(p.lastTop()) && !p.selecting {
		p.load()
	}
	next, last := p.step(p.top, n), p.lastTop()
	if pastEnd = n > 0 && !next.Before(last); !pastEnd {
		p.top = next
	} else if p.top.Before(last) {
		p.top = last
	}
	if bottom := p.step(p.top, p.rows-1); p.cursor.Before(p.top) {
		p.cursor = p.top
	} else if bottom.Before(p.step(p.cursor, 0)) {
		p.cursor = bottom
	}
	return pastEnd
}

// moveTo puts the cursor somewhere, and scrolls as little as shows it.
func (p *pager) moveTo(at term.Position) {
	p.cursor = at
	if at.Before(p.top) {
		p.top = p.step(at, 0)
	} else if lowest := p.step(at, 1-p.rows); p.top.Before(lowest) {
		p.top = lowest
	}
}

// rowAt returns the cells of the row that starts at a position.
func (p *pager) rowAt(start term.Position) term.Line {
	line := p.line(start.Line)
	return line[min(start.Cell, len(line)):].Wrap(p.cols)[0]
}

// at returns the position under a column of the row that starts at start.
func (p *pager) at(start term.Position, x int) term.Position {
	for _, cell := range p.rowAt(start) {
		if x -= cell.Width; x < 0 {
			break
		}
		start.Cell++
	}
	return start
}

// visible returns the start of each row in the window.
func (p *pager) visible() []term.Position {
	starts := []term.Position{p.top}
	for len(starts) < p.rows {
		next := p.step(starts[len(starts)-1], 1)
		if next == starts[len(starts)-1] {
			break
		}
		starts = append(starts, next)
	}
	return starts
}

func (p *pager) column(at term.Position) int {
	line := p.line(at.Line)
	return line[min(p.step(at, 0).Cell, len(line)):min(at.Cell, len(line))].Width()
}

func (p *pager) cursorCell() (x, y int, visible bool) {
	y = slices.Index(p.visible(), p.step(p.cursor, 0))
	return min(p.column(p.cursor), p.cols-1), y, y >= 0
}

// selection returns the selected range. It includes the cells at both ends.
func (p *pager) selection() (from, to term.Position) {
	if !p.selecting {
		return from, to
	}
	if from, to = p.anchor, p.cursor; to.Before(from) {
		from, to = to, from
	}
	to.Cell++
	return from, to
}

func (p *pager) selectedText() string {
	if !p.selecting {
		return ""
	}
	return p.text.Text(p.selection())
}

func (p *pager) render() []string {
	rows := make([]string, p.rows)
	from, to := p.selection()
	for y, start := range p.visible() {
		row, matches := slices.Clone(p.rowAt(start)), p.line(start.Line).Matches(p.query)
		for i := range row {
			at := term.Position{Line: start.Line, Cell: start.Cell + i}
			for len(matches) > 0 && matches[0].End <= at.Cell {
				matches = matches[1:]
			}
			if !at.Before(from) && at.Before(to) {
				row[i].Style = term.Selected
			} else if len(matches) > 0 && matches[0].Start <= at.Cell {
				row[i].Style = term.Highlighted
			}
		}
		rows[y] = row.Render()
	}
	return rows
}

// searchNote says what the search has found, and what it could not see.
func (p *pager) searchNote(screenOnly bool) string {
	const limit = "only the screen was searched"
	missed := fmt.Sprintf("no match for %q", p.query)
	switch {
	case p.missed && screenOnly:
		return "no match · " + limit
	case p.missed && p.text.First() > 0:
		return fmt.Sprintf("%s in the last %d lines", missed, p.text.End()-p.text.First())
	case p.missed:
		return missed
	case p.query != "" && screenOnly:
		return limit
	}
	return ""
}

func (p *pager) whereabouts() string {
	at := p.top.Line
	if p.hasKeys {
		at = p.cursor.Line
	}
	return fmt.Sprintf("line %d of %d", at-p.text.First()+1, p.text.End()-p.text.First())
}

// rowsNeeded counts the rows that a transcript takes at a width, up to a limit.
func rowsNeeded(text *term.Transcript, cols, limit int) int {
	rows := 0
	for number := text.End() - 1; number >= text.First() && rows < limit; number-- {
		rows += len(text.Line(number).Wrap(max(cols, 2)))
	}
	return min(rows, limit)
}
