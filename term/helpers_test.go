package term

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	goleak.VerifyTestMain(m)
}

var small = Size{Cols: 20, Rows: 5}

func written(size Size, output string) *Terminal {
	terminal := New(size, Hooks{})
	_, _ = io.WriteString(terminal, output)
	return terminal
}

// screenOf joins the rows with |, without the blank ones at the end.
func screenOf(terminal *Terminal) string {
	var rows []string
	for _, row := range terminal.Text() {
		rows = append(rows, strings.TrimRight(row.Text, " \u00a0"))
	}
	return strings.TrimRight(strings.Join(rows, "|"), "|")
}

// everything describes all that a reader can see of a terminal.
func everything(terminal *Terminal) string {
	terminal.endUpdate()
	return fmt.Sprintf("%#v\n%q\n%#v", terminal.Frame(), terminal.Transcript().Lines(Line.Render), terminal.Text())
}

func equal[T comparable](t rapid.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

var (
	texts = []string{
		"a", "word ", "0123456789012345678901", "日本語", "✅", "e\u0301", "👩‍💻", "⚠️", "🇩🇪",
		"\xe2\x94", "\xff", "\x7f", "\u0085",
		"\x1b[1m", "\x1b[31m", "\x1b[38;2;1;2;3m", "\x1b[4:3m", "\x1b[m",
		"\r\n", "\r\n", "\r\n", "\r\n", "\r\n",
	}
	controls = []string{
		"\n", "\r", "\t", "\b", "\x1b[44m", "\x1b[49m", "\x1b7", "\x1b8", "\x1bM",
		"\x1b[K", "\x1b[1J", "\x1b[2J", "\x1b[3J", "\x1b[H", "\x1b[9;9H", "\x1b[2A",
		"\x1b[3@", "\x1b[2P", "\x1b[L", "\x1b[M", "\x1b[2S", "\x1b[T", "\x1b[2;4r", "\x1b[r",
		"\x1b[4h", "\x1b[4l", "\x1b[?7l", "\x1b[?7h", "\x1b[?1049h", "\x1b[?1049l",
		"\x1b(0", "\x1b(B", "\x1b[3b", "\x1b]8;;http://a\a", "\x1b]8;;\a", "\x1b[20h",
	}
)

// outputs generates output in which about one piece in every is not plain text.
func outputs(every int) *rapid.Generator[string] {
	piece := rapid.Custom(func(t *rapid.T) string {
		kind := rapid.Uint32().Draw(t, "kind")
		if kind%uint32(every) == uint32(every-1) {
			return rapid.SampledFrom(controls).Draw(t, "control")
		}
		return rapid.SampledFrom(texts).Draw(t, "text")
	})
	return rapid.Map(rapid.SliceOfN(piece, 60, 200), func(pieces []string) string { return strings.Join(pieces, "") })
}

var sizes = rapid.Custom(func(t *rapid.T) Size {
	return Size{Cols: rapid.IntRange(2, 24).Draw(t, "cols"), Rows: rapid.IntRange(1, 6).Draw(t, "rows")}
})

// inPieces writes output cut at random bytes.
func inPieces(t *rapid.T, terminal *Terminal, output string) {
	for len(output) > 0 {
		n := min(rapid.IntRange(1, 120).Draw(t, "cut"), len(output))
		_, _ = io.WriteString(terminal, output[:n])
		output = output[n:]
	}
}
