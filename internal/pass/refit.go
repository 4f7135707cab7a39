package pass

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// fillers are what harnesses stretch to the width of their window.
const fillers = " ─━═╌▄▀"

// refit makes rows that were drawn for a wide window fit a narrow one, and loses no word.
// The rows go through a terminal, which lets only text and styles out.
func refit(rows []string, width int) []string {
	transcript := terminalWith(strings.Join(rows, "\n"), term.DefaultSize).Transcript()
	lines := transcript.Lines(func(line term.Line) string { return squeeze(line, width).Render() })
	if len(lines) == 0 {
		return nil
	}
	return strings.Split(ansi.Wrap(strings.Join(lines, "\n"), width, ""), "\n")
}

// squeeze shortens a line's rules and gaps, longest first, until it fits or has none to spare.
func squeeze(line term.Line, width int) term.Line {
	const shortest = 2
	for line.Width() > width {
		start, length := longestFiller(line)
		if length <= shortest {
			break
		}
		spare := min(line.Width()-width, length-shortest)
		line = slices.Delete(line, start, start+spare)
	}
	return line
}

func longestFiller(line term.Line) (start, length int) {
	runStart := 0
	for i, cell := range line {
		if cell.Text != line[runStart].Text {
			runStart = i
		}
		runLength := i + 1 - runStart
		if runLength > length && strings.Contains(fillers, cell.Text) {
			start = runStart
			length = runLength
		}
	}
	return start, length
}
