package term

import (
	"testing"

	"pgregory.net/rapid"
)

// plainly takes neither fast path: no flood, and every token goes straight through to vt10x.
func plainly(size Size, output string) *Terminal {
	terminal := New(size, Hooks{})
	for rest := []byte(output); len(rest) > 0; terminal.emu.commit() {
		rest, _ = terminal.emu.step(rest)
	}
	return terminal
}

func TestFloodGivesTheSameGridAsThePlainPath(t *testing.T) {
	spilled := false
	rapid.Check(t, func(t *rapid.T) {
		size, output := sizes.Draw(t, "size"), outputs(40).Draw(t, "output")
		fast := New(size, Hooks{})
		inPieces(t, fast, output)
		spilled = spilled || fast.emu.flood.spilled
		equal(t, everything(fast), everything(plainly(size, output)))
	})
	equal(t, spilled, true)
}

func TestWriteBackGivesTheSameGridAsThePlainPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, output := sizes.Draw(t, "size"), outputs(2).Draw(t, "output")
		fast, frameAt := New(size, Hooks{}), rapid.IntRange(0, len(output)).Draw(t, "frame")
		inPieces(t, fast, output[:frameAt])
		fast.Frame()
		inPieces(t, fast, output[frameAt:])
		equal(t, everything(fast), everything(plainly(size, output)))
	})
}
