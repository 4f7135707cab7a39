package outer

import (
	"errors"
	"io"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/cancelreader"
	"golang.org/x/sys/unix"

	"tackup/term"
	"tackup/term/input"
)

// InputMsg is the keys, pastes and mouse reports of one read. Bubble Tea's own messages lose bytes and hold Esc back.
type InputMsg []input.Piece

// PaletteMsg says that the terminal has told its colours.
type PaletteMsg struct{}

// GraphemeModeMsg says that the terminal can measure text by grapheme, and is not doing so.
type GraphemeModeMsg struct{}

// readSize is less than a terminal hands over at once, so a full read shows that there is more.
const readSize = 2048

// keys reads the terminal, and turns what it sends into messages.
type keys struct {
	palette    *term.Palette
	queries    *queries
	awaitInput func() (hasCome bool)
	splitter   input.Splitter
}

// read returns nil once the source is cancelled or at its end.
func (k *keys) read(source io.Reader, deliver func(tea.Msg)) error {
	buffer := make([]byte, readSize)
	for {
		n, err := source.Read(buffer)
		k.take(buffer[:n], deliver)
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, cancelreader.ErrCanceled), errors.Is(err, os.ErrDeadlineExceeded):
			return nil
		case err != nil:
			return err
		}
	}
}

// take holds back an Esc at the end for as long as it may be the start of a sequence.
func (k *keys) take(read []byte, deliver func(tea.Msg)) {
	k.deliver(k.splitter.Split(read, true), deliver)
	if k.splitter.IsHolding() && !k.awaitRest(read) {
		k.deliver(k.splitter.Split(nil, false), deliver)
	}
}

// awaitRest waits only if a reply is due, since a slow line may have cut that after its first byte.
func (k *keys) awaitRest(read []byte) (isComing bool) {
	if len(read) == readSize {
		return true
	}
	return k.queries.expectsReply() && k.awaitInput()
}

// awaitInput reports whether a terminal has something to read, now or soon. It selects, since macOS cannot poll one.
func awaitInput(terminal *os.File) bool {
	const escapeWait = 100 * time.Millisecond
	descriptor := int(terminal.Fd())
	if descriptor >= unix.FD_SETSIZE {
		return false
	}
	var readable unix.FdSet
	readable.Set(descriptor)
	timeout := unix.NsecToTimeval(escapeWait.Nanoseconds())
	for {
		ready, err := unix.Select(descriptor+1, &readable, nil, nil, &timeout)
		if !errors.Is(err, unix.EINTR) {
			return ready > 0
		}
	}
}

func (k *keys) deliver(pieces []input.Piece, deliver func(tea.Msg)) {
	start := 0
	deliverUpTo := func(end int) {
		if start < end {
			deliver(InputMsg(pieces[start:end]))
		}
		start = end + 1
	}
	for i, piece := range pieces {
		if piece.Kind != input.Reply {
			continue
		}
		deliverUpTo(i)
		paletteIsComplete := k.palette.Learn(piece.Bytes)
		if msg := k.messageFor(piece.Bytes); msg != nil {
			deliver(msg)
		}
		if paletteIsComplete {
			deliver(PaletteMsg{})
		}
	}
	deliverUpTo(len(pieces))
}

// messageFor returns nil for a reply that the app has no use for.
func (k *keys) messageFor(reply []byte) tea.Msg {
	var decoder uv.EventDecoder
	_, event := decoder.Decode(reply)
	switch event := event.(type) {
	case uv.FocusEvent:
		return tea.FocusMsg{}
	case uv.BlurEvent:
		return tea.BlurMsg{}
	case uv.BackgroundColorEvent:
		return tea.BackgroundColorMsg(event)
	case uv.ProgramStatusSupportEvent:
		return tea.ProgramStatusSupportMsg{}
	case uv.DarkColorSchemeEvent, uv.LightColorSchemeEvent:
		return event
	case uv.ModeReportEvent:
		if event.Mode == ansi.ModeUnicodeCore && event.Value == ansi.ModeReset {
			return GraphemeModeMsg{}
		}
	case uv.PrimaryDeviceAttributesEvent:
		k.queries.noteEnd()
	}
	return nil
}
