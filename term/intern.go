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
	n, ok := t.numbers[value]
	if ok {
		return n
	}
	if last := len(t.free) - 1; last >= 0 {
		n, t.free = t.free[last], t.free[:last]
		t.values[n] = value
	} else {
		n, t.values = uint32(len(t.values)), append(t.values, value)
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
			t.values[n], t.free = zero, append(t.free, n)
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
	if r, size := utf8.DecodeRune(text); size == len(text) && r < wideTail {
		return r
	}
	if glyph := firstInterned + rune(e.clusters.number(string(text))); glyph <= lastInterned {
		return glyph
	}
	return utf8.RuneError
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
	if len(e.styles.numbers)+len(e.clusters.numbers) < e.collectAt {
		return
	}
	styles, clusters := make([]bool, len(e.styles.values)), make([]bool, len(e.clusters.values))
	for _, s := range []*screen{e.main, e.alternate} {
		for y := 0; s != nil && y < e.size.Rows; y++ {
			for _, c := range s.read(y) {
				if styles[c.style] = true; c.glyph >= firstInterned {
					clusters[c.glyph-firstInterned] = true
				}
			}
		}
	}
	e.styles.keep(styles)
	e.clusters.keep(clusters)
	e.collectAt = len(e.styles.numbers) + len(e.clusters.numbers) + e.size.Cols*e.size.Rows + spareEntries
}
