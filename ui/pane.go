package ui

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

// pane is the harness's screen as it was last read.
type pane struct {
	source  *term.Terminal // nil before there is one
	frame   term.Frame
	modes   term.Modes // none unless the harness takes keys
	written int64
	// copiesFullScreen says that a stop has swapped a full screen for a copy, which has no scrollback either.
	copiesFullScreen bool
}

// paneNews is what has happened between two reads.
type paneNews struct {
	written    int64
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
	written := source.Written()
	news.written = written - p.written
	p.written = written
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
	shown := rowsThatFit(p.frame, size.Rows)
	c.areas = append(c.areas, area{source: p.source, y: c.y(), size: size, screenRows: shown})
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

// rowsThatFit picks the rows of a frame to show in less room. Blank rows go first,
// from the end and from wide gaps, and then the oldest.
func rowsThatFit(frame term.Frame, room int) []int {
	isBlank := func(y int) bool { return frame.Rows[y] == "" && y != frame.Cursor.Y }
	shown := make([]int, 0, len(frame.Rows))
	excess := len(frame.Rows) - room
	trailing := true
	for y := range slices.Backward(frame.Rows) {
		trailing = trailing && isBlank(y)
		isSpare := isBlank(y) && (trailing || y == 0 || isBlank(y-1))
		if excess > 0 && isSpare {
			excess--
		} else if len(shown) < room {
			shown = append(shown, y)
		}
	}
	slices.Reverse(shown)
	return shown
}
