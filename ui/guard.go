package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	guardFor = 3 * time.Second
	keyPause = 400 * time.Millisecond // longer than the gaps in typing
)

// guard covers the moment after a stop, when the user may still be typing a prompt
// and plain letters have become commands. A letter counts only if it comes alone.
type guard struct {
	until, lastKey time.Time
}

// loneKeyMsg is a guarded letter, a pause after it was pressed.
type loneKeyMsg struct {
	press tea.KeyPressMsg
	at    time.Time
}

func (g *guard) raise() { g.until = time.Now().Add(guardFor) }

func (m *model) runPlainKey(press tea.KeyPressMsg) tea.Cmd {
	g, now := &m.guard, time.Now()
	if now.After(g.until) || press.Text == "" {
		return m.runCommand(press)
	}
	typing := now.Sub(g.lastKey) < keyPause
	if g.lastKey = now; typing {
		g.raise()
		return nil
	}
	return tea.Tick(keyPause, func(time.Time) tea.Msg { return loneKeyMsg{press: press, at: now} })
}

func (m *model) runLoneKey(msg loneKeyMsg) tea.Cmd {
	if !msg.at.Equal(m.guard.lastKey) {
		return nil
	}
	return m.runCommand(msg.press)
}
