package redact

import (
	"slices"
	"strings"
)

// reading is one way to take the wraps between rows. It returns what stood where below was wrapped from above.
type reading func(above, below row) string

func atSpaces(_, _ row) string { return " " }

// besideWords joins two pieces unless one of them is a word as it stands.
func besideWords(above, below row) string {
	word := below.firstWord()
	if len(word) > 1 && letters.starts(word) && readsAsWords(word) {
		return " "
	}
	return afterWords(above, below)
}

// afterWords joins two pieces unless the first is a word as it stands.
func afterWords(above, below row) string {
	word := above.lastWord()
	if letters.ends(word) && readsAsWords(word) {
		return " "
	}
	return insideWords(above, below)
}

func insideWords(_, below row) string {
	if below.joint == insideWord {
		return ""
	}
	return " "
}

// piece is the part of a span that lies in one row.
type piece struct {
	row  *row
	span span
}

// markRows adds to each row the spans in it. A wrap does not show whether it took the place of a space,
// so the rows are searched in each reading, the most cautious first.
func (f finder) markRows(rows []row) {
	var searched []string
	for _, read := range []reading{atSpaces, besideWords, afterWords, insideWords} {
		text, starts := join(rows, read)
		if slices.Contains(searched, text) {
			continue
		}
		searched = append(searched, text)
		for _, found := range f.find(text) {
			pieces := piecesOf(found, rows, starts)
			if !found.exact {
				pieces = withoutNeighbours(pieces)
			}
			for _, part := range pieces {
				part.row.spans = append(part.row.spans, part.span)
			}
		}
	}
}

// join also returns where the content of each row starts in the text.
func join(rows []row, read reading) (text string, starts []int) {
	var joined strings.Builder
	for i, next := range rows {
		switch {
		case i == 0:
		case next.joint == lineBreak:
			joined.WriteString("\n")
		default:
			joined.WriteString(read(rows[i-1], next))
		}
		starts = append(starts, joined.Len())
		joined.WriteString(next.content())
	}
	return joined.String(), starts
}

func piecesOf(found span, rows []row, starts []int) []piece {
	var pieces []piece
	after, _ := slices.BinarySearch(starts, found.start+1)
	for i := after - 1; i < len(rows) && starts[i] < found.end; i++ {
		shift := rows[i].start - starts[i]
		part := found
		part.start = max(found.start+shift, rows[i].start)
		part.end = min(found.end+shift, rows[i].end)
		if part.start < part.end {
			pieces = append(pieces, piece{row: &rows[i], span: part})
		}
	}
	return pieces
}

// withoutNeighbours drops the ordinary words that joining has glued to a secret, or to each other.
func withoutNeighbours(pieces []piece) []piece {
	if len(pieces) < 2 {
		return pieces
	}
	if pieces[0].span.label == secretLabel && !slices.ContainsFunc(pieces, piece.isOpaque) {
		return nil
	}
	pieces = withoutTrailingWords(pieces)
	if len(pieces) > 1 && pieces[0].isWords() && !pieces[0].row.full && pieces[1].isMarked() {
		return pieces[1:]
	}
	return pieces
}

// withoutTrailingWords ends a secret where a more cautious reading did, if only words come after that.
func withoutTrailingWords(pieces []piece) []piece {
	for last := len(pieces) - 1; last > 0 && pieces[last].isWords(); last-- {
		if pieces[last-1].isMarked() {
			pieces = pieces[:last]
		}
	}
	return pieces
}

func (p piece) text() string { return p.row.line[p.span.start:p.span.end] }

func (p piece) isOpaque() bool { return !readsAsWords(p.text()) }

// isWords is strict, since the last few letters of a key often make a syllable.
func (p piece) isWords() bool {
	text := p.text()
	if len(text) <= 2 {
		return lowers.all(text[1:]) && readsAsWords(text) && (len(text) == 2 || !alphanumerics.all(text))
	}
	return readsAsWords(text)
}

func (p piece) isMarked() bool {
	// Spans are added from left to right, so in a row with very many the last few are enough.
	const recent = 16
	spans := p.row.spans[max(len(p.row.spans)-recent, 0):]
	return slices.ContainsFunc(spans, func(marked span) bool {
		return marked.start <= p.span.start && marked.end >= p.span.end-len(".")
	})
}

// mark adds to a row the parts of private keys in it.
func (k *keyTracker) mark(above row, next *row) {
	if next.joint != lineBreak && splitsKeyHeader(above.content(), next.content()) {
		k.begin()
	}
	next.spans = k.find(next.line)
}
