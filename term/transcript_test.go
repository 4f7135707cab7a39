package term

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func linesOf(terminal *Terminal) string {
	return strings.Join(terminal.Transcript().Lines(Line.Text), "|")
}

func TestScrollbackKeepsTheNewestLines(t *testing.T) {
	terminal := New(small, Hooks{})
	const total = 3 * historyLines
	for n := range total {
		fmt.Fprintf(terminal, "line %d\r\n", n)
	}
	transcript := terminal.Transcript()
	equal(t, transcript.End()-transcript.First(), historyLines+small.Rows-1)
	equal(t, transcript.Line(transcript.First()).Text(), fmt.Sprint("line ", transcript.First()))
	equal(t, transcript.Line(transcript.End()-1).Text(), fmt.Sprint("line ", total-1))
}

func TestScrollbackHasAByteLimit(t *testing.T) {
	terminal := New(small, Hooks{})
	for range 3000 {
		_, _ = io.WriteString(terminal, strings.Repeat("x", 4000)+"\r\n")
	}
	held := terminal.emulator.history.bytes
	if held > historyBytes || held < historyBytes/2 {
		t.Errorf("the history holds %d bytes", held)
	}
}

func TestRowsThatLeaveARegionAtTheTopAreKept(t *testing.T) {
	equal(t, linesOf(written(small, "\x1b[5Hbox\x1b[1;2r1\r\n2\r\n3\r\n4")), "1|2|3|4|||box")
}

func TestATranscriptHoldsStill(t *testing.T) {
	terminal := written(Size{Cols: 4, Rows: 1}, "abcdef")
	before := terminal.Transcript()
	_, _ = io.WriteString(terminal, "ghijkl\r\nnext")
	equal(t, strings.Join(before.Lines(Line.Text), "|"), "abcdef")
	equal(t, linesOf(terminal), "abcdefghijkl|next")
}

func TestCopiedTextJoinsWrappedRows(t *testing.T) {
	transcript := written(Size{Cols: 5, Rows: 2}, "one 日本語 three\r\nnext").Transcript()
	equal(t, transcript.Text(Position{Line: 0, Cell: 4}, Position{Line: 1, Cell: 2}), "日本語 three\nne")
}

func TestResizeReflowsAndKeepsTheCursor(t *testing.T) {
	terminal := written(small, "0123456789abcdef\r\n> x")
	terminal.Resize(Size{Cols: 10, Rows: 2})
	equal(t, screenOf(terminal), "abcdef|> x")
	terminal.Resize(small)
	_, _ = io.WriteString(terminal, "y")
	equal(t, screenOf(terminal), "0123456789abcdef|> xy")
}

func TestResizeLosesNoText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`[a-z日本 ]{0,30}[a-z]`) // ab 日本 c
		lines := rapid.SliceOfN(line, 1, 12).Draw(t, "lines")
		terminal := written(sizes.Draw(t, "size"), strings.Join(lines, "\r\n"))
		storm := rapid.SliceOfN(sizes, 1, 6).Draw(t, "storm")
		for _, size := range storm {
			terminal.Resize(size)
		}
		_, _ = io.WriteString(terminal, "!")
		equal(t, linesOf(terminal), strings.Join(lines, "|")+"!")
	})
}

func TestFind(t *testing.T) {
	transcript := written(Size{Cols: 6, Rows: 2}, "an \x1b[1mER\x1b[mRor\r\nnothing\r\n日本 error error").Transcript()
	at := Position{Line: transcript.End()}
	for _, want := range []Position{{2, 9}, {2, 3}, {0, 3}, {2, 9}} {
		at, _ = transcript.Find("error", at, true)
		equal(t, at, want)
	}
	at, _ = transcript.Find("error", at, false)
	equal(t, at, Position{0, 3})
	_, found := transcript.Find("[1m", at, true)
	equal(t, found, false)
}
