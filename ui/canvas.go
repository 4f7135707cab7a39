package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/ui/outer"
)

// canvas is one drawing of the screen, and what lies where on it.
type canvas struct {
	rows    []string
	buttons []button
	areas   []area
	cursor  term.Cursor
}

type button struct {
	y, from, to int
	press       func(*model) tea.Cmd
}

// area shows a terminal's text.
type area struct {
	source           *term.Terminal
	x, y, cols, rows int
	screenRows       []int // the screen row in each of its rows, while it shows a live frame
}

func (a area) contains(y int) bool { return a.y <= y && y < a.y+a.rows }

func (c *canvas) add(rows ...string) { c.rows = append(c.rows, rows...) }

// button makes a span of the next row clickable.
func (c *canvas) button(from, to int, press func(*model) tea.Cmd) {
	c.buttons = append(c.buttons, button{y: len(c.rows), from: from, to: to, press: press})
}

func (c *canvas) areaOf(source *term.Terminal) (area, bool) {
	i := slices.IndexFunc(c.areas, func(a area) bool { return a.source == source })
	if i < 0 {
		return area{}, false
	}
	return c.areas[i], true
}

// draw lays the screen out from the top, and gives the pane what is left.
func (m *model) draw() tea.Cmd {
	m.canvas = canvas{rows: make([]string, 0, m.height)}
	c, last := &m.canvas, max(m.height-1, 0)
	if m.options.Caption != "" {
		c.add(fit(m.theme.accent.Render("◆ ")+m.options.Caption, m.width))
	}
	if m.sheet != nil {
		m.drawText(m.sheet.terminal, "", last-len(c.rows))
	} else {
		m.drawBanner(last - len(c.rows))
		m.drawGroup(last - len(c.rows))
		m.drawPane(last - len(c.rows))
	}
	c.add(make([]string, max(last-len(c.rows), 0))...)
	c.rows = c.rows[:last]
	if m.pager != nil {
		if _, shown := c.areaOf(m.pager.source); !shown {
			m.pager = nil
		}
	}
	m.drawStatus()

	m.view = outer.View(strings.Join(c.rows, "\n"), c.cursor, m.modes)
	m.view.WindowTitle = m.frame.Title
	if m.outerStates && !m.leaving {
		m.view.ProgramStatus = m.programStatus()
	}
	return m.desktop.Output.ShowCursor(c.cursor.Shown || m.leaving)
}

func (m *model) drawPane(rows int) {
	if source := m.state.Terminal; source != nil && source == m.live() {
		m.drawLive(source, rows)
	}
}

// drawLive draws the frame of the terminal that takes the keys, unless it is being read.
func (m *model) drawLive(source *term.Terminal, rows int) {
	c := &m.canvas
	if rows <= 0 {
		return
	}
	if m.pager != nil && m.pager.source == source {
		m.drawText(source, "", rows)
		return
	}
	shown := rowsThatFit(m.frame, rows)
	c.areas = append(c.areas, area{source: source, y: len(c.rows), cols: m.width, rows: rows, screenRows: shown})
	for _, y := range shown {
		if y == m.frame.Cursor.Y && m.takesKeys() && m.pager == nil && !m.group.focused && m.question == nil {
			c.cursor = m.frame.Cursor
			c.cursor.Y = len(c.rows)
		}
		row := m.frame.Rows[y]
		if m.state.Replay != nil { // a recording may be wider than the window
			row = ansi.Truncate(row, m.width, "")
		}
		if m.isStopped() {
			row = dimmed(row)
		}
		c.add(row)
	}
}

// rowsThatFit picks the rows of a frame to show in less room. Blank rows go first,
// from the end and from wide gaps, and then the oldest.
func rowsThatFit(frame term.Frame, room int) []int {
	shown := make([]int, 0, len(frame.Rows))
	isBlank := func(y int) bool { return frame.Rows[y] == "" && y != frame.Cursor.Y }
	excess, trailing := len(frame.Rows)-room, true
	for y := range slices.Backward(frame.Rows) {
		trailing = trailing && isBlank(y)
		if excess > 0 && isBlank(y) && (trailing || y == 0 || isBlank(y-1)) {
			excess--
		} else if len(shown) < room {
			shown = append(shown, y)
		}
	}
	slices.Reverse(shown)
	return shown
}

// drawText draws a terminal's transcript behind a gutter: where the reader has scrolled to, or its end.
func (m *model) drawText(source *term.Terminal, gutter string, rows int) {
	c, x := &m.canvas, ansi.StringWidth(gutter)
	if rows <= 0 {
		return
	}
	shown := area{source: source, x: x, y: len(c.rows), cols: max(m.width-x, 2), rows: rows}
	reader := m.pager
	if reader == nil || reader.source != source {
		reader = newPager(shown)
	}
	reader.resize(shown.cols, rows)
	c.areas = append(c.areas, shown)
	for _, row := range reader.render() {
		c.add(gutter + row)
	}
	if x, y, visible := reader.cursorCell(); visible && reader.hasKeys && m.sheet == nil {
		c.cursor = term.Cursor{X: shown.x + x, Y: shown.y + y, Shown: true}
	}
}
