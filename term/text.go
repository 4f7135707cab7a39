package term

import (
	"bytes"
	"slices"
)

// TextRow is a row of the screen without its styles.
type TextRow struct {
	Text    string
	Solid   string // Text without its faint cells, which is how placeholders are drawn
	Wrapped bool   // the terminal broke the line here

	// These tell apart the colours of the row's first word, and of the start of its second. Zero is the default.
	GlyphColor, TextColor uint32
}

// settledAfter is how many readings a row stays out of the store. A changing screen gets up to five a second.
const settledAfter = 25

// Text returns the visible rows.
func (t *Terminal) Text() []TextRow {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.emulator
	e.endFlood()
	e.grid.commit(settledAfter)
	rows := make([]TextRow, e.size.Rows)
	for y := range rows {
		r := &e.grid.rows[y]
		if r.textStale || r.text.Wrapped != r.wrapped {
			r.text = e.textRow(e.grid.read(y), r.wrapped)
			r.textStale = false
		}
		rows[y] = r.text
	}
	return rows
}

func (e *emulator) textRow(cells []cell, wrapped bool) TextRow {
	if !wrapped {
		cells = cells[:min(len(trimEmpty(cells))+1, len(cells))] // isFaint may look one further
	}
	row := TextRow{Text: e.plainText(cells, wrapped, false), Wrapped: wrapped}
	row.Solid = row.Text
	hasFaint := slices.ContainsFunc(cells, func(c cell) bool { return e.styles.values[c.style].attributes&faint != 0 })
	if hasFaint {
		row.Solid = e.plainText(cells, wrapped, true)
	}
	row.GlyphColor, row.TextColor = e.leadColors(cells)
	return row
}

func (e *emulator) plainText(cells []cell, wrapped, onlySolid bool) string {
	text := e.line[:0]
	for x, c := range cells {
		if !onlySolid || !e.isFaint(cells[x:]) {
			text = e.appendGlyph(text, c.glyph)
		}
	}
	e.line = text
	if !wrapped {
		text = bytes.TrimRight(text, " ")
	}
	return string(text)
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
