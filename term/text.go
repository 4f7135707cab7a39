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
	e := t.emu
	e.endFlood()
	rows := make([]TextRow, e.size.Rows)
	var text, solid []byte
	for y := range rows {
		cells, wrapped := e.read(y), e.rows[y].wrapped
		text, solid = text[:0], solid[:0]
		for x, c := range cells {
			if text = e.appendGlyph(text, c.glyph); !e.isFaint(cells[x:]) {
				solid = e.appendGlyph(solid, c.glyph)
			}
		}
		if !wrapped {
			text, solid = bytes.TrimRight(text, " "), bytes.TrimRight(solid, " ")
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

// Size returns the screen's extent.
func (t *Terminal) Size() Size {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emu.size
}
