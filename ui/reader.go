package ui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/pager"
)

// reader owns the one pager that may be open: on the pane, on a block's output, or on a sheet such as the help.
type reader struct {
	pager *pager.Pager // nil while everything follows its output
	sheet sheet        // the last one that was opened
}

// sheet is a text of tackup's own, as it was when the user asked for it.
type sheet struct {
	name  string
	scene scene
	draw  func(sc scene, width int) string
}

func (r *reader) isOpen() bool     { return r.pager != nil }
func (r *reader) hasKeys() bool    { return r.isOpen() && r.pager.HasKeys() }
func (r *reader) isTyping() bool   { return r.isOpen() && r.pager.Search().Typing }
func (r *reader) showsSheet() bool { return r.isOpen() && r.pager.IsSheet() }

func (r *reader) shows(source *term.Terminal) bool {
	return r.isOpen() && r.pager.Source() == source
}

// looksLive reports whether the pager holds still what the user would take for the live screen.
func (r *reader) looksLive() bool {
	return r.isOpen() && !r.pager.HasKeys() && r.pager.ShowsEnd()
}

// open starts on the rows that the area shows, unless the pager is open there already.
func (r *reader) open(shown area) *pager.Pager {
	if r.shows(shown.source) {
		return r.pager
	}
	r.pager = pager.New(shown.source, shown.size)
	if shown.isLive() {
		r.pager.PlaceScreenRow(shown.screenRows[0], 0)
	}
	return r.pager
}

func (r *reader) openSheet(opened sheet, size term.Size) {
	r.sheet = opened
	r.pager = pager.NewSheet(opened.draw(opened.scene, size.Cols), size)
}

func (r *reader) close() {
	r.pager = nil
}

func (r *reader) follow(before, now driver.State) {
	if !r.isOpen() {
		return
	}
	// A stop must not take the text from under the user.
	if r.shows(before.Terminal) && now.Terminal != nil && !isReplay(now) {
		r.pager.SetSource(now.Terminal)
	}
	r.pager.Refresh()
}

func (r *reader) browse(shown area) {
	r.open(shown).TakeKeys()
}

func (r *reader) search(shown area) tea.Cmd {
	wasOpen := r.isOpen()
	r.browse(shown)
	if wasOpen {
		return r.pager.SearchFromCursor()
	}
	return r.pager.SearchFromEnd()
}

// scroll follows the output again once the end is reached, unless the user is reading by key.
func (r *reader) scroll(shown area, rows int) {
	wasOpen := r.isOpen()
	if rows == 0 || rows > 0 && !wasOpen {
		return
	}
	p := r.open(shown)
	before := p.Top()
	pastEnd := p.Scroll(rows)
	hadNowhereToGo := !wasOpen && p.Top() == before // it would look live, and not be
	if pastEnd && !p.HasKeys() || hadNowhereToGo {
		r.close()
	}
}

// letHarnessScroll keeps a pager that has the keys, so that the Esc that is meant for it cannot reach the harness.
func (r *reader) letHarnessScroll() {
	if r.hasKeys() {
		r.pager.Follow()
	} else {
		r.close()
	}
}

func (r *reader) key(press tea.KeyPressMsg) (copied string, cmd tea.Cmd) {
	outcome := r.pager.Key(press)
	if outcome.Close {
		r.close()
	}
	return outcome.Copy, outcome.Cmd
}

func (r *reader) paste(piece input.Piece) tea.Cmd {
	if piece.Kind != input.PasteText {
		return nil
	}
	return r.pager.Paste(string(piece.Bytes))
}

// textWidth is what a gutter leaves. A wide character needs two columns.
func textWidth(c *canvas, gutter string) int {
	return max(c.width-ansi.StringWidth(gutter), 2)
}

// draw draws a terminal's text behind a gutter: where the user has scrolled to, or else its end.
func (r *reader) draw(c *canvas, source *term.Terminal, gutter string, rows int) {
	if rows <= 0 {
		return
	}
	size := term.Size{Cols: textWidth(c, gutter), Rows: rows}
	shown := area{source: source, x: ansi.StringWidth(gutter), y: c.y(), size: size}
	c.areas = append(c.areas, shown)
	window := r.pager
	if !r.shows(source) {
		window = pager.New(source, size)
	}
	texts, cursor := window.Draw(size)
	for _, text := range texts {
		c.add(gutter + text)
	}
	if cursor.Shown {
		c.cursor = term.Cursor{X: shown.x + cursor.X, Y: shown.y + cursor.Y, Shown: true}
	}
}
