package ui

import (
	"context"
	"slices"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"tackup/term/input"
	"tackup/ui/outer"
)

// awaitedMsg is a message from the terminal. Nothing more is read until done is closed.
type awaitedMsg struct {
	msg  tea.Msg
	done chan struct{}
}

// shortcut takes plain typing from the terminal's reader straight to the harness, and all else to the model.
// It waits until the model has dealt with each message, so no key can pass another, or the prefix before it.
type shortcut struct {
	prefix    byte
	toHarness func([]input.Piece)
	// isOpen says that a plain key would change nothing on the screen. The model sets it.
	isOpen atomic.Bool
}

func (s *shortcut) deliver(ctx context.Context, msg tea.Msg, toModel func(tea.Msg)) {
	pieces, isInput := msg.(outer.InputMsg)
	if isInput && s.isOpen.Load() && !slices.ContainsFunc(pieces, s.needsModel) {
		s.toHarness(pieces)
		return
	}
	done := make(chan struct{})
	toModel(awaitedMsg{msg: msg, done: done})
	select {
	case <-done:
	case <-ctx.Done():
	}
}

func (s *shortcut) needsModel(piece input.Piece) bool {
	unprefixed := keyboard{prefix: s.prefix}
	return unprefixed.mayTake(piece)
}
