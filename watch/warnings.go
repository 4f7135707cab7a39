package watch

import (
	"fmt"
	"slices"
)

const manyDenials = 3

// work is what the output shows of how much a run did.
type work struct {
	output     bool
	noTurns    bool // the final event counts none
	denials    int
	unanswered bool // on a screen, the prompt is the last thing that was said
}

func (done *work) noteScreen(seen *reading) {
	for _, e := range slices.Backward(seen.entries) {
		if e.voice.isSpeech() {
			done.output = done.output || e.voice != Prompt
			done.unanswered = e.voice == Prompt && seen.box.State != NoBox && isBlank(e.rest) && !done.output
			return
		}
	}
	done.unanswered = false
}

// Warnings say why an unattended run that succeeded may have done nothing. Call it after Exit.
func (w *Watcher) Warnings() []string {
	done := w.stream.work
	var warnings []string
	switch {
	case w.unresolved != nil, w.options.PatternsOnly, w.options.Unattended == nil:
		return nil
	case done.noTurns, !w.options.Print && w.status.heard && !w.status.hadTurn:
		warnings = append(warnings, "the harness ran no turns")
	case w.options.Print && !done.output, done.unanswered:
		warnings = append(warnings, "the harness gave no output")
	}
	if done.denials >= manyDenials {
		warnings = append(warnings, fmt.Sprintf("%d tool calls were denied", done.denials))
	}
	return warnings
}
