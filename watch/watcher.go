// Package watch turns evidence about a harness into findings. It does no I/O and
// reads no clock: every call says what time it is, counted from the harness's start,
// so a live run and a recording get the same verdict.
//
// Only the harness's own errors count.
package watch

import (
	"cmp"
	"slices"
	"time"
)

// Options say how to watch one run.
type Options struct {
	Timing Timing
	// Patterns count on any row, as Auth.
	Patterns []string
	// ScreenOnly ignores status reports and the title.
	ScreenOnly bool
	// RulesAtExitOnly turns the scanner off for the harness's screen rules.
	RulesAtExitOnly bool
	// PatternsOnly is for a command that is no known harness: its text is not read.
	PatternsOnly bool
	// Resumed says that the screen starts with an old conversation, whose errors do not count.
	Resumed bool
	// Continued says that it starts with an old conversation too, and that the harness has a new prompt.
	Continued bool
	// FreshPrompt says that the harness starts a new conversation with a prompt.
	FreshPrompt bool
	// Print says that output comes through Output and not a screen; JSON, that it is events.
	Print, JSON bool
	// Steered says that a program sends the turns of print mode, and may send none.
	Steered bool
	// Unattended is nil if a person or a program is there to end the run.
	Unattended *Unattended
	// StallTimeout is how long the harness may make no progress. Zero is for ever.
	StallTimeout time.Duration
	// Explain keeps Notes.
	Explain bool
}

// Watcher follows one run. It is not safe for concurrent use.
type Watcher struct {
	rules   Rules
	options Options
	anyRow  []Message

	findings         []Finding
	notes            []Note
	unresolved       *Failure
	turnSinceFailure bool

	// Each source of evidence has its state, and its file.
	status   status
	turn     turn
	scanner  scanner
	stream   stream
	retries  retries
	endTimer endTimer
	headway  headway

	unscanned       bool          // the screen has changed since a poll found nothing
	glanceAt        time.Duration // zero if the screen has not changed since it was read
	dialog          string        // an open dialog, as the screen shows it
	showsBackground bool
}

// New returns a watcher at time zero.
func New(rules Rules, options Options) *Watcher {
	w := &Watcher{rules: rules, options: options, status: newStatus(), scanner: newScanner(options.Timing)}
	if len(options.Patterns) > 0 {
		w.anyRow = []Message{{Class: Auth, Phrases: options.Patterns}}
	}
	w.rules.known = knownRows{}
	w.rules.Custom = slices.Concat(w.anyRow, rules.Custom)
	if len(rules.Layout.Rows) == 0 && !options.RulesAtExitOnly {
		w.anyRow = w.rules.Custom
	}
	w.turn = turn{open: options.FreshPrompt, prompted: options.FreshPrompt}
	w.updateEnding(0)
	return w
}

// Findings returns what has been found since the last call.
func (w *Watcher) Findings() []Finding {
	findings := w.findings
	w.findings = nil
	return findings
}

// Unresolved returns the failure that no later turn has cleared, if there is one.
func (w *Watcher) Unresolved() *Failure { return w.unresolved }

// State returns what the harness is doing.
func (w *Watcher) State() State {
	state := State{Activity: w.activity(), Background: w.background(), Silent: w.endTimer.silent}
	state.Session = w.stream.session
	if w.headway.quiet {
		state.QuietAfter = w.lastDeed()
	}
	if w.scanner.confirming {
		state.ConfirmAt = w.scanner.next
	}
	if w.endTimer.reached {
		state.Ending = w.endTimer.pending
	}
	switch state.Activity {
	case Waiting:
		state.Dialog = cmp.Or(w.status.question(), w.dialog)
	case Retrying:
		state.Retry = *w.retries.current
	}
	return state
}

func (w *Watcher) activity() Activity {
	told := w.status.activity()
	if !w.status.heard {
		told = w.turn.activity()
	}
	isStalled := w.unresolved != nil && w.unresolved.Class == Stalled && w.headway.at < w.headway.stalledAt
	isHopeless := w.hasFailedEarly()
	atWork := told == Working && (w.status.heard || w.turnSinceFailure) && !isStalled && !isHopeless
	switch {
	case w.unresolved != nil && !atWork && w.retries.current == nil:
		return Errored
	case w.Asks(), w.dialog != "" && (told != Done || !w.status.heard): // not every dialog is reported
		return Waiting
	case w.retries.current != nil:
		return Retrying
	}
	return told
}

// Asks reports whether the harness says that it waits at a dialog.
func (w *Watcher) Asks() bool {
	return len(w.status.dialogs) > 0 || !w.status.heard && w.turn.title == Waiting
}

// readsLayout reports whether the screen is read while the harness runs.
func (w *Watcher) readsLayout() bool {
	hasTitle := w.rules.Title.Busy != ""
	return !w.options.Print && (hasTitle || len(w.rules.Layout.Rows) > 0 && !w.options.RulesAtExitOnly)
}

// scansLayout reports whether the scanner applies the harness's own screen rules.
func (w *Watcher) scansLayout() bool {
	return w.readsLayout() && !w.options.RulesAtExitOnly && !w.status.heard && !w.turn.everBusy
}

// scans reports whether a screen match could become a failure.
func (w *Watcher) scans() bool {
	return !w.scanner.finished && w.unresolved == nil && !w.options.Print && (len(w.anyRow) > 0 || w.scansLayout())
}

// Changed says that the screen has changed.
func (w *Watcher) Changed(now time.Duration) {
	if !w.unscanned {
		w.scanner.skipTo(now)
		w.unscanned = true
	}
	if w.glanceAt == 0 && (w.readsLayout() || w.options.Unattended != nil) {
		w.glanceAt = now + glanceGap
		if w.announcesWork() {
			w.glanceAt = now + busyGlanceGap
		}
	}
	w.putOffEnding(now)
}

// Due returns when Look should next be called. A still screen is never due for long.
func (w *Watcher) Due() (at time.Duration, ok bool) {
	consider := func(when time.Duration, wanted bool) {
		if wanted && (!ok || when < at) {
			at = when
			ok = true
		}
	}
	consider(w.status.pending.lookAt, w.status.pending.active)
	consider(w.turn.lookAt, w.turn.lookAt != 0)
	consider(w.glanceAt, w.glanceAt != 0)
	consider(w.scanner.next, w.pollsAhead())
	consider(w.stuckAt())
	consider(w.endTimer.endsAt, w.endTimer.pending != "" && !w.endTimer.reached)
	consider(w.silentAt())
	consider(w.stallAt())
	return at, ok
}

func (w *Watcher) pollsAhead() bool { return w.scans() && (w.unscanned || w.scanner.confirming) }

// Look does what is due by now.
func (w *Watcher) Look(now time.Duration, screen Screen) {
	seen := w.rules.read(screen)
	if w.status.pending.active && now >= w.status.pending.lookAt {
		w.settle(now, &seen, false)
	}
	if w.readsLayout() {
		w.glance(now, &seen)
	}
	w.glanceAt = 0
	w.stream.work.noteScreen(&seen)
	w.followTurn(now, &seen)
	if w.pollsAhead() && now >= w.scanner.next {
		w.poll(now, screen, &seen)
	}
	if w.watchesHeadway() && !w.options.Print {
		w.screenHeadway(now, screen, &seen)
	}
	w.checkStuck(now)
	w.checkStall(now)
	w.updateEnding(now)
}

func (w *Watcher) poll(now time.Duration, screen Screen, seen *reading) {
	match := w.screenMatch(screen, seen, ByScreen)
	w.unscanned = match != nil
	if confirmed := w.scanner.poll(textOf(screen.Rows), match); confirmed != nil {
		w.explainScreen(seen, confirmed)
		w.fail(now, *confirmed)
	}
}

// screenMatch applies the screen rules. They yield to a harness that reports its own status.
func (w *Watcher) screenMatch(screen Screen, seen *reading, evidence Evidence) *Failure {
	if w.status.vouches() {
		return nil
	}
	if seen.failure != nil && w.scansLayout() && !w.showsOldTurn(seen) && w.turn.title != Working {
		seen.failure.Evidence = evidence
		return seen.failure
	}
	return screen.findOnAnyRow(w.anyRow, evidence)
}

func (w *Watcher) fail(now time.Duration, failure Failure) {
	failure.Pattern = cmp.Or(failure.Pattern, "error")
	if failure.Evidence != ByStatus {
		failure.Wrapped = !w.options.Print
	}
	failure.InWindow = now <= w.options.Timing.Window
	failure.Continues = failure.Continues && w.options.Unattended == nil // an unattended harness is stopped
	w.unresolved = &failure
	w.turnSinceFailure = false
	w.turn.open = w.turn.open && w.turn.title == Working
	w.retries = retries{}
	w.scanner.confirming = false
	w.findings = append(w.findings, Finding{At: now, Failure: &failure})
}

// recover follows a good turn.
func (w *Watcher) recover(now time.Duration) {
	w.retries = retries{}
	w.recoverIfFailed(now)
}

func (w *Watcher) recoverIfFailed(now time.Duration) {
	if w.unresolved != nil {
		w.unresolved = nil
		w.unscanned = false
		w.findings = append(w.findings, Finding{At: now})
	}
}
