package ui

import (
	"slices"

	uv "github.com/charmbracelet/ultraviolet"

	"tackup/term"
	"tackup/ui/display"
	"tackup/ui/paint"
)

// canvas is one drawing of the screen, and what lies where on it. Rows are added from the top.
type canvas struct {
	width, height int
	rows          []string
	buttons       []button
	areas         []area
	cursor        term.Cursor
	pane          display.Pane // where a running harness's screen shows
}

type button struct {
	y, from, to int
	request     request
}

// area shows a terminal's text.
type area struct {
	source     *term.Terminal
	x, y       int
	size       term.Size
	screenRows []int // the screen row in each of its rows, while it shows a live frame
}

func (a area) isLive() bool { return a.screenRows != nil }

// screenRow turns a row of the window into one of the harness's screen.
func (a area) screenRow(y int) int {
	return a.screenRows[paint.ClampIndex(y-a.y, len(a.screenRows))]
}

func newCanvas(size term.Size) canvas {
	return canvas{width: size.Cols, height: size.Rows, rows: make([]string, 0, size.Rows)}
}

// y is the number of the next row.
func (c *canvas) y() int { return len(c.rows) }

// room counts the rows that are left above the last one.
func (c *canvas) room() int { return c.height - 1 - c.y() }

func (c *canvas) add(row string) {
	c.rows = append(c.rows, row)
}

// addGap adds an empty row, unless it would be the first or follow another.
func (c *canvas) addGap() {
	if c.y() > 0 && c.rows[c.y()-1] != "" {
		c.add("")
	}
}

// addButton adds a row that can be clicked anywhere.
func (c *canvas) addButton(row string, asked request) {
	c.markButton(0, c.width, asked)
	c.add(row)
}

// tintFrom puts a surface behind the rows that have been added since row top.
func (c *canvas) tintFrom(top int, surface paint.Surface) {
	for y := top; y < c.y(); y++ {
		c.rows[y] = surface.Fill(c.rows[y], c.width)
	}
}

// markButton makes a span of the next row clickable. Where two overlap, the first counts.
func (c *canvas) markButton(from, to int, asked request) {
	c.buttons = append(c.buttons, button{y: c.y(), from: from, to: to, request: asked})
}

// skipToLastRow fills or cuts what is above it. What is cut can no longer be clicked.
func (c *canvas) skipToLastRow() {
	for c.room() > 0 {
		c.add("")
	}
	c.rows = c.rows[:max(c.height-1, 0)]
	c.buttons = slices.DeleteFunc(c.buttons, func(b button) bool { return b.y >= c.y() })
}

func (c *canvas) buttonAt(at uv.Mouse) (asked request, found bool) {
	for _, b := range c.buttons {
		if at.Button == uv.MouseLeft && b.y == at.Y && b.from <= at.X && at.X < b.to {
			return b.request, true
		}
	}
	return request{}, false
}

func (c *canvas) areaAt(y int) (under area, found bool) {
	for _, a := range c.areas {
		if a.y <= y && y < a.y+a.size.Rows {
			return a, true
		}
	}
	return area{}, false
}

func (c *canvas) areaOf(source *term.Terminal) (shown area, found bool) {
	for _, a := range c.areas {
		if a.source == source {
			return a, true
		}
	}
	return area{}, false
}
