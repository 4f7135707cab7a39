package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

const (
	labelGap  = "  "
	buttonGap = " "
)

// label is a piece of a row, such as a key and what it does, with what a click on it asks for.
type label struct {
	text    string
	request request
	tight   bool // a narrow gap follows it
}

func (l label) width() int { return ansi.StringWidth(l.text) }

func (l label) gap() string {
	if l.tight {
		return buttonGap
	}
	return labelGap
}

func (c command) label(theme paint.Theme, short bool) label {
	does := c.binding.Help().Desc
	if short {
		does = c.short
	}
	return label{text: theme.Key(c.binding.Help().Key) + " " + does, request: c.request}
}

// quietLabel is for a command that should not draw the eye.
func (c command) quietLabel(theme paint.Theme) label {
	return label{text: c.binding.Help().Key + " " + theme.Faint.Render(c.short), request: c.request}
}

func buttonLabel(theme paint.Theme, plain label) label {
	return label{text: theme.Button.Under(" " + plain.text + " "), request: plain.request, tight: true}
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func widthOf(labels []label) int {
	width := 0
	for i, l := range labels {
		width += l.width()
		if i < len(labels)-1 {
			width += len(l.gap())
		}
	}
	return width
}

// flow breaks labels into rows.
func flow(labels []label, width int) [][]label {
	var rows [][]label
	start := 0
	for i := range labels {
		if i > start && widthOf(labels[start:i+1]) > width {
			rows = append(rows, labels[start:i])
			start = i
		}
	}
	return append(rows, labels[start:])
}

// addLabels adds a row of labels after a lead, and makes them clickable.
func addLabels(c *canvas, lead string, labels []label) {
	var row strings.Builder
	row.WriteString(lead)
	x := ansi.StringWidth(lead)
	for i, l := range labels {
		if l.request.verb != nothing {
			c.markButton(x, x+l.width(), l.request)
		}
		row.WriteString(l.text)
		if i < len(labels)-1 {
			row.WriteString(l.gap())
		}
		x += l.width() + len(l.gap())
	}
	c.add(paint.Fit(row.String(), c.width))
}
