package outer

import (
	"os"

	tea "charm.land/bubbletea/v2"

	"tackup/term"
	"tackup/term/input"
)

// InputMsg is the keys, pastes and mouse reports of one read, unparsed.
type InputMsg []input.Piece

// PaletteMsg says that the terminal has told its colours.
type PaletteMsg struct{}

// Input is the terminal as Bubble Tea reads it. Bubble Tea's key messages lose bytes and
// hold Esc back, so it gets only the terminal's replies, and the rest comes as InputMsg.
type Input struct {
	*os.File // Bubble Tea needs the descriptor, for raw mode
	Palette  *term.Palette
	Send     func(tea.Msg)

	splitter input.Splitter
}

func (in *Input) Read(buffer []byte) (int, error) {
	// A read that ends a reply must leave room for the part of it that was held.
	room := len(buffer) / 2
	n, err := in.File.Read(buffer[:room])
	var typed InputMsg
	replyBytes := 0
	for _, piece := range in.splitter.Split(buffer[:n], n == room) {
		if piece.Kind != input.Reply {
			typed = append(typed, piece)
			continue
		}
		replyBytes += copy(buffer[replyBytes:], piece.Bytes)
		complete := in.Palette.Learn(piece.Bytes)
		if complete {
			in.Send(PaletteMsg{})
		}
	}
	if len(typed) > 0 {
		in.Send(typed)
	}
	return replyBytes, err
}
