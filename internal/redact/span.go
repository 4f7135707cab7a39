package redact

import (
	"cmp"
	"slices"
	"strings"
)

type label string

const (
	secretLabel label = "[secret]"
	emailLabel  label = "[email]"
	orgLabel    label = "[org]"
)

// span is a private part of a text.
type span struct {
	start, end int
	label      label
	exact      bool // it is a known value, so there is no doubt where it starts and ends
}

// replace puts labels in the place of spans. Spans that overlap get the label of the first.
func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var masked strings.Builder
	masked.Grow(len(text))
	done := 0
	for _, private := range spans {
		if private.start >= done {
			masked.WriteString(text[done:private.start])
			masked.WriteString(string(private.label))
		}
		done = max(done, private.end)
	}
	masked.WriteString(text[done:])
	return masked.String()
}
