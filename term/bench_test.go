package term

import (
	"bytes"
	"fmt"
	"testing"
)

var wide = Size{Cols: 120, Rows: 36}

func workloads() map[string][]byte {
	var plain, styled, repaint bytes.Buffer
	for n := range historyLines {
		fmt.Fprintf(&plain, "2027-01-02T03:04:05Z INFO %07d request handler build cache src/main.go ok retry worker\r\n", n)
		fmt.Fprintf(&styled, "\x1b[1;38;5;%dmbuild \x1b[32m日本語 ✅ \x1b[0mline %d of the report, with code and 漢字\r\n", n%256, n)
		fmt.Fprintf(&repaint, "\x1b[%d;1H\x1b[2K\x1b[38;2;%d;120;200m│\x1b[0m frame %d \x1b[1mrequest handler build cache\x1b[0m", n%34+1, n%34, n)
	}
	return map[string][]byte{"plain": plain.Bytes(), "styled": styled.Bytes(), "repaint": repaint.Bytes()}
}

// BenchmarkWrite sets the fast paths beside the plain one.
func BenchmarkWrite(b *testing.B) {
	for name, output := range workloads() {
		b.Run(name+"/fast", func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for terminal := New(wide, Hooks{}); b.Loop(); terminal.Frame() {
				_, _ = terminal.Write(output)
			}
		})
		b.Run(name+"/plain", func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for b.Loop() {
				plainly(wide, string(output)).Frame()
			}
		})
	}
}

// BenchmarkSearch misses, so it reads all of a full scrollback.
func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"plain", "styled"} {
		terminal := written(wide, string(workloads()[name]))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				terminal.Transcript().Find("not there", Position{}, true)
			}
		})
	}
}
