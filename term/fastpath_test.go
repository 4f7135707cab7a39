package term

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// plainly takes neither fast path: no flood, and every token goes straight through to vt10x.
func plainly(size Size, output string) *Terminal {
	terminal := New(size, Hooks{})
	rest := []byte(output)
	for len(rest) > 0 {
		rest, _ = terminal.emulator.step(rest)
		terminal.emulator.grid.commit(0)
	}
	return terminal
}

func TestFloodGivesTheSameGridAsThePlainPath(t *testing.T) {
	spilled := false
	rapid.Check(t, func(t *rapid.T) {
		size := sizes.Draw(t, "size")
		output := outputs(40).Draw(t, "output")
		fast := New(size, Hooks{})
		inPieces(t, fast, output)
		spilled = spilled || fast.emulator.flood.spilled
		equal(t, everything(fast), everything(plainly(size, output)))
	})
	equal(t, spilled, true)
}

func TestAFloodWithTabsGivesTheSameGridAsThePlainPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := sizes.Draw(t, "size")
		lines := rapid.SliceOfN(rapid.StringMatching(`(\t|a|bcd| |é|\x1b\[[04]m){0,12}\r\n`), 40, 80).Draw(t, "lines")
		output := strings.Join(lines, "")
		fast := New(size, Hooks{})
		inPieces(t, fast, output)
		equal(t, everything(fast), everything(plainly(size, output)))
	})
}

func TestWriteBackGivesTheSameGridAsThePlainPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := sizes.Draw(t, "size")
		output := outputs(2).Draw(t, "output")
		frameAt := rapid.IntRange(0, len(output)).Draw(t, "frame")
		fast := New(size, Hooks{})
		inPieces(t, fast, output[:frameAt])
		fast.Frame()
		fast.Text()
		fast.emulator.grid.commit(0)
		inPieces(t, fast, output[frameAt:])
		equal(t, everything(fast), everything(plainly(size, output)))
	})
}

func TestTheStoreGrowsUnderWhatIsOnTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := Size{Cols: 300, Rows: 80}
		stored := New(size, Hooks{})
		held := New(size, Hooks{})
		for range 2 {
			row := rapid.IntRange(1, size.Rows).Draw(t, "row")
			column := rapid.IntRange(1, size.Cols).Draw(t, "column")
			output := fmt.Sprintf("\x1b[%d;%dH", row, column) + outputs(4).Draw(t, "output")
			stored.Print(output)
			stored.Frame()
			stored.emulator.grid.commit(0)
			held.Print(output)
		}
		equal(t, stored.Transcript().Tail(size.Rows), held.Transcript().Tail(size.Rows))
		equal(t, everything(stored), everything(held))
	})
}
