package term

import "bytes"

// TextRow is a row of the screen without its styles.
type TextRow struct {
	Text    string
	Solid   string // Text without its faint cells, which is how placeholders are drawn
	Wrapped bool   // the terminal broke the line here

	// These tell apart the colours of the row's first word, and of the start of its second. Zero is the default.
	GlyphColor, TextColor uint32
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
		rows[y].GlyphColor, rows[y].TextColor = e.leadColors(cells)
	}
	return rows
}

func (e *emulator) leadColors(cells []cell) (first, second uint32) {
	words := 0
	inWord := false
	for _, c := range cells {
		isBlank := c.glyph == ' ' || c.glyph == '\u00a0'
		startsWord := !isBlank && !inWord
		inWord = !isBlank
		if !startsWord {
			continue
		}
		color := uint32(e.styles.values[c.style].foreground)
		if words == 1 {
			return first, color
		}
		first = color
		words++
	}
	return first, 0
}

// isFaint judges the first cell. A drawn cursor takes after the text to its right.
func (e *emulator) isFaint(cells []cell) bool {
	attrs := e.styles.values[cells[0].style].attributes
	if attrs&reverse != 0 && len(cells) > 1 {
		attrs = e.styles.values[cells[1].style].attributes
	}
	return attrs&faint != 0
}
