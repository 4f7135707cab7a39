package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/paint"
)

var (
	previousBlockKey = binding("↑", "previous block", "up")
	nextBlockKey     = binding("↓", "next block", "down")
	toggleBlockKey   = binding("Enter", "show or hide its output", "enter")
	leaveGroupKey    = binding("Esc", "go back to the harness", "esc")
)

// setupGroup is the view state of the setup steps.
type setupGroup struct {
	open     bool
	focused  bool // the user has opened it or moved in it, and has not typed since
	selected int
	expanded map[string]bool // by title
}

func newSetupGroup() setupGroup {
	return setupGroup{open: true, expanded: map[string]bool{}}
}

// follow opens the group for setup and for a step that fails, and closes it when the harness starts.
func (g *setupGroup) follow(before, now driver.State) {
	if newest, changed := changedLastBlock(before.Blocks, now.Blocks); changed {
		g.selected = len(now.Blocks) - 1
		failed := newest.Status == blocks.Failed || newest.Status == blocks.TimedOut
		if failed || newest.Status == blocks.Running {
			clear(g.expanded)
			g.expanded[newest.Title] = failed
		}
	}
	inSetup := now.Phase == driver.Preparing || now.Phase == driver.LoggingIn || now.Terminal == nil
	setupOrRunBegan := now.Phase != before.Phase && (inSetup || now.Phase == driver.Running)
	firstScreenCame := now.Terminal != nil && before.Terminal == nil
	if setupOrRunBegan || firstScreenCame {
		g.open = inSetup
		g.focused = false
	}
}

func changedLastBlock(before, now []blocks.Block) (last blocks.Block, changed bool) {
	if len(now) == 0 {
		return blocks.Block{}, false
	}
	last = now[len(now)-1]
	return last, len(before) == 0 || before[len(before)-1] != last
}

func (g *setupGroup) toggle(state driver.State) {
	g.open = !g.open
	g.focused = g.open && state.Phase != driver.LoggingIn
}

// leave closes a group that the user opened over the harness.
func (g *setupGroup) leave() {
	if g.focused {
		g.open = false
		g.focused = false
	}
}

func (g *setupGroup) toggleBlock(index int, state driver.State) {
	if index >= len(state.Blocks) {
		return
	}
	title := state.Blocks[index].Title
	g.selected = index
	g.expanded[title] = !g.expanded[title]
}

func (g *setupGroup) hasKeys(state driver.State) bool {
	return g.open && len(state.Blocks) > 0 && (g.focused || !isLive(state))
}

func (g *setupGroup) wants(press tea.KeyPressMsg, state driver.State) bool {
	switch {
	case !g.hasKeys(state):
		return false
	case key.Matches(press, toggleBlockKey):
		return g.focused // the Enter that ends a sentence is not meant for the group
	case key.Matches(press, leaveGroupKey):
		return state.Terminal != nil
	}
	return key.Matches(press, previousBlockKey, nextBlockKey)
}

// key takes a key that the group wants.
func (g *setupGroup) key(press tea.KeyPressMsg, state driver.State) request {
	switch {
	case key.Matches(press, toggleBlockKey):
		return request{verb: toggleBlock, block: g.selected}
	case key.Matches(press, leaveGroupKey):
		return request{verb: toggleGroup}
	case key.Matches(press, previousBlockKey):
		g.selected--
	case key.Matches(press, nextBlockKey):
		g.selected++
	}
	g.selected = paint.ClampIndex(g.selected, len(state.Blocks))
	g.focused = true
	return request{}
}

// selectedOutput returns the selected block's terminal, if that shows.
func (g *setupGroup) selectedOutput(state driver.State) (output *term.Terminal, shown bool) {
	if !g.open || g.selected >= len(state.Blocks) {
		return nil, false
	}
	block := state.Blocks[g.selected]
	return block.Terminal, g.expanded[block.Title]
}
