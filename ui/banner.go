package ui

import (
	"fmt"
	"math"

	"tackup/internal/driver"
	"tackup/ui/paint"
)

const (
	bannerIndent = 2
	// minBelowBanner is what a banner leaves for the failed block or the pane, however small the window.
	minBelowBanner = 3
	minRoomForPane = 12
	maxRemedyRows  = 3
)

// banner shows a failure, with its remedy and the actions on offer.
type banner struct {
	hidden *driver.Failure
}

// isShown is always true while the run waits for a choice, because the banner holds the choices.
func (b *banner) isShown(state driver.State) bool {
	return state.Failure != nil && (state.Failure != b.hidden || awaitsChoice(state))
}

func (b *banner) canHide(state driver.State) bool {
	return b.isShown(state) && !isStopped(state)
}

func (b *banner) hide(state driver.State) {
	b.hidden = state.Failure
}

// draw gives rows to the title, the keys, the remedy and the message, in that order of need.
func (b *banner) draw(c *canvas, sc scene) {
	if !b.isShown(sc.state) {
		return
	}
	width := c.width - bannerIndent
	keys := bannerKeys(sc, width)
	const titleRows = 1
	spare := c.room() - rowsBelowBanner(sc.state, c.room()) - titleRows - len(keys)
	remedyRows := max(min(spare-1, maxRemedyRows), 1) // one is kept for the message
	next := sc.state.Failure.Remedy
	if sc.state.Recovery != nil {
		next = describeRecovery(*sc.state.Recovery)
	}
	remedy := paint.Wrap("→ "+next, width, remedyRows)
	spare -= len(remedy)
	message := bannerMessage(sc.state.Failure, width, spare)
	spare -= len(message)

	edge := sc.theme.Bad.Render("┃") + " "
	if awaitsReset(sc.state) {
		edge = sc.theme.Accent.Render("┃") + " "
	} else if sc.state.Kept != "" {
		edge = sc.theme.Warn.Render("┃") + " "
	}
	c.addButton(edge+paint.Fit(bannerTitle(sc), width), request{verb: showDetails})
	for _, row := range message {
		c.addButton(edge+row, request{verb: showDetails})
	}
	for _, row := range remedy {
		c.add(edge + sc.theme.Strong.Render(row))
	}
	for _, row := range keys {
		addLabels(c, edge, row)
	}
	if spare > minBelowBanner {
		c.add("")
	}
}

func rowsBelowBanner(state driver.State, room int) int {
	if state.Phase == driver.Halted && state.Terminal != nil && room < minRoomForPane {
		return 1 // a few rows of a stopped screen say less than the banner does
	}
	return max(minBelowBanner, room/3)
}

func bannerTitle(sc scene) string {
	title := sc.theme.Bad.Bold(true).Render("✗ " + failureTitle(sc.state))
	switch {
	case awaitsReset(sc.state):
		return sc.theme.Accent.Bold(true).Render("◷ " + failureTitle(sc.state))
	case sc.state.Kept != "":
		return title + sc.theme.Faint.Render(" · "+sc.state.Kept)
	case awaitsChoice(sc.state) && sc.state.Terminal != nil:
		return title + sc.theme.Faint.Render(" · stopped")
	}
	return title
}

// bannerMessage falls back on the harness's own words where the whole message does not fit.
func bannerMessage(failure *driver.Failure, width, rows int) []string {
	fits := len(paint.Wrap(failure.Message, width, math.MaxInt)) <= rows
	if !fits && failure.Detail == "" && failure.Excerpt != "" {
		return paint.Wrap(`"`+failure.Excerpt+`"`, width, rows)
	}
	return paint.Wrap(failure.Message, width, rows)
}

// bannerKeys shortens the labels before it takes another row.
func bannerKeys(sc scene, width int) [][]label {
	const clickHint = "Click, or "
	var best [][]label
	for _, form := range []struct {
		lead  string
		short bool
	}{
		{lead: clickHint},
		{lead: clickHint, short: true},
		{short: true},
	} {
		var labels []label
		if !isReplay(sc.state) {
			labels = append(labels, label{text: sc.theme.Faint.Render(form.lead + sc.prefix + " then")})
		}
		for _, offered := range sc.commands {
			if offered.inBanner {
				labels = append(labels, offered.label(sc.theme, form.short))
			}
		}
		rows := flow(labels, width)
		if best == nil || len(rows) < len(best) {
			best = rows
		}
	}
	return best
}

func failureTitle(state driver.State) string {
	return state.Harness + ": " + state.Failure.Label
}

// failureDetails is the whole failure, for a bug report or a colleague.
func failureDetails(state driver.State) string {
	failure := state.Failure
	return fmt.Sprintf("%s\n\n%s\n\n%s\n\nclass: %s, evidence: %s",
		failureTitle(state), failure.Full(), failure.Remedy, failure.Class, failure.Evidence)
}
