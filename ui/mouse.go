package ui

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/term"
	"tackup/term/input"
)

const (
	wheelRows        = 3
	multiClickTime   = 400 * time.Millisecond
	selectionLingers = 1500 * time.Millisecond
	wordBreaks       = " \u00a0\"'`()[]{}<>,;│"
)

// mouse is the gesture under way.
type mouse struct {
	pressed   uv.Mouse
	pressedAt time.Time
	clicks    int
	holder    *term.Terminal // whose area the button went down in, until it comes up
}

func (m *model) mouseEvent(event uv.MouseEvent) tea.Cmd {
	if _, isPress := event.(uv.MouseClickEvent); isPress {
		return m.withdrawingQuestion(func() tea.Cmd { return m.routeMouse(event) })
	}
	return m.routeMouse(event)
}

func (m *model) routeMouse(event uv.MouseEvent) tea.Cmd {
	at := event.Mouse()
	_, isPress := event.(uv.MouseClickEvent)
	if isPress {
		m.flash, m.mouse.holder = "", nil
	}
	under, inArea := m.canvas.areaOf(m.mouse.holder)
	if i := slices.IndexFunc(m.canvas.areas, func(a area) bool { return a.contains(at.Y) }); !inArea && i >= 0 {
		under, inArea = m.canvas.areas[i], true
	}
	if _, isRelease := event.(uv.MouseReleaseEvent); isRelease {
		defer func() { m.mouse.holder = nil }()
	}
	_, isWheel := event.(uv.MouseWheelEvent)
	if isWheel && inArea && m.scrollsItself(under.source) && under.screenRows == nil {
		m.letHarnessScroll()
		under.screenRows = rowsThatFit(m.frame, under.rows)
	}
	switch {
	case !inArea && isPress && at.Button == uv.MouseLeft:
		return m.click(at)
	case !inArea:
		return nil
	case under.screenRows != nil && m.modes.Mouse != term.MouseOff && at.Mod&uv.ModShift == 0:
		m.forwardMouse(event, under)
		return nil
	}
	return m.readWithMouse(event, under)
}

func (m *model) click(at uv.Mouse) tea.Cmd {
	for _, b := range m.canvas.buttons {
		if b.y == at.Y && b.from <= at.X && at.X < b.to {
			m.prefixed = false
			return b.press(m)
		}
	}
	return nil
}

// screenRow turns a row of the window into one of the harness's screen.
func (a area) screenRow(y int) int { return a.screenRows[clampIndex(y-a.y, len(a.screenRows))] }

func (m *model) forwardMouse(event uv.MouseEvent, under area) {
	at := event.Mouse()
	translated := input.MouseEvent{
		X: at.X, Y: under.screenRow(at.Y), Button: at.Button,
		Shift: at.Mod&uv.ModShift != 0, Alt: at.Mod&uv.ModAlt != 0, Ctrl: at.Mod&uv.ModCtrl != 0,
	}
	switch event.(type) {
	case uv.MouseClickEvent:
		m.mouse.holder = under.source
	case uv.MouseMotionEvent:
		translated.Motion = true
	case uv.MouseReleaseEvent:
		translated.Release = true
	}
	m.report(true, string(input.EncodeMouse(m.modes, translated)))
}

func (m *model) readWithMouse(event uv.MouseEvent, under area) tea.Cmd {
	switch at := event.Mouse(); event.(type) {
	case uv.MouseWheelEvent:
		m.wheel(at.Button, under)
	case uv.MouseClickEvent:
		if at.Button == uv.MouseLeft {
			m.press(at, under)
		}
	case uv.MouseMotionEvent:
		if m.mouse.holder != nil {
			m.drag(at, under)
		}
	case uv.MouseReleaseEvent:
		if m.mouse.holder != nil && m.pager != nil {
			return m.release()
		}
	}
	return nil
}

func (m *model) wheel(button uv.MouseButton, under area) {
	rows, arrow := wheelRows, "\x1b[B"
	if button == uv.MouseWheelUp {
		rows, arrow = -wheelRows, "\x1b[A"
	} else if button != uv.MouseWheelDown {
		return
	}
	if under.screenRows != nil && m.modes.WheelAsArrows {
		m.report(true, strings.Repeat(string(input.Encode(m.modes, input.Piece{Bytes: []byte(arrow)})), wheelRows))
		return
	}
	m.scrollBy(under.source, rows)
}

func (m *model) press(at uv.Mouse, under area) {
	clicks := 1
	if last := m.mouse; last.pressed.X == at.X && last.pressed.Y == at.Y && time.Since(last.pressedAt) < multiClickTime {
		clicks = last.clicks%3 + 1
	}
	m.mouse = mouse{pressed: at, pressedAt: time.Now(), clicks: clicks, holder: under.source}
	if m.pager != nil {
		m.pager.selecting = false
	}
	if clicks > 1 {
		m.beginSelection(under).widen(clicks == 3)
	}
}

// beginSelection anchors where the button went down, and keeps that row under the pointer.
func (m *model) beginSelection(under area) *pager {
	p, at := m.read(under.source), m.mouse.pressed
	row := p.step(p.top, at.Y-under.y)
	if under.screenRows != nil {
		row = p.step(p.text.ScreenTop, under.screenRow(at.Y))
		if under.screenRow(at.Y)-under.screenRows[0] > at.Y-under.y { // blank rows above it were left out
			p.top = p.step(row, under.y-at.Y)
		}
	}
	p.anchor = p.at(row, at.X-under.x)
	p.cursor, p.selecting = p.anchor, true
	return p
}

// widen takes in the word or the line under the cursor.
func (p *pager) widen(wholeLine bool) {
	line := p.line(p.cursor.Line)
	belongs := func(i int) bool {
		return 0 <= i && i < len(line) && (wholeLine || !strings.Contains(wordBreaks, line[i].Text))
	}
	for belongs(p.anchor.Cell - 1) {
		p.anchor.Cell--
	}
	for belongs(p.cursor.Cell + 1) {
		p.cursor.Cell++
	}
}

// drag scrolls when the pointer leaves the area, or reaches its top where there is nothing above.
func (m *model) drag(at uv.Mouse, under area) {
	if m.pager == nil || m.pager.source != under.source || !m.pager.selecting {
		m.beginSelection(under)
	}
	p, y := m.pager, at.Y-under.y
	if y < 0 || at.Y == 0 && m.mouse.pressed.Y > 0 {
		p.scroll(-1)
	} else if y >= under.rows {
		p.scroll(1)
	}
	p.cursor = p.at(p.step(p.top, clampIndex(y, under.rows)), at.X-under.x)
}

// release copies. A window that only the selection had frozen follows the output
// again after a moment, or the agent would seem to have hung.
func (m *model) release() tea.Cmd {
	p := m.pager
	copied := m.copyText(p.selectedText())
	if p.hasKeys || p.top.Before(p.lastTop()) {
		return copied
	}
	pressedAt := m.mouse.pressedAt
	return tea.Batch(copied, tea.Tick(selectionLingers, func(time.Time) tea.Msg { return thawMsg(pressedAt) }))
}

// thawMsg names the press whose selection has been shown for long enough.
type thawMsg time.Time

func (m *model) thaw(msg thawMsg) {
	if p := m.pager; p != nil && m.mouse.pressedAt.Equal(time.Time(msg)) && !p.hasKeys && !p.top.Before(p.lastTop()) {
		m.pager, m.flash = nil, ""
	}
}
