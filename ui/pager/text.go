package pager

import (
	"slices"

	"tackup/term"
	"tackup/ui/paint"
)

// maxDecoded bounds the cache of decoded lines.
const maxDecoded = 512

// wrappedText is a transcript cut into rows of one width. A row is named by the position of its first cell.
type wrappedText struct {
	transcript *term.Transcript
	cols       int
	decoded    map[int]term.Line
}

func wrap(transcript *term.Transcript, cols int) wrappedText {
	return wrappedText{transcript: transcript, cols: cols, decoded: map[int]term.Line{}}
}

func (t wrappedText) line(number int) term.Line {
	if line, cached := t.decoded[number]; cached {
		return line
	}
	if len(t.decoded) == maxDecoded {
		clear(t.decoded)
	}
	line := t.transcript.Line(number)
	t.decoded[number] = line
	return line
}

func (t wrappedText) lineCount() int {
	return t.transcript.End() - t.transcript.First()
}

func (t wrappedText) start() term.Position {
	return term.Position{Line: t.transcript.First()}
}

func (t wrappedText) end() term.Position {
	last := t.transcript.End() - 1
	return term.Position{Line: last, Cell: len(t.line(last))}
}

// rowStarts returns the first cell of each row of a line.
func (t wrappedText) rowStarts(number int) []int {
	var starts []int
	cell := 0
	for _, row := range t.line(number).Wrap(t.cols) {
		starts = append(starts, cell)
		cell += len(row)
	}
	return starts
}

// rowOf returns the row that holds a position.
func (t wrappedText) rowOf(at term.Position) term.Position {
	return t.rowAfter(at, 0)
}

// rowAfter returns the row that lies n rows below a position, or above if n is negative, as far as the text goes.
func (t wrappedText) rowAfter(from term.Position, n int) term.Position {
	first := t.transcript.First()
	last := t.transcript.End() - 1
	if from.Line < first {
		from = t.start()
	}
	number := min(from.Line, last)
	starts := t.rowStarts(number)
	rowsUpToFrom, _ := slices.BinarySearch(starts, from.Cell+1)
	row := rowsUpToFrom - 1 + n
	for row < 0 && number > first {
		number--
		starts = t.rowStarts(number)
		row += len(starts)
	}
	for row >= len(starts) && number < last {
		row -= len(starts)
		number++
		starts = t.rowStarts(number)
	}
	return term.Position{Line: number, Cell: starts[paint.ClampIndex(row, len(starts))]}
}

func (t wrappedText) cells(row term.Position) term.Line {
	line := t.line(row.Line)
	rest := line[min(row.Cell, len(line)):]
	return rest.Wrap(t.cols)[0]
}

// positionAt returns the position under a column of a row.
func (t wrappedText) positionAt(row term.Position, column int) term.Position {
	at := row
	for _, cell := range t.cells(row) {
		column -= cell.Width
		if column < 0 {
			break
		}
		at.Cell++
	}
	return at
}

func (t wrappedText) columnOf(at term.Position) int {
	line := t.line(at.Line)
	from := min(t.rowOf(at).Cell, len(line))
	to := min(at.Cell, len(line))
	return line[from:to].Width()
}

// RowsNeeded counts the rows that a terminal's text takes at a width, up to a limit.
func RowsNeeded(source *term.Terminal, cols, limit int) int {
	transcript := source.Transcript()
	rows := 0
	for number := transcript.End() - 1; number >= transcript.First() && rows < limit; number-- {
		rows += len(transcript.Line(number).Wrap(cols))
	}
	return min(rows, limit)
}
