package workbench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/pass"
	"tackup/ui/paint"
)

const (
	labelWidth = len("Expected ")
	// maxScreenWidth is that of the harness's own window.
	maxScreenWidth = 120
)

// cellTitle is outside the sheet, since it moves.
func cellTitle(cell pass.Cell, l look, width int) string {
	sign, style := l.sign(cell)
	title := style.Render(sign) + " " + l.theme.Strong.Render(cell.Name())
	for _, extra := range []string{cell.Version, "· " + progressOf(cell, l)} {
		if extra != "" && ansi.StringWidth(title+" "+extra) <= width {
			title += " " + l.theme.Faint.Render(extra)
		}
	}
	return paint.Fit(title, width)
}

func progressOf(cell pass.Cell, l look) string {
	switch {
	case !cell.RunningSince.IsZero():
		return "running " + paint.Duration(l.elapsed(cell))
	case cell.Queued:
		return "waiting"
	case cell.HasRun():
		return seconds(cell.Seconds)
	}
	return string(cell.Status)
}

// field is a label and its lines.
type field struct {
	label string
	lines []line
}

// line wraps under the end of its lead.
type line struct {
	lead, text string
	style      lipgloss.Style
}

func cellRows(s subject) []string {
	theme := s.look.theme
	var rows []string
	if s.caption != "" {
		rows = line{text: s.caption, style: theme.Faint}.draw("", s.width)
	}
	rows = append(rows, "")
	for _, f := range fieldsOf(s.cell, theme) {
		rows = append(rows, f.draw(theme, s.width)...)
	}
	for _, screen := range s.cell.Screens {
		rows = slices.Concat(rows, []string{""}, framed(screen, s.look, s.width))
	}
	return rows
}

func fieldsOf(cell pass.Cell, theme paint.Theme) []field {
	got := line{text: cell.Got, style: theme.Good}
	if cell.Status == pass.Failed {
		got.style = theme.Bad
	}
	why := field{label: "Why"}
	if cell.Status != pass.Passed {
		why.lines = []line{{text: cell.Reason}}
	}
	if cell.Status == pass.Skipped {
		why.label = "Skipped"
	}
	changes := field{label: "Changed"}
	for _, change := range cell.Changes {
		style := theme.Warn
		if change.Regression {
			style = theme.Bad
		}
		for _, text := range change.Lines() {
			changes.lines = append(changes.lines, line{text: text, style: style})
		}
	}
	timeline := field{label: "Timeline"}
	for _, moment := range cell.Timeline {
		lead := theme.Faint.Render(fmt.Sprintf("%-6s", seconds(moment.At)))
		timeline.lines = append(timeline.lines, line{lead: lead, text: moment.Text})
	}
	return []field{
		{label: "Expected", lines: []line{{text: cell.Expected}}},
		{label: "Got", lines: []line{got}},
		why,
		{label: "By hand", lines: []line{{text: cell.DescribeMark(), style: theme.Accent}}},
		changes,
		timeline,
	}
}

// draw leaves out a field that has no text.
func (f field) draw(theme paint.Theme, width int) []string {
	var rows []string
	margin := theme.Strong.Render(paint.Pad(f.label, labelWidth))
	for _, l := range f.lines {
		if l.text != "" {
			rows = append(rows, l.draw(margin, width)...)
			margin = paint.Pad("", labelWidth)
		}
	}
	return rows
}

// draw styles each row by itself, since a row may be the first that shows.
func (l line) draw(margin string, width int) []string {
	lead := margin + l.lead
	indent := ansi.StringWidth(lead)
	rows := paint.Wrap(strings.Join(strings.Fields(l.text), " "), width-indent, math.MaxInt)
	for i, row := range rows {
		rows[i] = lead + l.style.Render(row)
		lead = paint.Pad("", indent)
	}
	return rows
}

// framed draws a screen as a window, with its caption in the top edge.
func framed(screen pass.Screen, l look, width int) []string {
	const sides, minWidth = 2, 10
	inner := max(min(width-sides, maxScreenWidth), minWidth)
	edge := lipgloss.RoundedBorder()
	faint := l.theme.Faint.Render
	top := ansi.Truncate(edge.Top+" "+screen.Caption+" "+strings.Repeat(edge.Top, inner), inner, "")
	rows := []string{faint(edge.TopLeft + top + edge.TopRight)}
	for _, row := range l.screen(screen, inner) {
		rows = append(rows, faint(edge.Left)+paint.Pad(row, inner)+faint(edge.Right))
	}
	return append(rows, faint(edge.BottomLeft+strings.Repeat(edge.Bottom, inner)+edge.BottomRight))
}
