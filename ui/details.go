package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/ui/paint"
)

// evidenceSources say where each kind of evidence is found.
var evidenceSources = map[string]string{
	"status": "the harness's own report",
	"events": "the harness's JSON events",
	"title":  "the screen, after the title said that the turn had ended",
	"screen": "the screen, which then stood still",
	"exit":   "the exit status and the last output",
}

// detail is one part of the details.
type detail struct {
	heading    string
	paragraphs []paragraph
}

// paragraph wraps under the end of its lead.
type paragraph struct{ lead, text string }

func detailsTitle(state driver.State) string {
	if state.Failure == nil {
		return state.Harness
	}
	return failureTitle(state)
}

func detailsOf(state driver.State) []detail {
	details := append(failureDetails(state.Failure), timelineDetail(state.Timeline))
	return slices.DeleteFunc(details, func(d detail) bool { return len(d.paragraphs) == 0 })
}

func failureDetails(failure *driver.Failure) []detail {
	if failure == nil {
		return nil
	}
	said := paragraph{text: failure.Excerpt}
	if failure.Detail != "" {
		said.text = failure.Detail
	}
	source := string(failure.Evidence)
	if explained, isKnown := evidenceSources[source]; isKnown {
		source += ": " + explained
	}
	return []detail{
		newDetail("Output", said),
		newDetail("Remedy", paragraph{text: failure.Remedy}),
		newDetail("Evidence",
			paragraph{lead: "class    ", text: string(failure.Class)},
			paragraph{lead: "source   ", text: source},
			paragraph{lead: "pattern  ", text: failure.Pattern},
		),
		newDetail("Report", paragraph{text: failure.Message}),
	}
}

func newDetail(heading string, paragraphs ...paragraph) detail {
	isEmpty := func(p paragraph) bool { return p.text == "" }
	return detail{heading: heading, paragraphs: slices.DeleteFunc(paragraphs, isEmpty)}
}

func timelineDetail(timeline []driver.TimelineEntry) detail {
	var paragraphs []paragraph
	for _, entry := range timeline {
		paragraphs = append(paragraphs, paragraph{
			lead: fmt.Sprintf("%-7s  ", paint.Clock(entry.At)),
			text: entry.Text,
		})
	}
	return newDetail("Timeline", paragraphs...)
}

// detailsText is the details with nothing wrapped, for a bug report or a colleague.
func detailsText(state driver.State) string {
	rows := []string{detailsTitle(state)}
	for _, part := range detailsOf(state) {
		rows = append(rows, "", part.heading)
		for _, p := range part.paragraphs {
			rows = append(rows, p.lead+p.text)
		}
	}
	return strings.Join(rows, "\n")
}

// detailsSheet puts each heading beside its text, or above it in a narrow window.
func detailsSheet(sc scene, width int) string {
	const headingWidth, minTextWidth, maxWidth = 12, 48, 110
	width = min(width-1, maxWidth)
	title := sc.theme.Strong.Render(detailsTitle(sc.state))
	if sc.state.Failure != nil {
		title = bannerTitle(sc, width-1)
	}
	rows := paint.Hang(" ", title, width, math.MaxInt)
	for _, part := range detailsOf(sc.state) {
		rows = append(rows, "")
		heading := " " + sc.theme.Strong.Render(part.heading)
		if width < headingWidth+minTextWidth {
			rows = append(rows, heading)
			rows = append(rows, part.draw(sc.theme, " ", width)...)
		} else {
			rows = append(rows, part.draw(sc.theme, paint.Pad(heading, headingWidth), width)...)
		}
	}
	return strings.Join(rows, "\n")
}

func (d detail) draw(theme paint.Theme, margin string, width int) []string {
	var rows []string
	for _, p := range d.paragraphs {
		rows = append(rows, paint.Hang(margin+theme.Faint.Render(p.lead), p.text, width, math.MaxInt)...)
		margin = paint.Pad("", ansi.StringWidth(margin))
	}
	return rows
}
