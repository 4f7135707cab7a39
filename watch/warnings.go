package watch

import "fmt"

const manyDenials = 3

// work is what print mode's output shows of how much a run did.
type work struct {
	output  bool
	noTurns bool // the final event counts none
	denials int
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
	case w.options.Print && !done.output:
		warnings = append(warnings, "the harness gave no output")
	}
	if done.denials >= manyDenials {
		warnings = append(warnings, fmt.Sprintf("%d tool calls were denied", done.denials))
	}
	return warnings
}
