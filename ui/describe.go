package ui

import (
	"fmt"
	"math"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/ui/paint"
)

// describeRun is the left of the status row. The harness's name gives way first.
func describeRun(sc scene, width int) string {
	state := sc.state
	if state.Notice != "" {
		return sc.theme.Warn.Render("◆ ") + state.Notice
	}
	mark, activity := describeActivity(sc)
	subject := state.Harness + " · "
	if isReplay(state) {
		subject = describeProgress(*state.Replay) + " · "
	} else if badgeWidth+markWidth+ansi.StringWidth(subject+activity+labelGap+sc.prefix+" ?") >= width {
		subject = ""
	}
	return mark + " " + sc.theme.Faint.Render(subject) + activity
}

func describeActivity(sc scene) (mark, words string) {
	theme := sc.theme
	state := sc.state
	words = string(state.Activity)
	if state.Detail != "" {
		words += " · " + state.Detail
	}
	switch {
	case harnessAwaitsReset(state):
		return theme.Accent.Render(waitMark), "waiting for the limit to reset"
	case awaitsReset(state):
		return theme.Accent.Render(waitMark), describeRecovery(*state.Recovery)
	case state.Recovery != nil:
		return theme.Warn.Render("↻"), describeRecovery(*state.Recovery)
	case state.Phase == driver.Preparing:
		return theme.Accent.Render("○"), "starting"
	case state.Phase == driver.LoggingIn:
		return theme.Warn.Render("◆"), "logging in"
	case state.Phase == driver.Stopping, state.Phase == driver.Finished:
		return theme.Faint.Render("○"), "stopping"
	case awaitsChoice(state) && state.Terminal == nil:
		return theme.Bad.Render("✗"), "not started"
	case awaitsChoice(state):
		return theme.Bad.Render("✗"), "failed · stopped"
	case state.Confirming > 0:
		seconds := math.Ceil(state.Confirming.Seconds())
		return theme.Warn.Render("◆"), fmt.Sprintf("possible failure · confirming in %.0fs", seconds)
	case state.Activity == driver.Errored && state.Failure != nil:
		return theme.Bad.Render("✗"), words + " · " + state.Failure.Label
	case state.Activity == driver.RetryingRequest:
		return theme.Warn.Render("↻"), words
	case state.Activity == driver.Waiting:
		return theme.Warn.Render("◆"), words
	case state.Activity == driver.Working:
		return theme.Accent.Render("●"), words
	case state.Activity == driver.Done:
		return theme.Good.Render("✓"), words
	}
	return theme.Faint.Render("○"), words
}

func describeProgress(progress driver.Progress) string {
	text := paint.Clock(progress.At) + "/" + paint.Clock(progress.Length)
	if progress.Speed != 1 {
		text += fmt.Sprintf(" %g×", progress.Speed)
	}
	if progress.Paused {
		text += " paused"
	}
	return text
}

// stoppedAdvice answers typing that no harness can take.
func stoppedAdvice(sc scene, width int) string {
	if !awaitsChoice(sc.state) {
		return sc.state.Harness + " is stopping."
	}
	advice := sc.state.Harness + " is not running. " + sc.prefix + " then r restarts it, and Ctrl+C quits."
	if markWidth+ansi.StringWidth(advice) > width {
		return "Not running. " + sc.prefix + " then r restarts."
	}
	return advice
}
