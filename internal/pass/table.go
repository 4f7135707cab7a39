package pass

import (
	"fmt"
	"slices"
	"strings"

	"tackup/internal/plain"
)

// Table returns a header, and a row for each scenario.
func (p Pass) Table() [][]string {
	header := []string{"scenario", "expected"}
	for _, column := range p.Columns {
		header = append(header, column.Title())
	}
	rows := [][]string{header}
	for i, scenario := range p.Scenarios {
		row := []string{scenario.Name, scenario.Expected}
		for _, cell := range p.Row(i) {
			row = append(row, cell.Brief())
		}
		rows = append(rows, row)
	}
	return rows
}

// Brief is a cell in a table.
func (c Cell) Brief() string {
	switch {
	case c.IsMarked() && c.Outcome() == Passed:
		return "✓ marked"
	case c.IsMarked():
		return "✗ marked"
	case c.Status == Passed:
		return fmt.Sprintf("✓ %.1f s", c.Seconds)
	case c.Status == Failed:
		return "✗ " + c.Got
	}
	return string(c.Status)
}

// Notes has a sentence on each cell that did not pass, on each mark, and on each change.
func (p Pass) Notes() []string {
	var notes []string
	for _, cell := range p.Cells {
		if note := cell.note(); note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, cell := range p.Cells {
		if cell.Mark != nil {
			notes = append(notes, cell.Name()+": "+cell.DescribeMark())
		}
	}
	return append(notes, p.changeNotes()...)
}

// Name tells a cell from the others.
func (c Cell) Name() string { return c.Scenario + " on " + c.Column }

func (c Cell) note() string {
	reason := plain.OneLine(c.Reason)
	switch {
	case c.Status == Failed:
		return fmt.Sprintf("%s gave %s: %s", c.Name(), c.Got, reason)
	case c.Status != Skipped:
		return ""
	case reason == NotInstalled, reason == Cancelled:
		return fmt.Sprintf("Skipped on %s: %s.", c.Column, reason)
	}
	return fmt.Sprintf("%s is skipped on %s: %s.", c.Scenario, c.Column, reason)
}

func (p Pass) changeNotes() []string {
	var notes []string
	for _, cell := range p.Cells {
		for _, change := range cell.Changes {
			notes = append(notes, cell.Name()+": "+change.String())
		}
	}
	if len(notes) == 0 && p.Against != "" {
		return []string{"Nothing has changed since " + p.Against + "."}
	}
	return notes
}

// Markdown returns the table and the notes. What a harness or a user wrote is escaped.
func (p Pass) Markdown() string {
	var out strings.Builder
	for i, row := range p.Table() {
		for _, text := range row {
			out.WriteString("| " + escapeMarkdown(text) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	fmt.Fprintf(&out, "\n%s.\n\n", p.Tally())
	for _, note := range p.Notes() {
		out.WriteString("- " + escapeMarkdown(note) + "\n")
	}
	return out.String()
}

// bareLinks are what GitHub would make a link of, with no markup at all.
var bareLinks = strings.NewReplacer("://", `\://`, "www.", `www\.`)

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|&~!#@$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return bareLinks.Replace(escaped.String())
}
