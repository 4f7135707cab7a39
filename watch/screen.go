package watch

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Screen is the visible text of a terminal.
type Screen struct {
	Rows []Row
	Cols int // zero if unknown
}

// Row is one row of a Screen.
type Row struct {
	Text    string
	Solid   string // Text without its faint cells
	Wrapped bool   // the terminal broke the line here
}

// ScreenOf takes plain text as a screen.
func ScreenOf(text string) Screen {
	var screen Screen
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		screen.Rows = append(screen.Rows, Row{Text: line, Solid: line})
	}
	return screen
}

// lines joins the rows that the terminal wrapped.
func (s Screen) lines() []Row {
	var lines []Row
	for _, row := range s.Rows {
		if last := len(lines) - 1; last >= 0 && lines[last].Wrapped {
			lines[last] = Row{Text: lines[last].Text + row.Text, Solid: lines[last].Solid + row.Solid, Wrapped: row.Wrapped}
		} else {
			lines = append(lines, row)
		}
	}
	return lines
}

func textOf(rows []Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row.Text + "\n")
	}
	return text.String()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// findOnAnyRow matches messages whoever wrote them. The failure's text is the rows that the match touches.
func (s Screen) findOnAnyRow(messages []Message, evidence Evidence) *Failure {
	rows := slices.DeleteFunc(s.lines(), func(row Row) bool { return isBlank(row.Text) })
	haystack := fold(textOf(rows))
	d, found := search(haystack, messages)
	if !found {
		return nil
	}
	start, end, _ := haystack.find(d.pattern)
	first, last := strings.Count(string(haystack[:start]), "\n"), strings.Count(string(haystack[:end]), "\n")
	// A secret that the harness wrapped can be masked only if all of it is there.
	const margin = 4
	isFull := func(row Row) bool { return s.Cols > 0 && utf8.RuneCountInString(row.Text) >= s.Cols-margin }
	for first > 0 && isFull(rows[first-1]) {
		first--
	}
	for last < len(rows)-1 && isFull(rows[last]) {
		last++
	}
	return &Failure{Class: d.class, Evidence: evidence, Pattern: d.pattern, Text: strings.TrimSpace(textOf(rows[first : last+1]))}
}
