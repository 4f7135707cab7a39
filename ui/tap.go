package ui

import (
	"bytes"
	"os"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/term/input"
)

// inputMsg is the keys, pastes and mouse reports of one read, unparsed.
type inputMsg []input.Piece

// paletteMsg says that the outer terminal has told its colours.
type paletteMsg struct{}

// tap is the terminal as Bubble Tea reads it. Its key messages lose bytes and hold
// Esc back, so it gets only the terminal's replies, and the rest comes as inputMsg.
type tap struct {
	*os.File
	palette  *term.Palette
	send     func(tea.Msg)
	splitter input.Splitter
}

func (t *tap) Read(buffer []byte) (int, error) {
	// A read that ends a reply must leave room for the part of it that was held.
	room := len(buffer) / 2
	n, err := t.File.Read(buffer[:room])
	var pieces inputMsg
	replies := 0
	for _, piece := range t.splitter.Split(buffer[:n], n == room) {
		if piece.Kind != input.Reply {
			pieces = append(pieces, piece)
			continue
		}
		if replies += copy(buffer[replies:], piece.Bytes); t.palette.Learn(piece.Bytes) {
			t.send(paletteMsg{})
		}
	}
	if len(pieces) > 0 {
		t.send(pieces)
	}
	return replies, err
}

// cursorGate is the terminal as Bubble Tea writes it. Bubble Tea places only a cursor
// that it shows, but an input method needs a hidden one in its place too. So it is
// always given one, and the gate keeps that hidden.
type cursorGate struct {
	*os.File
	hidden atomic.Bool
}

func (g *cursorGate) Write(output []byte) (int, error) {
	if g.hidden.Load() {
		output = bytes.ReplaceAll(output, []byte(ansi.ShowCursor), []byte(ansi.HideCursor))
	}
	return g.File.Write(output)
}

// show returns the command, if any, that brings the cursor into line.
func (g *cursorGate) show(shown bool) tea.Cmd {
	if g.hidden.Swap(!shown) == !shown {
		return nil
	}
	return tea.Raw(ansi.ShowCursor) // the gate turns it into a hide if that is what is wanted by then
}
