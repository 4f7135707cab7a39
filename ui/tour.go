package ui

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/ui/paint"
)

// Tour says which of a series of demos a session is.
type Tour struct {
	Number, Count int // from one
	Name          string
	Caption       string // what to watch for
	Auto          bool   // go on to the next when this one has played out
}

// rows counts the rows at the top of the window. It depends on no state, so the harness keeps its size.
func (t *Tour) rows(window term.Size) int {
	if t == nil {
		return 0
	}
	return 1 + len(t.captionRows(window))
}

func (t *Tour) captionRows(window term.Size) []string {
	const windowRowsForEach = 12
	return paint.Hang(" ", t.Caption, window.Cols-1, window.Rows/windowRowsForEach)
}

func (t *Tour) draw(c *canvas, sc scene) {
	if t == nil {
		return
	}
	top := c.y()
	place := sc.theme.Badge(fmt.Sprintf("%d of %d", t.Number, t.Count))
	title := place + " " + sc.theme.Strong.Render(t.Name)
	if t.Auto {
		title += sc.theme.Faint.Render(" · auto")
	}
	keys := tourKeys(sc, sc.prefix+" then", "previous", "next")
	if ansi.StringWidth(title+labelGap)+widthOf(keys) >= c.width {
		keys = tourKeys(sc, sc.prefix, "‹", "›")
	}
	addLabels(c, paint.Pad(title, c.width-len(labelGap)-widthOf(keys))+" ", keys)
	for _, row := range t.captionRows(term.Size{Cols: c.width, Rows: c.height}) {
		c.add(row)
	}
	c.tintFrom(top, sc.theme.AccentPanel)
}

func tourKeys(sc scene, lead, previous, next string) []label {
	return []label{
		{text: sc.theme.Faint.Render(lead), tight: true},
		{text: sc.theme.Key("p") + " " + previous, request: request{verb: previousDemo}},
		{text: sc.theme.Key("n") + " " + next, request: request{verb: nextDemo}},
	}
}
