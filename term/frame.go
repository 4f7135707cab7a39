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
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.emulator.modes.has(modeSynchronized) {
		t.frame = t.emulator.frame()
	} else if t.waiting == nil {
		t.waiting = time.AfterFunc(maxUpdate, func() {
			t.update(func() { t.emulator.setMode(modeSynchronized, false) })
		})
	}
	return t.frame
}

// releaseFrame takes the frame that a reader waits for as an update ends, since
// the next update may begin within the same write.
func (t *Terminal) releaseFrame() {
	if t.waiting != nil {
		t.waiting.Stop()
		t.waiting = nil
		t.frame = t.emulator.frame()
	}
}

func (e *emulator) frame() Frame {
	e.endFlood()
	e.grid.commit()
	rows := make([]string, e.size.Rows)
	for y := range rows {
		rows[y] = e.renderRow(y)
	}
	cursor := Cursor{X: e.column(), Y: e.y, Shown: e.modes.has(modeCursorShown), Style: e.cursorStyle}
	return Frame{Rows: rows, Cursor: cursor, Title: e.title, FullScreen: e.alternate != nil}
}

func (e *emulator) renderRow(y int) string {
	r := &e.grid.rows[y]
	if !r.stale {
		return r.rendered
	}
	r.stale = false
	e.line = e.appendRow(e.line[:0], e.grid.read(y), false)
	if string(e.line) != r.rendered { // the comparison allocates nothing
		r.rendered = string(e.line)
	}
	return r.rendered
}

// appendRow encodes cells as text, SGR and links. Trailing blanks matter only in a wrapped row.
func (e *emulator) appendRow(out []byte, cells []cell, wrapped bool) []byte {
	for !wrapped && len(cells) > 0 && cells[len(cells)-1] == (cell{glyph: ' '}) {
		cells = cells[:len(cells)-1]
	}
	var pen uint32
	for _, c := range cells {
		if c.style != pen {
			out = e.styles.values[c.style].appendChange(out, e.styles.values[pen])
			pen = c.style
		}
		out = e.appendGlyph(out, c.glyph)
	}
	if pen != 0 {
		out = Style{}.appendChange(out, e.styles.values[pen])
	}
	return out
}
