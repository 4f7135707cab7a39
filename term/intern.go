package term

import "unicode/utf8"

// table numbers values, so that a style or a grapheme fits in a vt10x cell.
// Number zero is the zero value.
type table[T comparable] struct {
	values  []T
	numbers map[T]uint32
	free    []uint32
}

func newTable[T comparable]() table[T] {
	var zero T
	return table[T]{values: []T{zero}, numbers: map[T]uint32{zero: 0}}
}

func (t *table[T]) number(value T) uint32 {
	if n, isKnown := t.numbers[value]; isKnown {
		return n
	}
	n := uint32(len(t.values))
	if len(t.free) > 0 {
		last := len(t.free) - 1
		n = t.free[last]
		t.free = t.free[:last]
		t.values[n] = value
	} else {
		t.values = append(t.values, value)
	}
	t.numbers[value] = n
	return n
}

// keep frees every number that is not marked as used.
func (t *table[T]) keep(used []bool) {
	var zero T
	for value, n := range t.numbers {
		if n != 0 && !used[n] {
			delete(t.numbers, value)
			t.values[n] = zero
			t.free = append(t.free, n)
		}
	}
}

// Cells hold these runes, from planes that Unicode leaves unassigned, in place of text.
const (
	wideTail      rune = 0x40000 // the second cell of a wide cluster
	wrapGap       rune = 0x40001 // a last cell left empty because a wide cluster wrapped
	firstInterned rune = 0x40002
	lastInterned  rune = utf8.MaxRune

	spareEntries = 4096
)

// glyphFor returns the rune that stands for a cluster in a cell.
func (e *emulator) glyphFor(text []byte) rune {
	r, size := utf8.DecodeRune(text)
	if size == len(text) && r < wideTail {
		return r
	}
	glyph := firstInterned + rune(e.clusters.number(string(text)))
	if glyph > lastInterned {
		return utf8.RuneError
	}
	return glyph
}

func (e *emulator) appendGlyph(out []byte, glyph rune) []byte {
	switch {
	case glyph < utf8.RuneSelf:
		return append(out, byte(glyph))
	case glyph < wideTail:
		return utf8.AppendRune(out, glyph)
	case glyph >= firstInterned:
		return append(out, e.clusters.values[glyph-firstInterned]...)
	}
	return out
}

// styleNumber interns a style. Most runs of text reuse the one before.
func (e *emulator) styleNumber(style Style) uint32 {
	if style == (Style{}) {
		return 0
	}
	if e.styles.values[e.recentStyle] != style {
		e.recentStyle = e.styles.number(style)
	}
	return e.recentStyle
}

// collect frees the styles and clusters that no cell uses, once they outnumber
// the cells. No caller may hold a number that is not yet in a cell.
func (e *emulator) collect() {
	if e.internedCount() < e.collectAt {
		return
	}
	usedStyles := make([]bool, len(e.styles.values))
	usedClusters := make([]bool, len(e.clusters.values))
	e.main.grid.markUsed(usedStyles, usedClusters)
	if e.alternate != nil {
		e.alternate.grid.markUsed(usedStyles, usedClusters)
	}
	e.styles.keep(usedStyles)
	e.clusters.keep(usedClusters)
	e.collectAt = e.internedCount() + e.size.Cols*e.size.Rows + spareEntries
}

func (e *emulator) internedCount() int {
	return len(e.styles.numbers) + len(e.clusters.numbers)
}

func (g *grid) markUsed(styles, clusters []bool) {
	for y := range g.rows {
		for _, c := range g.read(y) {
			styles[c.style] = true
			if c.glyph >= firstInterned {
				clusters[c.glyph-firstInterned] = true
			}
		}
	}
}
