package ui

import (
	"slices"

	"tackup/internal/driver"
	"tackup/term"
)

// isLive reports whether a process takes the user's keys.
func isLive(state driver.State) bool {
	return state.Phase == driver.Running || state.Phase == driver.LoggingIn
}

func isReplay(state driver.State) bool {
	return state.Replay != nil
}

// isStopped is also true during setup, when the pane may still show the harness that ran before.
func isStopped(state driver.State) bool {
	return !isLive(state) && !isReplay(state)
}

// awaitsChoice reports whether the run has failed, and waits for the user.
func awaitsChoice(state driver.State) bool {
	return state.Phase == driver.Halted && !isReplay(state)
}

func offers(state driver.State, action driver.Action) bool {
	return slices.Contains(state.Actions, action)
}

// awaitsReset reports whether the run waits for a usage limit to reset, which is not drawn as a failure.
func awaitsReset(state driver.State) bool {
	return state.Recovery != nil && state.Recovery.ForReset || harnessAwaitsReset(state)
}

func harnessAwaitsReset(state driver.State) bool {
	return state.Recovery == nil && state.Failure != nil && state.Failure.Continues && state.Activity == driver.Errored
}

// harnessHasKeys includes the moment before a harness with no setup starts, so that nothing typed ahead is lost.
func harnessHasKeys(state driver.State) bool {
	return isLive(state) || state.Phase == driver.Preparing && !state.Grouped
}

// isAnimated reports whether a spinner or a countdown shows.
func isAnimated(state driver.State) bool {
	return state.Confirming > 0 || state.Phase == driver.Preparing && len(state.Blocks) > 0
}

// paneTerminal is the terminal that takes the user's keys or last did, if any.
func paneTerminal(state driver.State) *term.Terminal {
	if state.Phase == driver.LoggingIn && len(state.Blocks) > 0 {
		return state.Blocks[len(state.Blocks)-1].Terminal
	}
	return state.Terminal
}
