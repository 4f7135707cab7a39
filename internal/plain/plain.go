// Package plain makes a harness's or a user's text fit to show: free of controls, on one line, and short.
package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// MaxExcerpt is the length of an excerpt, in characters.
const MaxExcerpt = 240

// Text removes what a terminal would act on or reorder, so that text stays text.
func Text(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.Contains(text, "\x1b") {
		text = ansi.Strip(text)
	}
	return strings.Map(func(r rune) rune {
		isCommon := ' ' <= r && r <= '~' || r == '\n' || r == '\t'
		if !isCommon && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

// OneLine joins rows with single spaces. Harnesses wrap an address after a slash, where no space belongs.
func OneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "/\n", "/")), " ")
}

// Cut shortens text to at most limit characters, and marks the cut.
func Cut(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit-1]) + "…"
}

// Excerpt puts text on one line of at most MaxExcerpt characters, and keeps the given words in view.
// Mask the text first: half a secret cannot be recognised.
func Excerpt(text, words string) string {
	const lead = 60
	line := OneLine(text)
	runes := []rune(line)
	before, _, found := strings.Cut(strings.ToLower(line), strings.ToLower(words))
	start := utf8.RuneCountInString(before)
	if found && len(runes) > MaxExcerpt && start > MaxExcerpt-lead {
		runes = slices.Concat([]rune("…"), runes[start-lead:])
	}
	return Cut(string(runes), MaxExcerpt)
}

// Tail keeps the end of a command's output, where its error is.
func Tail(output string) string {
	const maxLines, maxLength = 40, 400
	lines := strings.Split(output, "\n")
	lines = lines[max(len(lines)-maxLines, 0):]
	for i, line := range lines {
		lines[i] = Cut(line, maxLength)
	}
	return strings.Join(lines, "\n")
}
