package term

import (
	"bytes"
	"fmt"
	"testing"
)

func workloads() map[string][]byte {
	const (
		plainLine   = "2027-01-02T03:04:05Z INFO %07d request handler build cache src/main.go ok retry worker\r\n"
		styledLine  = "\x1b[1;38;5;%dmbuild \x1b[32m日本語 ✅ \x1b[0mline %d of the report, with code and 漢字\r\n"
		repaintLine = "\x1b[%d;1H\x1b[2K\x1b[38;2;%d;120;200m│\x1b[0m frame %d " +
			"\x1b[1mrequest handler build cache\x1b[0m"
	)
	var plain, styled, repaint bytes.Buffer
	for n := range historyLines {
		fmt.Fprintf(&plain, plainLine, n)
		fmt.Fprintf(&styled, styledLine, n%256, n)
		fmt.Fprintf(&repaint, repaintLine, n%34+1, n%34, n)
	}
	return map[string][]byte{"plain": plain.Bytes(), "styled": styled.Bytes(), "repaint": repaint.Bytes()}
}

// BenchmarkWrite sets the fast paths beside the plain one.
func BenchmarkWrite(b *testing.B) {
	for name, output := range workloads() {
		b.Run(name+"/fast", func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			terminal := New(DefaultSize, Hooks{})
			for b.Loop() {
				_, _ = terminal.Write(output)
				terminal.Frame()
			}
		})
		b.Run(name+"/plain", func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for b.Loop() {
				plainly(DefaultSize, string(output)).Frame()
			}
		})
	}
}

// BenchmarkSearch misses, so it reads all of a full scrollback.
func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"plain", "styled"} {
		terminal := written(DefaultSize, string(workloads()[name]))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				terminal.Transcript().Find("not there", Position{}, true)
			}
		})
	}
}
