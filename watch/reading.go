package watch

import (
	"slices"
	"strconv"
	"strings"

	"tackup/internal/plain"
)

// turnShape is how the newest turn on a screen ends.
type turnShape uint8

const (
	unclaimedRows turnShape = iota // with rows whose start is out of sight, or with none
	onlyAsked                      // with the user's prompt
	answered
	afterTool
	interrupted
	failed
)

// reading is what one screen says.
type reading struct {
	entries    []entry
	box        InputBox
	dialog     string // the question of an open dialog
	busy       bool
	background bool // the harness shows that background work is running
	retry      *Retry

	// These are set unless the harness is busy.
	shape turnShape
	ended bool // a row says that the turn is over

	failure  *Failure
	culprit  int  // the failure's entry, or -1
	byDialog bool // the failure is an open dialog
}

func (r *Rules) read(screen Screen) reading {
	layout := &r.Layout
	found := layout.split(layout.withoutScrollbar(screen.lines()))
	footer := textOf(found.footer)
	seen := reading{entries: r.entries(found.transcript), box: found.box, culprit: -1}
	seen.retry = r.retryIn(seen.entries)
	seen.busy = seen.retry != nil || layout.Working.Matches(footer) || r.spins(seen.entries)
	seen.background = layout.Background.Matches(footer)

	dialog, question := dialogText(found.dialog, layout.Choice)
	seen.dialog = question
	if !seen.busy {
		r.judgeNewestTurn(&seen, found.afterFailure)
	}
	if seen.failure == nil {
		r.judgeDialog(&seen, dialog)
	}
	if seen.failure != nil {
		continues := func(e entry) bool { return layout.Continues.Matches(plain.OneLine(e.text)) }
		since := seen.entries[max(seen.culprit, 0):]
		seen.failure.Continues = continues(entry{text: footer}) || slices.ContainsFunc(since, continues)
	}
	return seen
}

// judgeNewestTurn reads upwards from the input box. An error counts only if
// nothing that the model, a tool or the user said has come after it.
func (r *Rules) judgeNewestTurn(seen *reading, afterFailure bool) {
	for i, e := range slices.Backward(seen.entries) {
		switch {
		case e.voice == Notice, e.voice == Command:
		case e.voice == TurnEnd:
			seen.ended = true
		case e.voice == "" && afterFailure && e.text != "": // in a small pane the error's first row has scrolled off
			seen.blame(i, r.failureOf(e.text+e.rest, ByScreen))
			return
		case e.voice == "" && seen.ended && r.isEndOfTintedError(e):
			seen.blame(i, r.failureOf(e.text+e.rest, ByScreen))
			return
		case !e.voice.canFail():
			seen.ended = seen.ended || e.voice == GoodEnd
			seen.shape = shapeOf(e.voice, seen.ended)
			return
		case r.Layout.Interrupted.Matches(plain.OneLine(e.text)):
			seen.shape = interrupted
			return
		case seen.dialog != "" && e.voice != Error: // a turn that asks is alive
			seen.shape = afterTool
			return
		case e.voice == Doubtful && seen.ended:
			seen.shape = answered
			return
		case e.voice == Error, afterFailure && e.voice == Own, r.startsAsError(e.text):
			seen.blame(i, r.failureOf(e.text, ByScreen))
			return
		}
	}
}

// isEndOfTintedError recognises an error that is drawn as prose, once its bullet has scrolled off.
func (r *Rules) isEndOfTintedError(e entry) bool {
	return r.Layout.ProseError != "" && e.textColor != 0 && r.classify(e.text+e.rest).class != Other
}

// shapeOf takes the voice of a turn's last entry, which is no error.
func shapeOf(last Voice, ended bool) turnShape {
	switch {
	case last == Prompt:
		return onlyAsked
	case last == Prose, ended:
		return answered
	case last == "":
		return unclaimedRows
	}
	return afterTool
}

func (r *reading) blame(culprit int, failure Failure) {
	r.shape = failed
	r.failure = &failure
	r.culprit = culprit
}

// judgeDialog finds a dialog that itself means failure. An error of the same class above it says more.
func (r *Rules) judgeDialog(seen *reading, dialog string) {
	says := func(known Dialog) bool { return known.Says.Matches(plain.OneLine(dialog)) }
	i := slices.IndexFunc(r.Layout.Dialogs, says)
	if i < 0 {
		return
	}
	failure := r.failureOf(r.withoutChoices(dialog), ByScreen)
	failure.Class = r.Layout.Dialogs[i].Class
	failure.Pattern, _, _ = strings.Cut(dialog, "\n")
	for _, e := range slices.Backward(seen.entries) {
		if e.voice.canFail() && r.classify(e.text).class == failure.Class {
			failure = r.failureOf(e.text, ByScreen)
		}
		if e.voice.canFail() || e.voice.isSpeech() {
			break
		}
	}
	seen.blame(-1, failure)
	seen.byDialog = true
}

func (r *Rules) withoutChoices(dialog string) string {
	lines := strings.Split(dialog, "\n")
	first := slices.IndexFunc(lines, r.Layout.Choice.Matches)
	if first <= 1 { // a question alone says too little
		return dialog
	}
	return strings.Join(lines[:first], "\n")
}

// spins reports whether there is a spinner that nothing has followed.
func (r *Rules) spins(entries []entry) bool {
	for _, e := range slices.Backward(entries) {
		isRemark := e.voice == Notice || e.voice == Own && !r.startsAsError(e.text)
		if !isRemark {
			return e.voice == Busy
		}
	}
	return false
}

// retryIn reads the harness's last word, if that is a retry.
func (r *Rules) retryIn(entries []entry) *Retry {
	for _, e := range slices.Backward(entries) {
		if !slices.Contains([]Voice{Busy, Notice, Own, Error}, e.voice) {
			return nil
		}
		if retry := retryOf(r.Layout.Retry, e.text); retry != nil {
			return retry
		}
		if e.voice == Error || e.voice == Own && r.startsAsError(e.text) {
			return nil
		}
	}
	return nil
}

func retryOf(pattern Pattern, text string) *Retry {
	text = plain.OneLine(text)
	if !pattern.Matches(text) {
		return nil
	}
	retry := Retry{Cause: pattern.Group(text, "cause")}
	retry.Attempt, _ = strconv.Atoi(pattern.Group(text, "attempt"))
	retry.Max, _ = strconv.Atoi(pattern.Group(text, "max"))
	return &retry
}

// progress is the newest thing that the model, a tool or the user said.
func (r *reading) progress() string {
	for _, e := range slices.Backward(r.entries) {
		if e.voice.isSpeech() {
			return e.text + e.rest
		}
	}
	return ""
}

// unclaimed returns the last rows above the input box, if their start is not in sight.
func (r *reading) unclaimed() string {
	if len(r.entries) == 0 {
		return ""
	}
	last := r.entries[len(r.entries)-1]
	if last.voice != "" {
		return ""
	}
	return last.text + last.rest
}
