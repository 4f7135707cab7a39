package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"tackup/internal/driver"
	"tackup/term/input"
)

// These two scroll with no prefix, as they do in a terminal.
var (
	scrollBack    = binding("Shift+PgUp", "scroll back", "shift+pgup")
	scrollForward = binding("Shift+PgDn", "scroll forward", "shift+pgdown")
)

var (
	pageKeys     = key.NewBinding(key.WithKeys("pgup", "pgdown", "shift+pgup", "shift+pgdown"))
	interruptKey = key.NewBinding(key.WithKeys("ctrl+c"))
	redrawKey    = key.NewBinding(key.WithKeys("ctrl+l"))
	// editingKeys may be typed ahead of the harness, with text. Enter may not: a dialog could come first.
	editingKeys = key.NewBinding(key.WithKeys("backspace", "ctrl+h", "ctrl+u", "ctrl+w"))
)

// keyTarget is who gets a key.
type keyTarget uint8

const (
	toNobody keyTarget = iota
	toHarness
	toHarnessScrollback // a full-screen harness keeps its own
	toScrollback
	toCommands
	toQuestion
	toPager
	toGroup
	toInterrupt
)

// focus is what on the screen could take a key.
type focus struct {
	state        driver.State
	asking       bool
	pagerOpen    bool
	pagerHasKeys bool
	groupWants   bool // this very key
	// harnessScrolls says that the text to scroll is a running full-screen harness's.
	harnessScrolls bool
}

// keyboard knows the prefix, and decides who gets each key.
type keyboard struct {
	prefix   byte
	prefixed bool // the prefix was the last key
}

func prefixName(prefix byte) string {
	if prefix == 0 {
		return "Ctrl+Space"
	}
	return "Ctrl+" + strings.ToUpper(string(rune(prefix|'@')))
}

func (k *keyboard) isPrefix(piece input.Piece) bool {
	legacy := input.Legacy(piece)
	return piece.Kind == input.Key && len(legacy) == 1 && legacy[0] == k.prefix
}

// mayTake reports whether a piece of input could concern tackup even while the harness has the focus.
func (k *keyboard) mayTake(piece input.Piece) bool {
	switch {
	case k.prefixed, piece.Kind == input.MouseReport:
		return true
	case piece.Kind != input.Key, piece.Bytes[0] >= ' ':
		return false
	}
	press, _ := decode(piece).(uv.KeyPressEvent)
	return k.isPrefix(piece) || key.Matches(press, scrollBack, scrollForward, redrawKey)
}

// press takes a key, and says who gets it.
func (k *keyboard) press(piece input.Piece, press tea.KeyPressMsg, on focus) keyTarget {
	isPrefix := k.isPrefix(piece)
	wasPrefixed := k.prefixed
	k.prefixed = isPrefix && !wasPrefixed
	switch {
	case isPrefix && wasPrefixed:
		return toHarness
	case isPrefix:
		return toNobody
	case on.asking && key.Matches(press, interruptKey) && !harnessHasKeys(on.state):
		return toInterrupt
	case on.asking && !wasPrefixed:
		return toQuestion
	case on.harnessScrolls && key.Matches(press, pageKeys):
		return toHarnessScrollback
	case wasPrefixed:
		return toCommands
	}
	return plainKeyTarget(press, on)
}

// plainKeyTarget never gives a key to the commands, unless there is no harness that it could be meant for.
func plainKeyTarget(press tea.KeyPressMsg, on focus) keyTarget {
	switch {
	case key.Matches(press, scrollBack, scrollForward):
		return toScrollback
	case on.pagerHasKeys:
		return toPager
	case on.pagerOpen && press.Code == tea.KeyEscape: // it must not interrupt the agent
		return toPager
	case on.groupWants:
		return toGroup
	case harnessHasKeys(on.state):
		return toHarness
	case key.Matches(press, interruptKey):
		return toInterrupt
	case isReplay(on.state):
		return toCommands
	case key.Matches(press, pageKeys):
		return toScrollback
	case on.state.Phase == driver.Preparing && press.Text == "" && !key.Matches(press, editingKeys):
		return toNobody
	}
	return toHarness
}
