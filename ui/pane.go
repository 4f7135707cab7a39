package ui

import (
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/display"
	"tackup/ui/paint"
)

// pane is the harness's screen as it was last read.
type pane struct {
	source *term.Terminal // nil before there is one
	frame  term.Frame
	modes  term.Modes // none unless the harness takes keys
	// copiesFullScreen says that a stop has swapped a full screen for a copy, which has no scrollback either.
	copiesFullScreen bool
}

// paneNews is what has happened between two reads.
type paneNews struct {
	alerts     []term.Alert
	wantsFocus bool // the harness has just asked for focus reports
}

func (p *pane) read(state driver.State) paneNews {
	var news paneNews
	source := paneTerminal(state)
	if source != p.source {
		news.alerts = p.changeSource(source, state)
	}
	if source == nil {
		return news
	}
	p.frame = source.Frame()
	news.alerts = append(news.alerts, source.TakeAlerts()...)

	hadFocusReports := p.modes.Focus
	p.modes = term.Modes{}
	if isLive(state) {
		p.modes = source.Modes()
	}
	news.wantsFocus = p.modes.Focus && !hadFocusReports
	return news
}

// catchUp takes the frame that the display shows, which has followed the harness without the model.
func (p *pane) catchUp() {
	if p.source != nil {
		p.frame = p.source.Frame()
	}
}

// inlineRows are what a terminal would go on showing if the harness paused now.
func (p *pane) inlineRows() []string {
	if p.isFullScreen(p.source) {
		return nil
	}
	rows := p.frame.Rows
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// written counts the harness's output.
func (p *pane) written() int64 {
	if p.source == nil {
		return 0
	}
	return p.source.Written()
}

// changeSource returns the last alerts of the terminal before.
func (p *pane) changeSource(source *term.Terminal, state driver.State) []term.Alert {
	previous := p.source
	*p = pane{source: source, copiesFullScreen: isStopped(state) && p.isFullScreen(previous)}
	if previous == nil {
		return nil
	}
	return previous.TakeAlerts()
}

// isFullScreen reports whether a terminal is the pane's, and holds only one screen of the harness's text.
func (p *pane) isFullScreen(source *term.Terminal) bool {
	return source == p.source && (p.frame.FullScreen || p.copiesFullScreen)
}

func (p *pane) draw(c *canvas, state driver.State, hasCursor bool) {
	size := term.Size{Cols: c.width, Rows: c.room()}
	if size.Rows <= 0 {
		return
	}
	shown := display.RowsThatFit(p.frame, size.Rows, nil)
	c.areas = append(c.areas, area{source: p.source, y: c.y(), size: size, screenRows: shown})
	if isLive(state) {
		c.pane = display.Pane{Source: p.source, Top: c.y(), Rows: size.Rows, HasCursor: hasCursor}
	}
	for _, y := range shown {
		if hasCursor && y == p.frame.Cursor.Y {
			c.cursor = p.frame.Cursor
			c.cursor.Y = c.y()
		}
		row := p.frame.Rows[y]
		if isReplay(state) { // a recording may be wider than the window
			row = ansi.Truncate(row, c.width, "")
		}
		if isStopped(state) {
			row = paint.Dim(row)
		}
		c.add(row)
	}
}
