package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
)

const (
	bannerIndent = 2
	// minBelowBanner is what a banner leaves for the failed block or the pane, however small the window.
	minBelowBanner = 3
	minRoomForPane = 12
	maxRemedyRows  = 3
)

func (m *model) showsBanner() bool {
	return m.state.Failure != nil && (m.state.Failure != m.dismissed || m.state.Phase == driver.Halted && m.state.Replay == nil)
}

// drawBanner gives rows to the title, the keys, the remedy and the message, in that order of need.
func (m *model) drawBanner(room int) {
	if !m.showsBanner() {
		return
	}
	failure, c, width := m.state.Failure, &m.canvas, m.width-bannerIndent
	tone := m.theme.bad
	if m.state.Kept != "" {
		tone = m.theme.warn
	}
	edge := tone.Render("┃") + " "
	keys := m.bannerKeys(width)
	below := max(minBelowBanner, room/3)
	if m.state.Phase == driver.Halted && m.state.Terminal != nil && room < minRoomForPane {
		below = 1 // a few rows of a stopped screen say less than the banner does
	}
	left := room - below - 1 - len(keys)
	remedy := wrapped("→ "+failure.Remedy, width, max(min(left-1, maxRemedyRows), 1))
	left -= len(remedy)
	message := wrapped(failure.Message, width, m.height)
	if len(message) > left && failure.Detail == "" && failure.Excerpt != "" {
		message = wrapped(`"`+failure.Excerpt+`"`, width, left)
	} else {
		message = wrapped(failure.Message, width, left)
	}

	title := m.theme.bad.Bold(true).Render("✗ " + m.state.Harness + ": " + failure.Label)
	if m.state.Kept != "" {
		title += m.theme.faint.Render(" · " + m.state.Kept)
	} else if m.isStopped() && m.state.Phase == driver.Halted && m.state.Terminal != nil {
		title += m.theme.faint.Render(" · stopped")
	}
	c.button(0, m.width, pressing('d'))
	c.add(edge + fit(title, width))
	for _, row := range message {
		c.button(0, m.width, pressing('d'))
		c.add(edge + row)
	}
	for _, row := range remedy {
		c.add(edge + m.theme.strong.Render(row))
	}
	for _, row := range keys {
		c.add(edge + m.placeKeys(row, bannerIndent))
	}
	if left > len(message)+minBelowBanner {
		c.add("")
	}
}

// keyLabel is a key and what it does, ready to draw.
type keyLabel struct {
	text    string
	command *command // nil for the prefix
}

const keyGap = "  "

func (m *model) labelOf(c command, short bool) keyLabel {
	does := c.Help().Desc
	if c.Help().Key == "u" {
		does = "unset " + m.state.Failure.Unset
	}
	if short && c.Help().Key != "l" && c.Help().Key != "s" { // "log" and "start" alone would mislead
		does, _, _ = strings.Cut(does, " ")
	}
	return keyLabel{text: m.theme.accent.Bold(true).Render(c.Help().Key) + " " + does, command: &c}
}

// bannerKeys shortens the labels before it takes a second row.
func (m *model) bannerKeys(width int) (rows [][]keyLabel) {
	for _, form := range []struct {
		lead  string
		short bool
	}{{"Click, or ", false}, {"Click, or ", true}, {"", true}} {
		var labels []keyLabel
		if m.state.Replay == nil {
			labels = append(labels, keyLabel{text: m.theme.faint.Render(fit(form.lead+m.prefixName()+" then", width))})
		}
		for _, c := range m.offered() {
			if c.inBanner {
				labels = append(labels, m.labelOf(c, form.short))
			}
		}
		if flowed := flow(labels, width); rows == nil || len(flowed) < len(rows) {
			rows = flowed
		}
	}
	return rows
}

func flow(labels []keyLabel, width int) [][]keyLabel {
	var rows [][]keyLabel
	used := 0
	for _, label := range labels {
		needs := ansi.StringWidth(label.text)
		if len(rows) == 0 || used+needs > width {
			rows, used = append(rows, nil), 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], label)
		used += needs + len(keyGap)
	}
	return rows
}

// placeKeys returns labels as text for the next row, where they start at column x, and makes them clickable.
func (m *model) placeKeys(labels []keyLabel, x int) string {
	texts := make([]string, len(labels))
	for i, label := range labels {
		end := x + ansi.StringWidth(label.text)
		if label.command != nil {
			m.canvas.button(x, end, label.command.run)
		}
		texts[i], x = label.text, end+len(keyGap)
	}
	return strings.Join(texts, keyGap)
}

// details is the whole failure, for a bug report or a colleague.
func (m *model) details() string {
	f := m.state.Failure
	return m.state.Harness + ": " + f.Label + "\n\n" + f.Full() + "\n\n" + f.Remedy +
		"\n\nclass: " + string(f.Class) + ", evidence: " + string(f.Evidence)
}
