package pager

import (
	"strings"

	"tackup/term"
)

const wordBreaks = " \u00a0\"'`()[]{}<>,;│"

// selection runs from its anchor to the pager's cursor.
type selection struct {
	active bool
	anchor term.Position
}

// span includes the cells at both ends. It is empty if nothing is selected.
func (s selection) span(cursor term.Position) (from, to term.Position) {
	if !s.active {
		return term.Position{}, term.Position{}
	}
	from = s.anchor
	to = cursor
	if to.Before(from) {
		from, to = to, from
	}
	to.Cell++
	return from, to
}

// IsSelecting reports whether there is a selection.
func (p *Pager) IsSelecting() bool { return p.selection.active }

// CancelSelection leaves nothing selected.
func (p *Pager) CancelSelection() { p.selection.active = false }

// StartSelection selects a cell of the window.
func (p *Pager) StartSelection(x, y int) {
	p.ExtendSelection(x, y)
	p.selection = selection{active: true, anchor: p.cursor}
}

// ExtendSelection moves the selection's free end to a cell of the window.
func (p *Pager) ExtendSelection(x, y int) {
	row := p.text.rowAfter(p.top, y)
	p.cursor = p.text.positionAt(row, x)
}

// SelectWord widens a new selection to the word around it.
func (p *Pager) SelectWord() {
	p.widenSelection(func(cell term.Cell) bool { return !strings.Contains(wordBreaks, cell.Text) })
}

// SelectLine widens a new selection to its unwrapped line.
func (p *Pager) SelectLine() {
	p.widenSelection(func(term.Cell) bool { return true })
}

func (p *Pager) widenSelection(belongs func(term.Cell) bool) {
	line := p.text.line(p.cursor.Line)
	anchor := &p.selection.anchor
	for anchor.Cell > 0 && belongs(line[anchor.Cell-1]) {
		anchor.Cell--
	}
	for p.cursor.Cell+1 < len(line) && belongs(line[p.cursor.Cell+1]) {
		p.cursor.Cell++
	}
}

// SelectedText returns the selection, with wrapped rows joined.
func (p *Pager) SelectedText() string {
	if !p.selection.active {
		return ""
	}
	from, to := p.selection.span(p.cursor)
	return p.text.transcript.Text(from, to)
}
