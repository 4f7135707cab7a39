package paint

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Fit cuts text to a width, and marks the cut.
func Fit(text string, width int) string {
	return ansi.Truncate(text, max(width, 0), "…")
}

// Pad cuts or fills text to exactly a width.
func Pad(text string, width int) string {
	missing := width - ansi.StringWidth(text)
	if missing < 0 {
		text = Fit(text, width)
		missing = max(width-ansi.StringWidth(text), 0)
	}
	return text + strings.Repeat(" ", missing)
}

// Spread puts two texts at the ends of a row. The left one is cut first.
func Spread(left, right string, width int) string {
	rightWidth := ansi.StringWidth(right)
	if rightWidth == 0 {
		return Fit(left, width)
	}
	row := Pad(left, width-rightWidth-1) + " " + right
	if rightWidth >= width {
		return Fit(row, width)
	}
	return row
}

// Wrap breaks plain text into at most limit rows, and marks a cut.
func Wrap(text string, width, limit int) []string {
	if limit <= 0 {
		return nil
	}
	rows := strings.Split(ansi.Wrap(text, max(width, 1), ""), "\n")
	if len(rows) <= limit {
		return rows
	}
	rows[limit-1] = ansi.Truncate(rows[limit-1], width-1, "") + "…"
	return rows[:limit]
}

// Hang wraps text after a lead, and indents the further rows to match.
func Hang(lead, text string, width, limit int) []string {
	indent := ansi.StringWidth(lead)
	rows := Wrap(text, width-indent, limit)
	for i, row := range rows {
		rows[i] = lead + row
		lead = strings.Repeat(" ", indent)
	}
	return rows
}

var sgr = regexp.MustCompile(`\x1b\[[0-9;:]*m`) // ESC [0;1;31m

// Dim takes the colours and attributes out of a row, and leaves its links.
func Dim(row string) string {
	if row == "" {
		return ""
	}
	return ansi.NewStyle().Faint().Styled(sgr.ReplaceAllString(row, ""))
}

// ClampIndex returns the nearest index of a list, or zero if it is empty.
func ClampIndex(index, length int) int {
	return max(min(index, length-1), 0)
}
