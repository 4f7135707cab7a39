package term

import "bytes"

// TextRow is a row of the screen without its styles.
type TextRow struct {
	Text    string
	Solid   string // Text without its faint cells, which is how placeholders are drawn
	Wrapped bool   // the terminal broke the line here
}

// Text returns the visible rows.
func (t *Terminal) Text() []TextRow {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.emulator
	e.endFlood()
	rows := make([]TextRow, e.size.Rows)
	var text, solid []byte
	for y := range rows {
		cells := e.grid.read(y)
		text = text[:0]
		solid = solid[:0]
		for x, c := range cells {
			text = e.appendGlyph(text, c.glyph)
			if !e.isFaint(cells[x:]) {
				solid = e.appendGlyph(solid, c.glyph)
			}
		}
		wrapped := e.grid.rows[y].wrapped
		if !wrapped {
			text = bytes.TrimRight(text, " ")
			solid = bytes.TrimRight(solid, " ")
		}
		rows[y] = TextRow{Text: string(text), Solid: string(solid), Wrapped: wrapped}
	}
	return rows
}

// isFaint judges the first cell. A drawn cursor takes after the text to its right.
func (e *emulator) isFaint(cells []cell) bool {
	attrs := e.styles.values[cells[0].style].attributes
	if attrs&reverse != 0 && len(cells) > 1 {
		attrs = e.styles.values[cells[1].style].attributes
	}
	return attrs&faint != 0
}
