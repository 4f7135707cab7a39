package main

import (
	"strings"
	"testing"

	"tackup/term"
)

func TestARowIsDrawnOnceAndShownInItsFrames(t *testing.T) {
	frames := []frame{{"always", "<b>"}, {"always", "poster"}, {"always", "<b>"}}
	svg := drawSVG(frames, firstShowing(frames, "poster"), term.Size{Cols: 10, Rows: 2}, dark)
	for text, count := range map[string]int{
		">always<":        1,
		">&lt;b&gt;<":     1,
		"<animate ":       2,
		`<g opacity="0">`: 1,
		`values="1;0;1" keyTimes="0;0.0303;0.06061" dur="3.3s"`: 1,
	} {
		if strings.Count(svg, text) != count {
			t.Errorf("%s is not %d times in\n%s", text, count, svg)
		}
	}
}
