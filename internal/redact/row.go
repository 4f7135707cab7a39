package redact

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	// rowEdge is what may lie on either side of a wrap: indent, and the edge of a box.
	rowEdge = " \t\u00a0\r\n│┃▌"
	// maxMargin is how many columns a harness may leave free on the right.
	maxMargin = 12
)

// joint is what may lie between a row and the one above.
type joint int

const (
	lineBreak    joint = iota
	betweenWords       // a wrap at a space
	insideWord         // a wrap at a space, or inside a word
)

// row is a line on a screen.
type row struct {
	line       string
	start, end int // of its content, without the edges
	width      int // the column where the content ends
	full       bool
	joint      joint
	spans      []span
}

func newRow(line string) row {
	trimmed := strings.TrimRight(line, rowEdge)
	content := strings.TrimLeft(trimmed, rowEdge)
	return row{line: line, start: len(trimmed) - len(content), end: len(trimmed), width: widthOf(trimmed)}
}

// widthOf spares most text the search for graphemes, which would take longer than masking.
func widthOf(text string) int {
	for i := range len(text) {
		if text[i] > '~' {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

func (r row) content() string { return r.line[r.start:r.end] }

func (r row) firstWord() string {
	word, _, _ := strings.Cut(r.content(), " ")
	return word
}

func (r row) lastWord() string {
	content := r.content()
	return content[strings.LastIndexByte(content, ' ')+1:]
}

// fills is false for a line that is wider than the screen: the terminal wrapped that, and it has been joined.
func fills(width, cols int) bool {
	return width <= cols && width >= cols-min(maxMargin, cols/4)
}

// mayBreakWord reports whether the row's last word may go on in the next row.
func (r row) mayBreakWord(cols int) bool {
	content := r.content()
	if r.full {
		return content != "" && content[len(content)-1] <= '~'
	}
	// Codex also wraps after a hyphen or a slash.
	stem := strings.TrimRight(content, "-/")
	return r.width <= cols && stem != content && tokenChars.ends(stem)
}

// jointOnScreen says whether a harness would have wrapped a text where above ends.
func jointOnScreen(above, below row, cols int) joint {
	if above.content() == "" || below.content() == "" || above.width > cols || below.width > cols {
		return lineBreak
	}
	together := above.width + len(" ") + widthOf(below.firstWord())
	switch {
	case !fills(min(together, cols), cols):
		return lineBreak
	case above.mayBreakWord(cols):
		return insideWord
	default:
		return betweenWords
	}
}
