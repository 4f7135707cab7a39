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

	// These are the colours of the row's first word, which is often a glyph, and of the start of its second.
	GlyphColor, TextColor Color
}

// Color tells colours apart. Zero is the terminal's own.
type Color = uint32

// PaletteColor returns one of the terminal's 256 colours, as package term numbers it.
func PaletteColor(index uint8) Color { return 1<<24 | Color(index) }

// RGBColor returns the colour 0xrrggbb, as package term numbers it.
func RGBColor(rgb uint32) Color { return 2<<24 | rgb }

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
	lines := make([]Row, 0, len(s.Rows))
	for _, row := range s.Rows {
		if len(lines) == 0 || !lines[len(lines)-1].Wrapped {
			lines = append(lines, row)
			continue
		}
		last := &lines[len(lines)-1]
		last.Text += row.Text
		last.Solid += row.Solid
		last.Wrapped = row.Wrapped
	}
	return lines
}

func textOf(rows []Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// findOnAnyRow matches messages whoever wrote them. The failure's text is the rows that the match touches.
func (s Screen) findOnAnyRow(messages []Message, evidence Evidence) *Failure {
	rows := slices.DeleteFunc(s.lines(), Row.isBlank)
	haystack := fold(textOf(rows))
	best, found := search(haystack, isAny, messages)
	if !found {
		return nil
	}
	start, end, _ := haystack.find(best.pattern)
	first := strings.Count(string(haystack[:start]), "\n")
	last := strings.Count(string(haystack[:end]), "\n")
	// A secret that the harness wrapped can be masked only if all of it is there.
	const margin = 4
	isFull := func(row Row) bool { return s.Cols > 0 && utf8.RuneCountInString(row.Text) >= s.Cols-margin }
	for first > 0 && isFull(rows[first-1]) {
		first--
	}
	for last < len(rows)-1 && isFull(rows[last]) {
		last++
	}
	text := strings.TrimSpace(textOf(rows[first : last+1]))
	return &Failure{Class: best.class, Evidence: evidence, Pattern: best.pattern, Text: text}
}

func (r Row) isBlank() bool { return isBlank(r.Text) }
