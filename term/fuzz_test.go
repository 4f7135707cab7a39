package term

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// ESC [0;1;31m, or ESC ]8;;http://a BEL
var allowedSequences = regexp.MustCompile("\x1b\\[[0-9;:]*m|\x1b\\]8;[^\x00-\x1f]*\a")

func mustBeClean(t *testing.T, rows []string) {
	t.Helper()
	for _, row := range rows {
		text := allowedSequences.ReplaceAllString(row, "")
		if !utf8.ValidString(row) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("raw output would reach the outer terminal: %q", row)
		}
	}
}

// mustOnlyAsk plays alerts to another terminal, where they must draw nothing and change no mode.
func mustOnlyAsk(t *testing.T, alerts []Alert) {
	t.Helper()
	for _, alert := range alerts {
		outer := written(small, alert.Sequence+alert.Undo+"x")
		equal(t, screenOf(outer), "x")
		equal(t, outer.Modes(), Modes{})
	}
}

// FuzzTerminal feeds any bytes, with a resize in the middle. The fast paths must agree with the plain one.
func FuzzTerminal(f *testing.F) {
	f.Add([]byte(strings.Join(texts, "")), uint8(20), uint8(3), uint8(7))
	f.Add([]byte(strings.Join(controls, "日x")), uint8(5), uint8(4), uint8(30))
	f.Add([]byte("\x1b[-5@\x1b[65535b\x1b]52;c;?\a\x1b[?6h\x1b[?2026h\x1b]10;?;?\a"), uint8(0), uint8(0), uint8(1))
	const requests = "\x1bPtmux;\x1b\x1b]9;a\a\x1b\\\x1bP\x1b]22;b\x1b\\\x1bP\a\x1b\\\x1b]99;;c\a"
	f.Add([]byte(requests), uint8(9), uint8(3), uint8(2))
	f.Fuzz(func(t *testing.T, output []byte, cols, rows, cut uint8) {
		output = output[:min(len(output), 2048)]
		size := Size{Cols: int(cols % 40), Rows: int(rows % 8)}
		half := len(output) / 2
		plain := plainly(size, string(output[:half]))
		fast := New(size, Hooks{})
		for piece := range slices.Chunk(output[:half], int(cut)+1) {
			_, _ = fast.Write(piece)
		}
		equal(t, everything(fast), everything(plain))

		fast.Resize(Size{Cols: int(cut % 50), Rows: int(cols % 9)})
		_, _ = fast.Write(output[half:])
		everything(fast)
		frame := fast.Frame()
		transcript := fast.Transcript()
		mustBeClean(t, frame.Rows)
		mustOnlyAsk(t, fast.TakeAlerts())
		mustBeClean(t, append(transcript.Lines(Line.Render), frame.Title))
		cursor := frame.Cursor
		size = fast.Size()
		if cursor.X < 0 || cursor.X >= size.Cols || cursor.Y < 0 || cursor.Y >= size.Rows {
			t.Fatalf("the cursor %v is outside %v", cursor, size)
		}
		transcript.Find(ansi.Strip(string(output[:min(len(output), 2)])), transcript.ScreenTop, cut%2 == 0)
	})
}
