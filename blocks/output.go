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
	// endOfOutput goes into a command's pipe after it has ended. Waiting for EOF
	// would not work: a service that the command started may hold the pipe open.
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

// copyLines masks and shows lines concurrently, since either step can be the slower one.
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

// maskLines masks whole lines, since a secret cut in two could not be masked.
func (g *Group) maskLines(output io.Reader, pieces chan<- maskedLines) {
	defer close(pieces)
	log := g.hooks.Mask.Log()
	lines := bufio.NewScanner(output)
	lines.Buffer(make([]byte, readSize), maxLine)
	lines.Split(wholeLines)
	for lines.Scan() {
		before, after, ended := strings.Cut(lines.Text(), endOfOutput)
		text := g.maskStyled(log, before) + g.maskStyled(log, after)
		pieces <- maskedLines{text: text, ended: ended}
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

// placeToCut says where to split a line that is too long. It never splits endOfOutput,
// and tries to keep a secret together with its name.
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

// print masks and shows a complete text, which is not part of a stream.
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

// maskStyled drops the colours of a line that holds a secret, since their codes may be inside the secret.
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
		secretInLink := strings.Contains(content, "\x1b]") && g.hooks.Mask.Mask(content) != content
		switch {
		case safe == plain && !secretInLink:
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
