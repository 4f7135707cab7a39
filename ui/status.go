package ui

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
)

// drawStatus draws the bottom row: what is happening on the left, and the keys that matter now on the right.
func (m *model) drawStatus() {
	c := &m.canvas
	switch {
	case m.question != nil && !m.prefixed:
		m.drawQuestion()
	case m.pager != nil && m.pager.typing:
		m.pager.field.SetWidth(m.width - 2)
		c.cursor = term.Cursor{X: m.pager.field.Cursor().X, Y: len(c.rows), Shown: true}
		field, note := m.pager.field.View(), m.searchNote()
		if ansi.StringWidth("/"+m.pager.query+keyGap+note) > m.width || note == "" {
			c.add(fit(field, m.width))
		} else {
			c.add(spread(strings.TrimRight(field, " "), m.theme.faint.Render(note), m.width))
		}
	case m.prefixed:
		c.add(m.placeKeys(flow(m.prefixLabels(), m.width)[0], 0))
	case m.sheet != nil:
		c.button(0, m.width, (*model).stopReading)
		c.add(fit(m.theme.faint.Render(cmp.Or(m.flash, "↑↓ scroll · Esc close")), m.width))
	default:
		left, right := m.situation(), m.hint()
		if ansi.StringWidth(left+right) >= m.width && m.state.Replay == nil && m.state.Phase != driver.Preparing && m.pager == nil {
			right = m.prefixName() + " ?"
		}
		if ansi.StringWidth(left+right) >= m.width {
			right = ""
		}
		if m.pager != nil {
			c.button(0, m.width, (*model).stopReading)
		} else {
			m.hintButtons(ansi.StringWidth(right))
		}
		c.add(spread(left, m.theme.faint.Render(right), m.width))
	}
}

func (m *model) searchNote() string {
	return m.pager.searchNote(m.fullScreen && m.pager.source == m.live())
}

func (m *model) prefixLabels() []keyLabel {
	labels := []keyLabel{{text: m.theme.chosen.Render(" " + m.prefixName() + " ")}}
	offered := m.offered()
	for _, name := range []string{"?", "n", "q", "[", "/", "l", "u", "r", "s", "x"} {
		for _, c := range offered {
			if c.Help().Key == name {
				labels = append(labels, m.labelOf(c, true))
			}
		}
	}
	return labels
}

const (
	nextHint = "n next demo · "
	helpHint = "? help"
)

func (m *model) hint() string {
	switch {
	case m.pager != nil && m.pager.hasKeys:
		return "/ search · v select · y copy · Esc back"
	case m.pager != nil:
		return "Esc back"
	case m.state.Replay != nil:
		return "space pause · ←→ seek · +- speed · " + helpHint
	case m.state.Phase == driver.Preparing:
		return "Ctrl+C quit"
	case m.options.HasNext:
		return m.prefixName() + " then " + nextHint + helpHint
	}
	return m.prefixName() + " " + helpHint
}

func (m *model) hintButtons(width int) {
	switch c := &m.canvas; {
	case width == 0:
	case m.state.Phase == driver.Preparing:
		c.button(m.width-width, m.width, quit)
	case m.options.HasNext && width > len(nextHint+helpHint):
		c.button(m.width-ansi.StringWidth(nextHint+helpHint), m.width-len(helpHint), pressing('n'))
		fallthrough
	default:
		c.button(m.width-width, m.width, pressing('?'))
	}
}

func (m *model) situation() string {
	t, state := m.theme, m.state
	if m.flash != "" {
		return t.accent.Render("● ") + m.flash
	}
	mark, words := m.activity()
	if m.pager != nil {
		if m.pager.missed {
			mark = t.warn.Render("◆")
		}
		return mark + " " + cmp.Or(m.searchNote(), m.pager.whereabouts()) + " · " + words
	}
	if state.Notice != "" {
		return t.warn.Render("◆ ") + state.Notice
	}
	name := state.Harness + " · "
	if replay := state.Replay; replay != nil {
		name = describeProgress(*replay) + " · "
	} else if ansi.StringWidth(name+words)+2 > m.width {
		name = ""
	}
	return mark + " " + t.faint.Render(name) + words
}

func (m *model) activity() (mark, words string) {
	t, state := m.theme, m.state
	words = string(state.Activity)
	if state.Detail != "" {
		words += " · " + state.Detail
	}
	switch {
	case state.Phase == driver.Preparing:
		return t.accent.Render("○"), "starting"
	case state.Phase == driver.LoggingIn:
		return t.warn.Render("◆"), "logging in"
	case state.Phase == driver.Stopping, state.Phase == driver.Finished:
		return t.faint.Render("○"), "stopping"
	case state.Phase == driver.Halted && state.Replay == nil && state.Terminal == nil:
		return t.bad.Render("✗"), "not started"
	case state.Phase == driver.Halted && state.Replay == nil:
		return t.bad.Render("✗"), "failed · stopped"
	case state.Confirming > 0:
		return t.warn.Render("◆"), fmt.Sprintf("possible failure · confirming in %.0fs", math.Ceil(state.Confirming.Seconds()))
	case state.Activity == driver.Errored && state.Failure != nil:
		return t.bad.Render("✗"), words + " · " + state.Failure.Label
	case state.Activity == driver.RetryingRequest:
		return t.warn.Render("↻"), words
	case state.Activity == driver.Waiting:
		return t.warn.Render("◆"), words
	case state.Activity == driver.Working:
		return t.accent.Render("●"), words
	case state.Activity == driver.Done:
		return t.good.Render("✓"), words
	}
	return t.faint.Render("○"), words
}

func describeProgress(p driver.Progress) string {
	clock := func(d time.Duration) string { return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60) }
	text := clock(p.At) + "/" + clock(p.Length)
	if p.Speed != 1 {
		text += fmt.Sprintf(" %g×", p.Speed)
	}
	if p.Paused {
		text += " paused"
	}
	return text
}
