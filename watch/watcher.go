// Package watch turns evidence about a harness into findings. It does no I/O and
// reads no clock: every call says what time it is, counted from the harness's start,
// so a live run and a recording get the same verdict.
//
// Only what the harness says in its own voice counts.
package watch

import (
	"cmp"
	"slices"
	"time"
)

// glanceGap is how often a changing screen is read for retries, dialogs and recovery.
const glanceGap = 200 * time.Millisecond

// Options say how to watch one run.
type Options struct {
	Timing Timing
	// Patterns count on any row, as Auth.
	Patterns []string
	// ScreenOnly ignores status reports.
	ScreenOnly bool
	// RulesAtExitOnly keeps the harness's screen rules for explaining a failed exit.
	RulesAtExitOnly bool
	// PatternsOnly is for a command that is no known harness: its text is not read.
	PatternsOnly bool
	// Resumed says that the screen starts with an old conversation, whose errors do not count.
	Resumed bool
	// Print says that output comes through Output and not a screen; JSON, that it is events.
	Print, JSON bool
	// Unattended is nil if a person or a program is there to end the run.
	Unattended *Unattended
	// Explain keeps Notes.
	Explain bool
}

// Watcher follows one run. It is not safe for concurrent use.
type Watcher struct {
	rules      Rules
	options    Options
	anyRow     []Message
	findings   []Finding
	unresolved *Failure
	notes      []Note

	status   status
	scanner  scanner
	stream   stream
	retries  retries
	endTimer endTimer

	turnSinceFailure bool          // a turn has begun since the unresolved failure
	unscanned        bool          // the screen has changed since a poll found nothing
	glanceAt         time.Duration // zero if the screen has not changed since it was read
	dialog           string        // an open dialog, as the screen shows it
}

// New returns a watcher at time zero.
func New(rules Rules, options Options) *Watcher {
	w := &Watcher{rules: rules, options: options, status: newStatus(), scanner: newScanner(options.Timing)}
	if len(options.Patterns) > 0 {
		w.anyRow = []Message{{Class: Auth, Phrases: options.Patterns}}
	}
	w.rules.Custom = slices.Concat(w.anyRow, rules.Custom)
	if len(rules.Layout.Rows) == 0 && !options.RulesAtExitOnly {
		w.anyRow = w.rules.Custom
	}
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
	stated := w.status.activity()
	switch {
	case w.unresolved != nil && stated != Working && w.retries.current == nil:
		return Errored
	case w.Asks(), w.dialog != "" && stated != Done: // not every dialog is reported
		return Waiting
	case w.retries.current != nil:
		return Retrying
	}
	return stated
}

// readsLayout reports whether the harness's own screen rules apply while it runs.
func (w *Watcher) readsLayout() bool {
	return len(w.rules.Layout.Rows) > 0 && !w.options.RulesAtExitOnly && !w.options.Print
}

// scans reports whether a screen match could become a failure.
func (w *Watcher) scans() bool {
	return !w.scanner.finished && w.unresolved == nil && !w.options.Print &&
		(len(w.anyRow) > 0 || w.readsLayout() && !w.status.heard)
}

// Changed says that the screen has changed.
func (w *Watcher) Changed(now time.Duration) {
	if !w.unscanned {
		w.scanner.skipTo(now)
		w.unscanned = true
	}
	if w.glanceAt == 0 && w.readsLayout() {
		w.glanceAt = now + glanceGap
	}
	w.putOffEnding(now)
}

// Submitted says that the user pressed Enter on this screen. After a new prompt, errors are no longer old ones.
func (w *Watcher) Submitted(screen Screen) {
	if w.options.Resumed && w.rules.InputBox(screen).State == Draft {
		w.options.Resumed = false
	}
}

// Due returns when Look should next be called. A still screen is never due.
func (w *Watcher) Due() (at time.Duration, ok bool) {
	consider := func(when time.Duration, wanted bool) {
		if wanted && (!ok || when < at) {
			at, ok = when, true
		}
	}
	consider(w.status.pending.lookAt, w.status.pending.active)
	consider(w.glanceAt, w.glanceAt != 0)
	consider(w.scanner.next, w.pollsAhead())
	consider(w.stuckAt())
	consider(w.endTimer.endsAt, w.endTimer.pending != "" && !w.endTimer.reached)
	consider(w.silentAt())
	return at, ok
}

func (w *Watcher) pollsAhead() bool { return w.scans() && (w.unscanned || w.scanner.confirming) }

// Look does what is due by now.
func (w *Watcher) Look(now time.Duration, screen Screen) {
	seen := w.rules.read(screen)
	if w.status.pending.active && now >= w.status.pending.lookAt {
		w.settle(now, seen, false)
	}
	if w.glanceAt != 0 && now >= w.glanceAt {
		w.glance(now, seen)
	}
	if w.pollsAhead() && now >= w.scanner.next {
		match := w.screenMatch(screen, seen, ByScreen)
		w.unscanned = match != nil
		if confirmed := w.scanner.poll(textOf(screen.Rows), match); confirmed != nil {
			w.explainScreen(seen, confirmed)
			w.fail(now, *confirmed)
		}
	}
	w.checkStuck(now)
	w.updateEnding(now)
}

func (w *Watcher) glance(now time.Duration, seen reading) {
	w.glanceAt, w.dialog = 0, seen.dialog
	if progress := seen.progress(); progress != w.retries.progress {
		w.retries = retries{progress: progress}
	}
	if w.retries.current != nil && seen.retry == nil {
		w.retries.current = nil
	} else if seen.retry != nil && (!w.status.heard || w.status.activity() == Working) {
		w.retrying(now, *seen.retry)
	}
	if seen.answered && !w.status.heard && w.unresolved != nil && !w.isUserPattern(w.unresolved) {
		w.recover(now)
	}
}

func (w *Watcher) isUserPattern(f *Failure) bool {
	return slices.Contains(w.options.Patterns, f.Pattern)
}

// screenMatch applies the screen rules. They yield to a harness that states its own status.
func (w *Watcher) screenMatch(screen Screen, seen reading, evidence Evidence) *Failure {
	if w.status.vouches() {
		return nil
	}
	if seen.failure != nil && w.readsLayout() && !w.status.heard && !w.options.Resumed {
		seen.failure.Evidence = evidence
		return seen.failure
	}
	return screen.findOnAnyRow(w.anyRow, evidence)
}

func (w *Watcher) fail(now time.Duration, failure Failure) {
	if failure.Pattern == "" {
		failure.Pattern = "error"
	}
	if failure.Evidence != ByStatus {
		failure.Wrapped = !w.options.Print
	}
	failure.InWindow = now <= w.options.Timing.Window
	failure.Continues = failure.Continues && w.options.Unattended == nil // an unattended harness is stopped
	w.unresolved = &failure
	w.turnSinceFailure = false
	w.retries = retries{}
	w.scanner.confirming = false
	w.findings = append(w.findings, Finding{At: now, Failure: &failure})
}

func (w *Watcher) recover(now time.Duration) {
	if w.retries = (retries{}); w.unresolved != nil {
		w.unresolved, w.unscanned = nil, false
		w.findings = append(w.findings, Finding{At: now})
	}
}
