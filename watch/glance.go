package watch

import (
	"slices"
	"time"
)

const (
	// glanceGap is how often a changing screen is read for retries, dialogs and recovery.
	glanceGap = 200 * time.Millisecond
	// busyGlanceGap is enough during a turn whose end the harness will announce. That is most of a pane's day.
	busyGlanceGap = 400 * time.Millisecond
)

func (w *Watcher) announcesWork() bool {
	if w.status.heard {
		return w.status.activity() == Working
	}
	return w.rules.Title.Busy != "" && w.turn.title == Working
}

func (w *Watcher) glance(now time.Duration, seen *reading) {
	w.dialog = seen.dialog
	w.followFooter(now, seen)
	w.showsBackground = seen.background && !w.status.heard
	progress := seen.progress()
	if progress != w.retries.progress && !w.retries.stillShows(seen.retry) {
		w.retries = retries{}
	}
	w.retries.progress = progress
	switch {
	case seen.retry == nil:
		w.retries.current = nil
	case !w.status.heard || w.status.activity() == Working:
		w.retrying(now, *seen.retry)
	}
	if seen.byDialog {
		w.failAtDialog(now, seen)
	}
	if seen.shape == answered && w.turnSinceFailure && !w.status.heard && !w.hasUserPatternFailure() {
		w.recoverIfFailed(now)
	}
}

// failAtDialog leaves the dialog to the scanner only where a person can wait for that.
func (w *Watcher) failAtDialog(now time.Duration, seen *reading) {
	failure := *seen.failure
	switch {
	case w.unresolved != nil && !w.turnSinceFailure, w.status.pending.active:
		return
	case w.status.heard:
		failure.Evidence = ByStatus
	case w.turn.title != "":
		failure.Evidence = ByTitle
	case w.options.Unattended == nil:
		return
	}
	failure.Wrapped = true
	w.turn.open = false
	w.note(Note{Counted: true, Text: failure.Text, Why: "the harness opened a dialog about it"})
	w.fail(now, failure)
}

func (w *Watcher) hasUserPatternFailure() bool {
	return w.unresolved != nil && slices.Contains(w.options.Patterns, w.unresolved.Pattern)
}
