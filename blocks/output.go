package blocks

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/redact"
)

const (
	// endOfOutput goes into a command's pipe after it has ended. The pipe's own end
	// would not do: a service that the command started may hold it open.
	endOfOutput = "\x00tackup: end of output\x00\n"
	maxLine     = 1 << 20
	readSize    = 64 << 10
	readAhead   = 4 // pieces
	// maxWord is how far back a line that is too long is searched for a place to cut it.
	maxWord = 16 << 10
)

// maskedLines is a piece of a command's output, ready to show.
type maskedLines struct {
	text  string
	ended bool // the command has ended, and this is the last that it wrote
}

// copyLines masks the next lines while it shows the last, since either can be the slower.
func (g *Group) copyLines(block Block, output io.Reader, caughtUp chan<- struct{}) {
	pieces := make(chan maskedLines, readAhead)
	go g.maskLines(output, pieces)
	for piece := range pieces {
		g.show(block, piece.text)
		if piece.ended && caughtUp != nil {
			close(caughtUp)
			caughtUp = nil
		}
	}
}

// maskLines goes by whole lines, since a secret cut in two could not be masked.
func (g *Group) maskLines(output io.Reader, pieces chan<- maskedLines) {
	defer close(pieces)
	log := g.hooks.Mask.Log()
	lines := bufio.NewScanner(output)
	lines.Buffer(make([]byte, readSize), maxLine)
	lines.Split(wholeLines)
	for lines.Scan() {
		before, after, ended := strings.Cut(lines.Text(), endOfOutput)
		pieces <- maskedLines{text: g.maskStyled(log, before) + g.maskStyled(log, after), ended: ended}
	}
}

func wholeLines(data []byte, atEOF bool) (advance int, lines []byte, err error) {
	end := 0
	switch {
	case bytes.IndexByte(data, '\n') >= 0 || bytes.IndexByte(data, '\r') >= 0:
		end = bytes.LastIndexAny(data, "\r\n") + 1
	case atEOF && len(data) > 0:
		end = len(data)
	case len(data) == maxLine:
		end = placeToCut(data)
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// placeToCut keeps endOfOutput whole and, if it can, a secret with its name.
func placeToCut(line []byte) int {
	limit := len(line) - len(endOfOutput)
	for _, separator := range []byte(", ") {
		last := bytes.LastIndexByte(line[limit-maxWord:limit], separator)
		if last >= 0 {
			return limit - maxWord + last + 1
		}
	}
	return limit
}

// print shows text that is whole in itself.
func (g *Group) print(block Block, text string) {
	g.show(block, g.maskStyled(g.hooks.Mask.Log(), text))
}

func (g *Group) show(block Block, masked string) {
	if masked == "" {
		return
	}
	g.hooks.Output(masked)
	block.Terminal.Print(masked)
}

// maskStyled gives up the colours of a line that holds a secret, since they may lie inside it.
func (g *Group) maskStyled(log *redact.Stream, text string) string {
	if !strings.Contains(text, "\x1b") {
		return log.Mask(text)
	}
	var masked strings.Builder
	masked.Grow(len(text))
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		plain := ansi.Strip(content)
		safe := log.Mask(plain)
		hidesSecret := strings.Contains(content, "\x1b]") && g.hooks.Mask.Mask(content) != content // in a link
		switch {
		case safe == plain && !hidesSecret:
			masked.WriteString(content)
		case plain == content:
			masked.WriteString(safe)
		default:
			masked.WriteString(safe + ansi.ResetStyle)
		}
		masked.WriteString(line[len(content):])
	}
	return masked.String()
}
