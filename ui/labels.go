package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

const labelGap = "  "

// label is a piece of a row, such as a key and what it does, with what a click on it asks for.
type label struct {
	text    string
	request request
}

func (c command) label(theme paint.Theme, short bool) label {
	does := c.binding.Help().Desc
	if short {
		does = c.short
	}
	return label{text: theme.Key(c.binding.Help().Key) + " " + does, request: c.request}
}

func widthOf(labels []label) int {
	width := len(labelGap) * (len(labels) - 1)
	for _, l := range labels {
		width += ansi.StringWidth(l.text)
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
	var texts []string
	x := ansi.StringWidth(lead)
	for _, l := range labels {
		end := x + ansi.StringWidth(l.text)
		if l.request.verb != nothing {
			c.markButton(x, end, l.request)
		}
		texts = append(texts, l.text)
		x = end + len(labelGap)
	}
	c.add(paint.Fit(lead+strings.Join(texts, labelGap), c.width))
}
