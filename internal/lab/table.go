package lab

import (
	"fmt"
	"slices"
	"strings"
)

// Tally counts cells by status.
type Tally struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// Count tallies the cells of a finished matrix.
func Count(cells []Cell) (tally Tally) {
	for _, cell := range cells {
		switch cell.Status {
		case Passed:
			tally.Passed++
		case Skipped:
			tally.Skipped++
		case Failed, Running:
			tally.Failed++
		}
	}
	return tally
}

func (t Tally) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d skipped", t.Passed, t.Failed, t.Skipped)
}

// Table returns a header and a row for each scenario, and a note on each cell that did not pass.
func Table(cells [][]Cell) (rows [][]string, notes []string) {
	header := []string{"scenario", "expected"}
	for _, cell := range cells[0] {
		header = append(header, strings.TrimSpace(cell.Harness+" "+cell.Version))
	}
	rows = append(rows, header)
	for _, scenario := range cells {
		row := []string{scenario[0].Scenario, scenario[0].Expected}
		for _, cell := range scenario {
			text, note := cell.describe()
			row = append(row, text)
			if note != "" && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		rows = append(rows, row)
	}
	return rows, notes
}

func (c Cell) describe() (text, note string) {
	reason := strings.Join(strings.Fields(c.Reason), " ")
	switch {
	case c.Status == Passed:
		return fmt.Sprintf("✓ %.1f s", c.Seconds), ""
	case c.Status == Failed:
		return "✗ " + c.Got, fmt.Sprintf("%s on %s gave %s: %s", c.Scenario, c.Harness, c.Got, reason)
	case reason == notInstalled, reason == cancelled:
		return "skipped", fmt.Sprintf("Skipped on %s: %s.", c.Harness, reason)
	}
	return "skipped", fmt.Sprintf("%s is skipped on %s: %s.", c.Scenario, c.Harness, reason)
}

// Markdown returns the matrix as a table. What a harness wrote is escaped.
func Markdown(cells [][]Cell) string {
	var out strings.Builder
	rows, notes := Table(cells)
	for i, row := range rows {
		for _, text := range row {
			out.WriteString("| " + escapeMarkdown(text) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	tally := Count(slices.Concat(cells...))
	fmt.Fprintf(&out, "\n%s.\n\n", tally)
	for _, note := range notes {
		out.WriteString("- " + escapeMarkdown(note) + "\n")
	}
	return out.String()
}

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|&~!#@$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
