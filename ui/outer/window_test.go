package outer

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"tackup/term"
	"tackup/term/proc"
)

// takeWindow returns a window on a pty, the pty's other end, and what the window delivers.
func takeWindow(t *testing.T) (*Window, *os.File, <-chan tea.Msg) {
	t.Helper()
	master, slave, err := proc.OpenPty(term.DefaultSize)
	must(t, err)
	window := NewWindow(Terminal{In: slave, Out: slave}, term.NewPalette())
	delivered := make(chan tea.Msg, 100)
	must(t, window.Take(Listener{
		Deliver: func(msg tea.Msg) { delivered <- msg },
		Fail:    func(err error) { t.Error(err) },
	}))
	t.Cleanup(func() {
		must(t, window.GiveBack(t.Context()))
		_ = master.Close()
		window.Output.Flush(context.Background())
		_ = window.Close() // a test may leave output unread
		_ = slave.Close()
	})
	return window, master, delivered
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeysAndRepliesComeInOrder(t *testing.T) {
	_, master, delivered := takeWindow(t)
	_, err := master.WriteString("a" + ansi.Blur + "\x1b[?2027;2$yb")
	must(t, err)
	for _, wanted := range []string{"outer.InputMsg", "tea.BlurMsg", "outer.GraphemeModeMsg", "outer.InputMsg"} {
		want(t, fmt.Sprintf("%T", <-delivered), wanted)
	}
}

func TestAReplyIsNoKeyWhereverItIsCut(t *testing.T) {
	const replies = "\x1bP>|tmux 3.3a\x1b\\\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?1;2c"
	const esc = "\x1b"
	for size := 1; size <= len(replies)+1; size++ {
		reader := keys{palette: term.NewPalette(), queries: new(queries), awaitInput: func() bool { return true }}
		reader.queries.note("")
		var typed []byte
		for read := range slices.Chunk([]byte(replies+esc), size) {
			reader.take(read, func(msg tea.Msg) {
				pieces, _ := msg.(InputMsg)
				for _, piece := range pieces {
					typed = append(typed, piece.Bytes...)
				}
			})
		}
		want(t, string(typed), esc)
	}
}

func TestEscArrivesThoughTheTerminalNeverReplies(t *testing.T) {
	window, master, delivered := takeWindow(t)
	window.Ask("")
	_, err := master.WriteString("\x1b")
	must(t, err)
	pieces, _ := (<-delivered).(InputMsg)
	want(t, string(pieces[0].Bytes), "\x1b")
}

func TestAStalledTerminalHoldsUpNoSenderAndLosesNothing(t *testing.T) {
	window, master, _ := takeWindow(t)
	var sent strings.Builder
	for n := range 100_000 {
		window.Output.Send(fmt.Sprint(n, " "))
		fmt.Fprint(&sent, n, " ")
	}
	want(t, fmt.Sprint(window.Output.IsBusy()), "true")
	received := make([]byte, sent.Len())
	_, err := io.ReadFull(master, received)
	must(t, err)
	want(t, string(received), sent.String())
}

func TestTheShellsDescriptorStaysBlocking(t *testing.T) {
	window, _, _ := takeWindow(t)
	flags, err := unix.FcntlInt(window.terminal.In.Fd(), unix.F_GETFL, 0)
	must(t, err)
	want(t, fmt.Sprint(flags&unix.O_NONBLOCK), "0")
}

func TestALateReplyIsNotLeftForTheShell(t *testing.T) {
	window, master, delivered := takeWindow(t)
	window.Ask(ansi.RequestProgramStatusSupport)
	givenBack := make(chan error)
	go func() { givenBack <- window.GiveBack(t.Context()) }()
	_, err := master.WriteString(ansi.RequestProgramStatusSupport + "\x1b[?62c")
	must(t, err)
	must(t, <-givenBack)
	want(t, fmt.Sprint(len(delivered)), "1")
}
