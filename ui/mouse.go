package ui

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/term"
	"tackup/term/input"
	"tackup/ui/pager"
	"tackup/ui/paint"
)

const (
	wheelRows      = 3
	multiClickTime = 400 * time.Millisecond
	selectionShows = 1500 * time.Millisecond
)

// selectionShownMsg names the press whose selection has been shown for long enough.
type selectionShownMsg struct{ pressedAt time.Time }

// mouse is the gesture under way.
type mouse struct {
	holder    *term.Terminal // in whose area the button went down, until it comes up
	selecting bool           // and that was the left button, for tackup and not for the harness
	pressed   uv.Mouse
	pressedAt time.Time
	clicks    int
}

// track returns the area that an event belongs to. A drag stays with the area where it began.
func (m *mouse) track(event uv.MouseEvent, drawn canvas) (under area, found bool) {
	if _, isPress := event.(uv.MouseClickEvent); isPress {
		under, found = drawn.areaAt(event.Mouse().Y)
		m.holder = under.source
		m.selecting = false
		return under, found
	}
	under, found = drawn.areaOf(m.holder)
	if _, isRelease := event.(uv.MouseReleaseEvent); isRelease {
		m.holder = nil
	}
	if found {
		return under, true
	}
	return drawn.areaAt(event.Mouse().Y)
}

// read scrolls and selects. It returns the text to copy when a selection is finished.
func (m *mouse) read(event uv.MouseEvent, under area, r *reader) (copied string, cmd tea.Cmd) {
	at := event.Mouse()
	switch event.(type) {
	case uv.MouseWheelEvent:
		r.scroll(under, wheelDirection(at)*wheelRows)
	case uv.MouseClickEvent:
		if at.Button == uv.MouseLeft {
			m.press(at, under, r)
		}
	case uv.MouseMotionEvent:
		if m.selecting && m.holder != nil {
			m.drag(at, under, r)
		}
	case uv.MouseReleaseEvent:
		if m.selecting {
			return m.release(r)
		}
	}
	return "", nil
}

func wheelDirection(at uv.Mouse) int {
	switch at.Button {
	case uv.MouseWheelUp:
		return -1
	case uv.MouseWheelDown:
		return 1
	}
	return 0
}

func (m *mouse) press(at uv.Mouse, under area, r *reader) {
	isRepeat := m.pressed.X == at.X && m.pressed.Y == at.Y && time.Since(m.pressedAt) < multiClickTime
	if isRepeat {
		m.clicks = m.clicks%3 + 1
	} else {
		m.clicks = 1
	}
	m.selecting = true
	m.pressed = at
	m.pressedAt = time.Now()
	switch {
	case m.clicks == 2:
		m.startSelection(under, r).SelectWord()
	case m.clicks == 3:
		m.startSelection(under, r).SelectLine()
	case r.isOpen():
		r.pager.CancelSelection()
	}
}

// startSelection anchors where the button went down, and keeps that row under the pointer.
func (m *mouse) startSelection(under area, r *reader) *pager.Pager {
	p := r.open(under)
	y := m.pressed.Y - under.y
	if under.isLive() {
		screenRow := under.screenRow(m.pressed.Y)
		rowsWereLeftOut := screenRow-under.screenRows[0] > y
		if rowsWereLeftOut {
			p.PlaceScreenRow(screenRow, y)
		}
	}
	p.StartSelection(m.pressed.X-under.x, y)
	return p
}

// drag scrolls when the pointer leaves the area, or reaches its top where there is nothing above.
func (m *mouse) drag(at uv.Mouse, under area, r *reader) {
	if !r.shows(under.source) || !r.pager.IsSelecting() {
		m.startSelection(under, r)
	}
	y := at.Y - under.y
	reachedTop := at.Y == 0 && m.pressed.Y > 0
	if y < 0 || reachedTop {
		r.pager.Scroll(-1)
	} else if y >= under.size.Rows {
		r.pager.Scroll(1)
	}
	r.pager.ExtendSelection(at.X-under.x, paint.ClampIndex(y, under.size.Rows))
}

// release lets a window that only the selection holds still follow the output
// again after a moment, or the agent would seem to have hung.
func (m *mouse) release(r *reader) (copied string, cmd tea.Cmd) {
	m.selecting = false
	if !r.isOpen() {
		return "", nil
	}
	if r.looksLive() {
		shown := selectionShownMsg{pressedAt: m.pressedAt}
		cmd = tea.Tick(selectionShows, func(time.Time) tea.Msg { return shown })
	}
	return r.pager.SelectedText(), cmd
}

// reportMouse returns an event in the form that the harness asked for, if it is the harness's.
func reportMouse(event uv.MouseEvent, under area, modes term.Modes) (report string, isTaken bool) {
	if !under.isLive() {
		return "", false
	}
	at := event.Mouse()
	if modes.Mouse == term.MouseOff || at.Mod.Contains(uv.ModShift) {
		return wheelAsArrows(at, modes)
	}
	_, isMotion := event.(uv.MouseMotionEvent)
	_, isRelease := event.(uv.MouseReleaseEvent)
	encoded := input.EncodeMouse(modes, input.MouseEvent{
		X:       at.X,
		Y:       under.screenRow(at.Y),
		Button:  at.Button,
		Motion:  isMotion,
		Release: isRelease,
		Alt:     at.Mod.Contains(uv.ModAlt),
		Ctrl:    at.Mod.Contains(uv.ModCtrl),
	})
	return string(encoded), true
}

func wheelAsArrows(at uv.Mouse, modes term.Modes) (keys string, isTaken bool) {
	direction := wheelDirection(at)
	if direction == 0 || !modes.WheelAsArrows {
		return "", false
	}
	arrow := "\x1b[B"
	if direction < 0 {
		arrow = "\x1b[A"
	}
	encoded := input.Encode(modes, input.Piece{Kind: input.Key, Bytes: []byte(arrow)})
	return strings.Repeat(string(encoded), wheelRows), true
}
