package blocks

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	// endOfOutput goes into a command's pipe after it has ended. The pipe's own end
	// would not do: a service that the command started may hold it open.
	endOfOutput = "\x00tackup: end of output\x00\n"
	maxLine     = 1 << 20
	readSize    = 64 << 10
)

// copyLines goes by whole lines, since a secret cut in two could not be masked.
func (g *Group) copyLines(block Block, output io.Reader, caughtUp chan<- struct{}) {
	lines := bufio.NewScanner(output)
	lines.Buffer(make([]byte, readSize), maxLine)
	lines.Split(wholeLines)
	for lines.Scan() {
		before, after, ended := strings.Cut(lines.Text(), endOfOutput)
		if g.print(block, before+after); ended && caughtUp != nil {
			close(caughtUp)
			caughtUp = nil
		}
	}
}

func wholeLines(data []byte, atEOF bool) (advance int, lines []byte, err error) {
	end := bytes.LastIndexAny(data, "\r\n") + 1
	switch {
	case end > 0:
	case atEOF && len(data) > 0:
		end = len(data)
	case len(data) == maxLine:
		end = maxLine - len(endOfOutput) // which must not be cut
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// print gives up the colours of text that holds a secret, since they may lie inside it.
func (g *Group) print(block Block, text string) {
	plain := ansi.Strip(text)
	if masked := g.hooks.Mask.Mask(plain); masked != plain {
		text = masked
	}
	g.hooks.Output(text)
	block.Terminal.Print(text)
}
