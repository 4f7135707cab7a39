package redact

import (
	"slices"
	"strings"
)

func (f finder) maskParagraph(text string) string {
	rows := paragraphRows(text)
	f.markRows(rows)
	var spans []span
	offset := 0
	for i, current := range rows {
		for _, private := range current.spans {
			// A span that goes on from the row above takes in the wrap, and overlaps the span there.
			goesOn := private.start == current.start && current.joint != lineBreak && rows[i-1].endsIn(private.label)
			private.start += offset
			private.end += offset
			if goesOn {
				above := rows[i-1]
				private.start = offset - len(above.line) + above.end - 1
			}
			spans = append(spans, private)
		}
		offset += len(current.line)
	}
	return replace(text, spans)
}

// paragraphRows takes every break for a wrap, but for those at a blank row.
func paragraphRows(text string) []row {
	var rows []row
	var keys keyTracker
	var above row
	widest := 0
	for line := range strings.Lines(text) {
		next := newRow(line)
		if above.content() != "" && next.content() != "" {
			next.joint = insideWord
		}
		keys.mark(above, &next)
		rows = append(rows, next)
		widest = max(widest, next.width)
		above = next
	}
	for i := range rows {
		rows[i].full = rows[i].width == widest
	}
	return rows
}

func (r row) endsIn(label label) bool {
	return slices.ContainsFunc(r.spans, func(private span) bool {
		return private.end == r.end && private.label == label
	})
}
