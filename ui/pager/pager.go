// Package pager is a window on a terminal's text, with scrolling, search and selection.
//
// It shows a snapshot, so it holds still while output arrives. It keeps
// positions in unwrapped lines, so it reflows with the width.
package pager

import (
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// Pager is one reader's place in a terminal's text.
type Pager struct {
	source *term.Terminal
	text   wrappedText
	rows   int
	top    term.Position
	cursor term.Position

	selection selection
	search    search

	hasKeys   bool
	isSheet   bool
	following bool
}

// New opens a pager on the end of a terminal's text.
func New(source *term.Terminal, size term.Size) *Pager {
	p := &Pager{source: source, text: wrap(source.Transcript(), size.Cols), rows: size.Rows}
	p.top = p.lastTop()
	p.cursor = p.bottom()
	return p
}

// NewSheet opens a pager on a text of tackup's own, such as the help. It has the keys, and no cursor.
func NewSheet(text string, size term.Size) *Pager {
	source := term.New(term.Size{Cols: size.Cols, Rows: 1}, term.Hooks{})
	source.Print(ansi.Wrap(text, size.Cols, ""))
	p := New(source, size)
	p.top = p.text.start()
	p.hasKeys = true
	p.isSheet = true
	return p
}

// Source is the terminal whose text shows.
func (p *Pager) Source() *term.Terminal { return p.source }

// IsSheet reports whether NewSheet made the pager.
func (p *Pager) IsSheet() bool { return p.isSheet }

// HasKeys reports whether the user opened the pager by key. Otherwise, typing leaves it.
func (p *Pager) HasKeys() bool { return p.hasKeys }

// TakeKeys makes HasKeys true.
func (p *Pager) TakeKeys() { p.hasKeys = true }

// Top is the first row in the window.
func (p *Pager) Top() term.Position { return p.top }

// ShowsEnd reports whether the last row of the snapshot is in the window.
func (p *Pager) ShowsEnd() bool { return !p.top.Before(p.lastTop()) }

// SetSource changes where the next snapshot comes from, and keeps the one that shows.
func (p *Pager) SetSource(source *term.Terminal) { p.source = source }

// Resize keeps the text at the top of the window in its place.
func (p *Pager) Resize(size term.Size) {
	p.text.cols = size.Cols
	p.rows = size.Rows
	p.top = p.text.rowOf(p.top)
	p.search.resize(size.Cols)
}

// PlaceScreenRow scrolls so that a row of the terminal's screen is at row y of the window.
func (p *Pager) PlaceScreenRow(screenRow, y int) {
	row := p.text.rowAfter(p.text.transcript.ScreenTop, screenRow)
	p.top = p.text.rowAfter(row, -y)
	p.cursor = p.bottom()
}

// Follow makes Refresh take a new snapshot, until the next key. It is for a program that scrolls by redrawing.
func (p *Pager) Follow() {
	p.following = true
	p.selection.active = false
	p.search.missed = false
}

// Refresh says that the terminal may have changed.
func (p *Pager) Refresh() {
	if p.following {
		p.takeSnapshot()
	}
}

// Scroll moves down by n rows, or up if n is negative, and reports whether that ran past the end.
// There it takes in the output that has come since the snapshot.
func (p *Pager) Scroll(n int) (pastEnd bool) {
	if p.runsPastEnd(n) && !p.selection.active {
		p.takeSnapshot()
	}
	pastEnd = p.runsPastEnd(n)
	if !pastEnd {
		p.top = p.text.rowAfter(p.top, n)
	} else if !p.ShowsEnd() {
		p.top = p.lastTop()
	}
	p.keepCursorInWindow()
	return pastEnd
}

func (p *Pager) runsPastEnd(n int) bool {
	return n > 0 && !p.text.rowAfter(p.top, n).Before(p.lastTop())
}

func (p *Pager) takeSnapshot() {
	p.text = wrap(p.source.Transcript(), p.text.cols)
}

// lastTop is the top of a window that ends with the text.
func (p *Pager) lastTop() term.Position {
	return p.text.rowAfter(p.text.end(), 1-p.rows)
}

func (p *Pager) bottom() term.Position {
	return p.text.rowAfter(p.top, p.rows-1)
}

func (p *Pager) keepCursorInWindow() {
	bottom := p.bottom()
	cursorRow := p.text.rowOf(p.cursor)
	if p.cursor.Before(p.top) {
		p.cursor = p.top
	} else if bottom.Before(cursorRow) {
		p.cursor = bottom
	}
}

// moveTo puts the cursor somewhere, and scrolls as little as shows it.
func (p *Pager) moveTo(at term.Position) {
	p.cursor = at
	highestTop := p.text.rowAfter(at, 1-p.rows)
	if at.Before(p.top) {
		p.top = p.text.rowOf(at)
	} else if p.top.Before(highestTop) {
		p.top = highestTop
	}
}
