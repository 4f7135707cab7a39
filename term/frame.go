package term

import "time"

// maxUpdate is how long a synchronized update may hold back the screen.
const maxUpdate = time.Second

// Frame is a screen ready to draw.
type Frame struct {
	Rows   []string // each starts and ends in the default style
	Cursor Cursor
	Title  string
	// FullScreen says that the alternate screen shows. It has no scrollback: the program keeps its own.
	FullScreen bool
}

// Cursor is where and how the program wants the cursor.
type Cursor struct {
	X, Y  int
	Shown bool
	Style int // as DECSCUSR numbers it; zero is the terminal's own
}

// Frame returns the screen. During a synchronized update it returns the last
// whole frame instead, and Changed is called when there is a newer one.
func (t *Terminal) Frame() Frame {
	var frame Frame
	t.ReadFrame(&frame)
	return frame
}

// ReadFrame is Frame for a reader that comes often. It reuses the list of rows.
func (t *Terminal) ReadFrame(into *Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.emulator.modes.has(modeSynchronized) {
		t.emulator.render(&t.frame)
	} else if t.waiting == nil {
		t.waiting = time.AfterFunc(maxUpdate, t.endUpdate)
	}
	rows := into.Rows[:0]
	*into = t.frame
	into.Rows = append(rows, t.frame.Rows...) //nolint:gocritic // rows is the same list
}

func (t *Terminal) endUpdate() {
	t.update(func() { t.emulator.setMode(modeSynchronized, false) })
}

// releaseFrame takes the frame that a reader waits for as an update ends, since
// the next update may begin within the same write.
func (t *Terminal) releaseFrame() {
	if t.waiting != nil {
		t.waiting.Stop()
		t.waiting = nil
		t.emulator.render(&t.frame)
	}
}

func (e *emulator) render(frame *Frame) {
	e.endFlood()
	frame.Rows = frame.Rows[:0]
	for y := range e.size.Rows {
		frame.Rows = append(frame.Rows, e.renderRow(y))
	}
	frame.Cursor = Cursor{X: e.column(), Y: e.y, Shown: e.modes.has(modeCursorShown), Style: e.cursorStyle}
	frame.Title = e.title
	frame.FullScreen = e.alternate != nil
}

func (e *emulator) renderRow(y int) string {
	r := &e.grid.rows[y]
	if !r.renderedStale {
		return r.rendered
	}
	r.renderedStale = false
	e.line = e.appendRow(e.line[:0], e.grid.read(y), false)
	if string(e.line) != r.rendered { // the comparison allocates nothing
		r.rendered = string(e.line)
	}
	return r.rendered
}

// appendRow encodes cells as text, SGR and links. Trailing blanks matter only in a wrapped row.
func (e *emulator) appendRow(out []byte, cells []cell, wrapped bool) []byte {
	if !wrapped {
		cells = trimEmpty(cells)
	}
	var pen uint32
	for _, c := range cells {
		if c.style != pen {
			out = e.styles.values[c.style].AppendChange(out, e.styles.values[pen])
			pen = c.style
		}
		out = e.appendGlyph(out, c.glyph)
	}
	if pen != 0 {
		out = Style{}.AppendChange(out, e.styles.values[pen])
	}
	return out
}
