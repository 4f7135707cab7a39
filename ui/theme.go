package ui

import (
	"fmt"
	"image/color"
	"regexp"
	"strings"
	"time"

	"charm.land/bubbles/v2/spinner"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// theme uses only the terminal's own palette, which suits light and dark alike.
// Colour is never the only sign of anything.
type theme struct {
	faint, strong, chosen   lipgloss.Style
	good, bad, warn, accent lipgloss.Style
}

func newTheme(noColor bool) theme {
	plain := lipgloss.NewStyle()
	tinted := func(tint color.Color) lipgloss.Style {
		if noColor {
			return plain
		}
		return plain.Foreground(tint)
	}
	return theme{
		faint: plain.Faint(true), strong: plain.Bold(true), chosen: plain.Reverse(true),
		good: tinted(lipgloss.Green), bad: tinted(lipgloss.Red), warn: tinted(lipgloss.Yellow), accent: tinted(lipgloss.Cyan),
	}
}

// tickEvery is how often spinners and clocks move.
const tickEvery = 100 * time.Millisecond

func spinnerFrame(elapsed time.Duration) string {
	frames := spinner.MiniDot.Frames
	return frames[int(elapsed/tickEvery)%len(frames)]
}

func briefly(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}

func fit(text string, width int) string { return ansi.Truncate(text, max(width, 0), "…") }

func padded(text string, width int) string {
	text = fit(text, width)
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

// spread puts two texts at the ends of a row. The left one gives way.
func spread(left, right string, width int) string {
	if right == "" {
		return fit(left, width)
	}
	return fit(padded(left, width-ansi.StringWidth(right)-1)+" "+right, width)
}

// wrapped breaks plain text into at most limit rows, and marks a cut.
func wrapped(text string, width, limit int) []string {
	rows := strings.Split(ansi.Wrap(text, max(width, 1), ""), "\n")
	if limit = max(limit, 0); len(rows) > limit {
		if rows = rows[:limit]; limit > 0 {
			rows[limit-1] = ansi.Truncate(rows[limit-1], width-1, "") + "…"
		}
	}
	return rows
}

var sgr = regexp.MustCompile(`\x1b\[[0-9;:]*m`) // ESC [0;1;31m

// dimmed takes the colours and attributes out of a row, and leaves its links.
func dimmed(row string) string {
	if row == "" {
		return ""
	}
	return ansi.NewStyle().Faint().Styled(sgr.ReplaceAllString(row, ""))
}
