package ui

import (
	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

// scene is what a part may know, besides its own state, when it draws.
type scene struct {
	state    driver.State
	theme    paint.Theme
	prefix   string // the key's name
	commands []command
}

func (s *screen) scene() scene {
	return scene{
		state:    s.state,
		theme:    s.theme,
		prefix:   prefixName(s.options.Prefix),
		commands: s.commands(),
	}
}

// harnessSize leaves room for the rows that always show. A banner or an open group takes
// its rows from the view of the pane, not from the harness, which never has to redraw for it.
func (s *screen) harnessSize() term.Size {
	rows := s.size.Rows - 1 - s.options.Tour.rows(s.size)
	if s.state.Grouped {
		rows--
	}
	return term.Size{Cols: s.size.Cols, Rows: max(rows, 1)}
}

// layOut draws the screen, and then fits the pager to the room that it was given.
func (s *screen) layOut(prefixed bool) canvas {
	s.canvas = s.draw(prefixed)
	if !s.reader.isOpen() {
		return s.canvas
	}
	if shown, found := s.canvas.areaOf(s.reader.pager.Source()); found {
		s.reader.pager.Resize(shown.size)
	} else {
		s.reader.close()
		s.canvas = s.draw(prefixed)
	}
	return s.canvas
}

// draw goes from the top, and gives the pane what is left. It changes nothing.
func (s *screen) draw(prefixed bool) canvas {
	sc := s.scene()
	c := newCanvas(s.size)
	s.options.Tour.draw(&c, sc)
	if s.reader.showsSheet() {
		s.reader.draw(&c, s.reader.pager.Source(), "", c.room())
	} else {
		s.banner.draw(&c, sc)
		s.group.draw(&c, sc, &s.reader)
		s.drawPane(&c)
	}
	c.skipToLastRow()
	s.drawLastRow(&c, sc, prefixed)
	c.tintFrom(c.y()-1, s.theme.Panel)
	return c
}

func (s *screen) drawPane(c *canvas) {
	switch {
	case s.pane.source == nil:
	case s.reader.shows(s.pane.source):
		s.reader.draw(c, s.pane.source, "", c.room())
	default:
		s.pane.draw(c, s.state, isLive(s.state) && s.harnessHasFocus())
	}
}

func (s *screen) drawLastRow(c *canvas, sc scene, prefixed bool) {
	screenOnly := s.reader.isOpen() && s.pane.isFullScreen(s.reader.pager.Source())
	switch {
	case s.question.isOpen() && !prefixed:
		s.question.draw(c, sc)
	case s.keyField.isOpen():
		s.keyField.draw(c, sc)
	case s.reader.isTyping():
		drawSearchField(c, sc, s.reader.pager, screenOnly)
	case prefixed:
		drawPrefixRow(c, sc)
	case s.reader.showsSheet():
		s.status.drawForSheet(c, sc, s.reader.sheet.name, s.reader.pager)
	case s.reader.isOpen():
		s.status.drawForPager(c, sc, s.reader.pager, screenOnly)
	default:
		s.status.draw(c, sc)
	}
}
