package workbench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/table"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/pass"
	"tackup/ui/paint"
)

// draw gives Bubbles' table only the rows that show, since the table can neither select a cell nor place a click.
func (g *grid) draw(p pass.Pass, l look, height int) []string {
	shown := g.columns[g.left : g.left+g.shownColumns]
	var rows []table.Row
	if g.isWide() {
		versions := table.Row{""}
		for _, column := range shown {
			versions = append(versions, l.theme.Faint.Render(paint.Fit(p.Columns[column].Version, g.cellWidth-1)))
		}
		rows = append(rows, versions)
	}
	for row := g.top; row < g.top+g.shownRows; row++ {
		rows = append(rows, g.drawRow(p, l, row, shown))
	}
	drawn := table.New(
		table.WithColumns(g.header(p, l, shown)),
		table.WithRows(rows),
		table.WithStyles(table.Styles{}),
		table.WithWidth(g.width()),
		table.WithHeight(len(rows)+1),
	)
	lines := strings.Split(drawn.View(), "\n")
	return append(lines, g.footnotes(p, l, height-len(lines))...)
}

func (g *grid) header(p pass.Pass, l look, shown []int) []table.Column {
	corner := paint.Spread(l.theme.Strong.Render(" scenario"), l.theme.Accent.Render(g.more()), g.nameWidth-1)
	header := []table.Column{{Title: corner, Width: g.nameWidth}}
	for _, column := range shown {
		style := l.theme.Strong
		if column == g.selected().Column {
			style = l.theme.Accent.Bold(true)
		}
		header = append(header, table.Column{Title: style.Render(g.title(p.Columns[column])), Width: g.cellWidth})
	}
	return header
}

// more points to where the grid goes on out of sight.
func (g *grid) more() string {
	var arrows string
	if g.top > 0 {
		arrows += "↑"
	}
	if g.top+g.shownRows < g.rows {
		arrows += "↓"
	}
	if g.left > 0 {
		arrows += "←"
	}
	if g.left+g.shownColumns < len(g.columns) {
		arrows += "→"
	}
	return arrows
}

// title is cla for claude in a narrow grid, and cl2 for claude-2.
func (g *grid) title(column pass.Column) string {
	room := g.cellWidth - 1
	name := column.Name
	if len(name) <= room {
		return name
	}
	if column.Candidate == "" {
		return name[:room]
	}
	return name[:room-1] + name[len(name)-1:]
}

func (g *grid) drawRow(p pass.Pass, l look, row int, shown []int) table.Row {
	name := paint.Fit(p.Scenarios[row].Name, g.nameWidth-nameMargin)
	if row == g.row {
		name = l.theme.Accent.Bold(true).Render(name)
	}
	drawn := table.Row{" " + name}
	for _, column := range shown {
		at := pass.Position{Row: row, Column: column}
		drawn = append(drawn, g.drawCell(p.Cell(at), l, at == g.selected()))
	}
	return drawn
}

func (g *grid) drawCell(cell pass.Cell, l look, isSelected bool) string {
	sign, signStyle := l.sign(cell)
	var marked, changed, text string
	if cell.IsMarked() {
		marked = markedSign
	}
	if len(cell.Changes) > 0 {
		changed = changedSign
	}
	if g.isWide() {
		signs := len([]rune(sign + marked + changed))
		room := g.cellWidth - 1 - signs
		text = ansi.Truncate(paint.Fit(" "+cellText(cell, l), room)+" ", room, "")
	}
	if isSelected {
		return l.theme.Chosen.Render(paint.Pad(sign+text+marked+changed, g.cellWidth-1))
	}
	textStyle := l.theme.Faint
	if cell.Outcome() == pass.Failed {
		textStyle = signStyle
	}
	result := signStyle.Render(sign) + textStyle.Render(text)
	return result + l.theme.Accent.Render(marked) + l.theme.Warn.Render(changed)
}

func cellText(cell pass.Cell, l look) string {
	switch {
	case !cell.RunningSince.IsZero():
		return fmt.Sprintf("%.0fs", l.elapsed(cell).Seconds())
	case cell.Queued, !cell.HasRun():
		return ""
	case cell.Status == pass.Failed:
		return cell.Got
	}
	return seconds(cell.Seconds)
}

// footnotes explain the signs that are in use, and name the columns that are left out, as far as there is room.
func (g *grid) footnotes(p pass.Pass, l look, room int) []string {
	var legend []string
	if slices.ContainsFunc(p.Cells, pass.Cell.IsMarked) {
		legend = append(legend, l.theme.Accent.Render(markedSign)+l.theme.Faint.Render(" marked"))
	}
	if slices.ContainsFunc(p.Cells, func(cell pass.Cell) bool { return len(cell.Changes) > 0 }) {
		legend = append(legend, l.theme.Warn.Render(changedSign)+l.theme.Faint.Render(" changed"))
	}
	var rows []string
	if len(legend) > 0 {
		rows = append(rows, " "+strings.Join(legend, "  "))
	}
	if len(g.missing) > 0 {
		for _, row := range paint.Hang(" ", "not installed: "+strings.Join(g.missing, ", "), g.width(), math.MaxInt) {
			rows = append(rows, l.theme.Faint.Render(row))
		}
	}
	if len(rows) < room {
		return slices.Insert(rows, 0, "")
	}
	return rows[:max(room, 0)]
}
