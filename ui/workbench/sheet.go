package workbench

import (
	"reflect"
	"strings"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/pass"
	"tackup/ui/paint"
)

// sheet is the text that scrolls: a cell, or the help.
type sheet struct {
	viewport  viewport.Model
	drawn     subject
	overflows bool
}

// subject is all that a sheet's rows depend on.
type subject struct {
	cell    pass.Cell
	caption string
	isHelp  bool
	width   int
	look    look // with no time
}

func newSheet() sheet { return sheet{viewport: viewport.New()} }

// show draws only what is new, since a screen takes a while.
func (s *sheet) show(next subject, height int) {
	s.viewport.SetWidth(next.width)
	if !reflect.DeepEqual(next, s.drawn) {
		s.fill(next)
	}
	s.overflows = s.viewport.TotalLineCount() > height
	if s.overflows {
		height-- // for the row that says so
	}
	s.viewport.SetHeight(max(height, 1))
	if s.viewport.PastBottom() {
		s.viewport.GotoBottom()
	}
}

func (s *sheet) fill(next subject) {
	if next.isHelp {
		s.viewport.SetContentLines(helpRows(next.look.theme, next.width))
	} else {
		s.viewport.SetContentLines(cellRows(next))
	}
	if next.isHelp != s.drawn.isHelp || next.cell.Name() != s.drawn.cell.Name() {
		s.viewport.GotoTop()
	}
	s.drawn = next
}

func (s *sheet) draw(theme paint.Theme) []string {
	rows := strings.Split(s.viewport.View(), "\n")
	if !s.overflows {
		return rows
	}
	more := theme.Key("PgDn") + theme.Faint.Render(" more ↓")
	if s.viewport.AtBottom() {
		more = theme.Key("PgUp") + theme.Faint.Render(" back ↑")
	}
	return append(rows, paint.Spread("", more, s.viewport.Width()))
}

func (s *sheet) scroll(msg tea.Msg) {
	s.viewport, _ = s.viewport.Update(msg) // it has no commands
}
