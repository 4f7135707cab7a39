package runs

import (
	"fmt"
	"io"
	"strings"

	"charm.land/bubbles/v2/list"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

const (
	gap          = "  "
	margin       = "    " // the pointer and the mark
	maxCellWidth = 24
)

// rows draws each run on one row, in columns. It is the list's delegate.
type rows struct {
	theme  paint.Theme
	widths []int
}

func newRows(table Table, theme paint.Theme) rows {
	r := rows{theme: theme, widths: make([]int, len(table.Columns))}
	r.makeRoomFor(table.Columns)
	for _, run := range table.Runs {
		r.makeRoomFor(run.Cells)
	}
	return r
}

func (r rows) makeRoomFor(cells []string) {
	for column, cell := range cells {
		r.widths[column] = min(max(r.widths[column], ansi.StringWidth(cell)), maxCellWidth)
	}
}

func (rows) Height() int                         { return 1 }
func (rows) Spacing() int                        { return 0 }
func (rows) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

func (r rows) Render(out io.Writer, runs list.Model, index int, listed list.Item) {
	run, _ := listed.(item)
	pointer := "  "
	text := r.align(run.Cells, runs.Width())
	if index == runs.Index() {
		pointer = r.theme.Accent.Render("❯ ")
		text = r.theme.Accent.Bold(true).Render(text)
	}
	fmt.Fprint(out, paint.Fit(pointer+r.mark(run.Mark)+" "+text, runs.Width()))
}

func (r rows) header(columns []string, width int) string {
	return r.theme.Strong.Render(paint.Fit(margin+r.align(columns, width), width))
}

// align keeps the end of the last cell, which tells most about a folder.
func (r rows) align(cells []string, width int) string {
	first := 0
	if r.fullWidth() > width {
		first = 1
	}
	last := len(cells) - 1
	var text strings.Builder
	for column := first; column < last; column++ {
		text.WriteString(paint.Pad(cells[column], r.widths[column]) + gap)
	}
	room := width - len(margin) - ansi.StringWidth(text.String())
	excess := ansi.StringWidth(cells[last]) - room
	if excess > 0 {
		return text.String() + ansi.TruncateLeft(cells[last], excess+1, "…")
	}
	return text.String() + cells[last]
}

func (r rows) fullWidth() int {
	total := len(margin) - len(gap)
	for _, width := range r.widths {
		total += len(gap) + width
	}
	return total
}

func (r rows) mark(mark Mark) string {
	switch mark {
	case Running:
		return r.theme.Accent.Render("…")
	case Good:
		return r.theme.Good.Render("✓")
	case Bad:
		return r.theme.Bad.Render("✗")
	default:
		return r.theme.Faint.Render("–")
	}
}
