package display

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// pen writes a frame's bytes, and follows what they do to the terminal's cursor and style.
type pen struct {
	out []byte

	x, y        int
	isPlaced    bool // the cursor is certainly there
	style       term.Style
	cursorShown bool
}

func (p *pen) write(sequence string) { p.out = append(p.out, sequence...) }

func (p *pen) showCursor(shown bool) {
	switch {
	case shown && !p.cursorShown:
		p.write(ansi.ShowCursor)
	case !shown && p.cursorShown:
		p.write(ansi.HideCursor)
	}
	p.cursorShown = shown
}

func (p *pen) setStyle(style term.Style) {
	if style != p.style {
		p.out = style.AppendChange(p.out, p.style)
		p.style = style
	}
}

func (p *pen) moveTo(x, y int) {
	if p.isPlaced && x == p.x && y == p.y {
		return
	}
	p.write("\x1b[")
	p.out = strconv.AppendInt(p.out, int64(y+1), 10)
	if x > 0 {
		p.write(";")
		p.out = strconv.AppendInt(p.out, int64(x+1), 10)
	}
	p.write("H")
	p.x = x
	p.y = y
	p.isPlaced = true
}

// print relies on the cursor's place only after ASCII, and short of the last column.
func (p *pen) print(cells term.Line, cols int) {
	for i := range cells {
		cell := &cells[i]
		p.setStyle(cell.Style)
		p.write(cell.Text)
		p.x += cell.Width
		p.isPlaced = p.isPlaced && len(cell.Text) == 1 && p.x < cols
	}
}

func (p *pen) eraseToEnd() {
	p.setStyle(term.Style{})
	p.write(ansi.EraseLineRight)
}

// eraseScreen assumes nothing, since another program may have written to the terminal.
func (p *pen) eraseScreen() {
	p.write(ansi.ResetStyle + ansi.HideCursor + ansi.CursorHomePosition + ansi.EraseEntireScreen)
	*p = pen{out: p.out, isPlaced: true}
}

// scroll deletes or inserts lines, which no terminal adds to its scrollback.
func (p *pen) scroll(moved scroll) {
	const wholeScreen = "\x1b[r"
	p.write(ansi.SetTopBottomMargins(moved.top+1, moved.end))
	p.isPlaced = false
	p.moveTo(0, moved.top)
	if moved.by > 0 {
		p.write(ansi.DeleteLine(moved.by))
	} else {
		p.write(ansi.InsertLine(-moved.by))
	}
	p.write(wholeScreen)
	p.isPlaced = false
}
