package ui

import (
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

// badgeWidth is that of tackup's own, with the space after it.
const badgeWidth = len(" tackup  ")

// bar is the form of the last row: a badge that sets it apart from the harness's rows, a text, and keys on the right.
type bar struct {
	badge string
	text  string
	hints []string // longest first
}

// draw gives up the hint, and then the badge, before it cuts the text. A click on the hint makes the request.
func (b bar) draw(c *canvas, theme paint.Theme, asked request) {
	left := theme.Badge(b.badge) + " " + b.text
	if ansi.StringWidth(left) > c.width {
		left = b.text
	}
	width := c.width - 1
	hint := firstThatFits(left, width, b.hints...)
	if hint == "" {
		c.add(paint.Fit(left, c.width))
		return
	}
	c.markButton(width-ansi.StringWidth(hint), c.width, asked)
	c.add(paint.Spread(left, theme.Faint.Render(hint), width))
}
