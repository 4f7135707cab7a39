package watch

import (
	"cmp"
	"time"
)

// longestBackoff is more than any harness waits between two attempts. After a
// longer silence the last attempt may be a slow success.
const longestBackoff = 65 * time.Second

// retries is an unbroken spell of retrying.
type retries struct {
	current     *Retry // nil between attempts
	announced   Retry
	begun       bool
	reported    bool // by a plugin, and not on the screen
	since, last time.Duration
	progress    string // what the screen showed before the spell
}

// stillShows tells a redraw of the conversation above a retry from progress, which would have ended the retry.
func (r *retries) stillShows(retry *Retry) bool {
	return r.current != nil && retry != nil && retry.Attempt >= r.current.Attempt
}

func (w *Watcher) retrying(now time.Duration, retry Retry) {
	r := &w.retries
	if !r.begun || retry.Attempt != r.announced.Attempt {
		r.announced = retry
		w.findings = append(w.findings, Finding{At: now, Retry: &retry})
	}
	if !r.begun {
		r.begun = true
		r.since = now
	}
	r.current = &retry
	r.last = now
	w.checkStuck(now)
	w.checkHopeless(now, retry)
}

// Incorrect API key
const namesKey Pattern = `(?i)api.key`

// checkHopeless fails at once where a retry cannot help.
func (w *Watcher) checkHopeless(now time.Duration, retry Retry) {
	if w.unresolved != nil {
		return
	}
	failure := w.rules.failureOf(retry.Cause, w.retryEvidence())
	isDeadKey := failure.Class == Auth && w.rules.KeysAreFinal && namesKey.Matches(failure.Pattern)
	if failure.Class == Billing || isDeadKey {
		failure.Stuck = true
		failure.Early = true
		w.fail(now, failure)
	}
}

// recoverFromEarly follows progress, which shows that a retry has helped after all.
func (w *Watcher) recoverFromEarly(now time.Duration) {
	if w.hasFailedEarly() {
		w.recoverIfFailed(now)
	}
}

func (w *Watcher) hasFailedEarly() bool { return w.unresolved != nil && w.unresolved.Early }

func (w *Watcher) retryEvidence() Evidence {
	switch {
	case w.retries.reported:
		return ByStatus
	case w.options.Print:
		return ByEvents
	}
	return ByScreen
}

// stuckAt is when the spell becomes a failure. A retry on the screen is alive for as long as it shows.
func (w *Watcher) stuckAt() (time.Duration, bool) {
	r := &w.retries
	limit := w.options.Timing.RetryLimit
	alive := !w.options.Print || r.since+limit-r.last <= longestBackoff
	return r.since + limit, limit > 0 && r.current != nil && w.unresolved == nil && alive
}

func (w *Watcher) checkStuck(now time.Duration) {
	if at, ok := w.stuckAt(); !ok || now < at {
		return
	}
	failure := w.rules.failureOf(cmp.Or(w.retries.current.Cause, "retrying"), w.retryEvidence())
	failure.Stuck = true
	if failure.Class == Other {
		failure.diagnose(diagnosis{class: Network, pattern: "retrying"})
	}
	w.fail(now, failure)
}
