package runs

import (
	"strings"

	"charm.land/bubbles/v2/viewport"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

// newExplanation wraps each text in a column of its own, beside its name.
func newExplanation(facts [][]string, theme paint.Theme, width, height int) *viewport.Model {
	nameWidth := 0
	for _, fact := range facts {
		nameWidth = max(nameWidth, ansi.StringWidth(fact[0])+len(gap))
	}
	var lines []string
	for _, fact := range facts {
		name := fact[0]
		for line := range strings.SplitSeq(ansi.Wrap(fact[1], max(width-nameWidth, 1), ""), "\n") {
			lines = append(lines, theme.Faint.Render(paint.Pad(name, nameWidth))+line)
			name = ""
		}
	}
	explanation := viewport.New(viewport.WithWidth(width), viewport.WithHeight(height))
	explanation.SetContentLines(lines)
	return &explanation
}
