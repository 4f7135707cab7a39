package watch

// maxKnownRows is several screens' worth.
const maxKnownRows = 256

// knownRows remembers which rows start an entry, so that only those that have changed are matched
// again. A nil one remembers nothing.
type knownRows map[placedRow]rowStart

type placedRow struct {
	text                  string
	glyphColor, textColor Color
	above                 Voice
}

type rowStart struct {
	entry  entry
	starts bool
}

func (k knownRows) startEntry(layout *Layout, row Row, above Voice) (entry, bool) {
	if k == nil {
		return layout.startEntry(row, above)
	}
	placed := placedRow{text: row.Text, glyphColor: row.GlyphColor, textColor: row.TextColor, above: above}
	start, isKnown := k[placed]
	if !isKnown {
		if len(k) == maxKnownRows {
			clear(k)
		}
		start.entry, start.starts = layout.startEntry(row, above)
		k[placed] = start
	}
	return start.entry, start.starts
}
