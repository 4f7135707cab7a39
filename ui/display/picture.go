package display

import (
	"slices"

	uv "github.com/charmbracelet/ultraviolet"

	"tackup/term"
)

// Picture is all that the user's terminal should show, and how it should be set.
type Picture struct {
	Cols   int
	Rows   []string // text, SGR and links, each starting in the default style
	Cursor term.Cursor
	Title  string
	Pane   Pane

	// Modes are what the harness has asked of its input.
	Modes term.Modes
	// Status is nil unless the terminal is to be told one.
	Status *uv.ProgramStatus
	// JoinsGraphemes turns on the mode in which the terminal measures text as the pane does.
	JoinsGraphemes bool
}

// Pane is the part of a picture that follows a terminal. Its rows and title replace the picture's own.
type Pane struct {
	Source    *term.Terminal // nil if there is no such part
	Top, Rows int
	HasCursor bool
}

// RowsThatFit picks the rows of a frame to show in some room, and reuses a list for them. Where there is too
// little, blank rows go first, from the end and from wide gaps. Then the oldest go, unless the cursor shows there.
func RowsThatFit(frame term.Frame, room int, list []int) []int {
	shown := withoutSpareRows(frame, len(frame.Rows)-room, list[:0])
	first := max(len(shown)-room, 0)
	if cursor := slices.Index(shown[:first], frame.Cursor.Y); cursor >= 0 && frame.Cursor.Shown {
		first = max(cursor+1-room, 0)
	}
	return append(shown[:0], shown[first:min(first+room, len(shown))]...)
}

// withoutSpareRows lists a frame's rows, apart from up to excess blank ones.
func withoutSpareRows(frame term.Frame, excess int, list []int) []int {
	isBlank := func(y int) bool { return frame.Rows[y] == "" && y != frame.Cursor.Y }
	trailing := true
	for y := range slices.Backward(frame.Rows) {
		trailing = trailing && isBlank(y)
		isSpare := isBlank(y) && (trailing || y == 0 || isBlank(y-1))
		if excess > 0 && isSpare {
			excess--
		} else {
			list = append(list, y)
		}
	}
	slices.Reverse(list)
	return list
}

// composer puts a live pane's newest frame into the app's picture.
type composer struct {
	picture Picture

	// These are kept for their room.
	frame term.Frame
	shown []int
	rows  []string
}

// compose returns a picture whose rows hold until the next call.
func (c *composer) compose() Picture {
	picture := c.picture
	pane := picture.Pane
	if pane.Source == nil {
		return picture
	}
	pane.Source.ReadFrame(&c.frame)
	c.shown = RowsThatFit(c.frame, pane.Rows, c.shown)
	c.rows = append(c.rows[:0], picture.Rows...)
	picture.Rows = c.rows
	picture.Title = c.frame.Title
	if pane.HasCursor {
		picture.Cursor = term.Cursor{}
	}
	paneRows := c.rows[pane.Top : pane.Top+pane.Rows]
	clear(paneRows)
	for place, y := range c.shown {
		paneRows[place] = c.frame.Rows[y]
		if pane.HasCursor && y == c.frame.Cursor.Y {
			picture.Cursor = c.frame.Cursor
			picture.Cursor.Y = pane.Top + place
		}
	}
	return picture
}

// written counts the live pane's output so far.
func (c *composer) written() int64 {
	if c.picture.Pane.Source == nil {
		return 0
	}
	return c.picture.Pane.Source.Written()
}
