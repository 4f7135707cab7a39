package ui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/ui/paint"
)

const (
	// cardMargins are the edge and the space after it, and a space on the right.
	cardMargins = 3
	// A banner has five rows, or seven in a window that is tall.
	maxBannerRows     = 5
	maxTallBannerRows = 7
	tallWindow        = 32
	maxButtonRows     = 2
	// minBelowBanner is what a banner leaves for the failed block or the pane, however small the window.
	minBelowBanner = 3
	minRoomForPane = 12
)

// banner is a failure's card: the cause, the harness's own words, the remedy, and buttons.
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

// draw gives rows to the title, the buttons, the remedy and the harness's words, in that order of need.
func (b *banner) draw(c *canvas, sc scene) {
	if !b.isShown(sc.state) {
		return
	}
	const titleRows, maxTextRows = 1, 3
	width := c.width - cardMargins
	buttons := bannerButtons(sc, width)
	spare := bannerRows(c, sc.state) - titleRows - len(buttons)
	remedy := paint.Hang("→ ", nextStep(sc.state), width, min(max(spare, 1), maxTextRows))
	spare -= len(remedy)
	words := paint.Hang("  ", harnessWords(sc.state.Failure), width, min(spare, maxTextRows))
	spare -= len(words)

	tone := toneOf(sc)
	edge := tone.style.Render(paint.Edge) + " "
	top := c.y()
	title := edge + bannerTitle(sc, width)
	if len(words) == 0 {
		title = withWords(title, sc.state.Failure, c.width-1)
	}
	drawBannerTitle(c, sc, title)
	for _, row := range words {
		c.addButton(edge+row, request{verb: showDetails})
	}
	for _, row := range remedy {
		c.add(edge + sc.theme.Strong.Render(row))
	}
	if spare > 1 && c.height >= tallWindow {
		c.add(edge)
	}
	for _, row := range buttons {
		addLabels(c, edge, row)
	}
	c.tintFrom(top, tone.surface)
	if spare > 0 {
		c.add("")
	}
}

func bannerRows(c *canvas, state driver.State) int {
	below := max(minBelowBanner, c.room()/3)
	if state.Phase == driver.Halted && state.Terminal != nil && c.room() < minRoomForPane {
		below = 1 // a few rows of a stopped screen say less than the banner does
	}
	if c.height >= tallWindow {
		return min(c.room()-below, maxTallBannerRows)
	}
	return min(c.room()-below, maxBannerRows)
}

// tone is how grave a failure looks.
type tone struct {
	mark    string
	style   lipgloss.Style
	surface paint.Surface
}

func toneOf(sc scene) tone {
	switch {
	case awaitsReset(sc.state):
		return tone{mark: waitMark, style: sc.theme.Accent, surface: sc.theme.AccentPanel}
	case sc.state.Kept != "", sc.state.Recovery != nil:
		return tone{mark: "✗", style: sc.theme.Warn, surface: sc.theme.WarnPanel}
	}
	return tone{mark: "✗", style: sc.theme.Bad, surface: sc.theme.BadPanel}
}

// drawBannerTitle has, on the right, as many of the banner's own keys as fit.
func drawBannerTitle(c *canvas, sc scene, title string) {
	var labels []label
	for _, offered := range sc.commands {
		if offered.place == inBannerTitle {
			labels = append(labels, offered.quietLabel(sc.theme))
		}
	}
	for len(labels) > 0 && ansi.StringWidth(title+labelGap)+widthOf(labels) >= c.width {
		labels = labels[:len(labels)-1]
	}
	room := c.width - 1 - widthOf(labels)
	c.markButton(0, room, request{verb: showDetails})
	addLabels(c, paint.Pad(title, room), labels)
}

// bannerTitle says what has become of the harness, if there is room.
func bannerTitle(sc scene, width int) string {
	tone := toneOf(sc)
	title := tone.style.Bold(true).Render(tone.mark + " " + failureTitle(sc.state))
	fate := sc.state.Kept
	if awaitsChoice(sc.state) && sc.state.Terminal != nil {
		fate = "stopped"
	}
	whole := title + sc.theme.Faint.Render(" · "+fate)
	if fate == "" || sc.state.Recovery != nil || ansi.StringWidth(whole) > width {
		return title
	}
	return whole
}

// withWords is for a banner that has no row left for the harness's words.
func withWords(title string, failure *driver.Failure, width int) string {
	const fewestColumns = 16
	room := width - ansi.StringWidth(title+labelGap)
	if room < fewestColumns {
		return title
	}
	return title + labelGap + paint.Wrap(harnessWords(failure), room, 1)[0]
}

func failureTitle(state driver.State) string {
	return state.Harness + ": " + state.Failure.Label
}

// harnessWords falls back on tackup's message where the harness has said nothing.
func harnessWords(failure *driver.Failure) string {
	switch {
	case failure.Step == "check": // the rest of its message is advice, which the remedy gives better
		cause, _, _ := strings.Cut(failure.Message, ". ")
		return strings.TrimSuffix(cause, ".") + "."
	case failure.OffScreen, failure.Excerpt == "":
		return failure.Message
	}
	return "“" + failure.Excerpt + "”"
}

// nextStep is the remedy, unless the run is about to go on by itself.
func nextStep(state driver.State) string {
	if state.Recovery != nil {
		return capitalized(describeRecovery(*state.Recovery))
	}
	return state.Failure.Remedy
}

// bannerButtons shortens the labels before it takes another row. What is left over is in the help.
func bannerButtons(sc scene, width int) [][]label {
	rows := flow(buttonLabels(sc, false), width)
	if len(rows) > 1 {
		rows = flow(buttonLabels(sc, true), width)
	}
	if len(rows) <= maxButtonRows {
		return rows
	}
	more := buttonLabel(sc.theme, label{text: sc.theme.Key("?") + " more", request: request{verb: showHelp}})
	last := flow(rows[maxButtonRows-1], width-more.width()-len(buttonGap))[0]
	return append(rows[:maxButtonRows-1], append(last, more))
}

func buttonLabels(sc scene, short bool) []label {
	var labels []label
	if !isReplay(sc.state) {
		labels = append(labels, label{text: sc.theme.Faint.Render(sc.prefix + " then"), tight: true})
	}
	for _, offered := range sc.commands {
		if offered.place == inBanner {
			labels = append(labels, buttonLabel(sc.theme, offered.label(sc.theme, short)))
		}
	}
	return labels
}
