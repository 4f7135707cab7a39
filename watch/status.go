package watch

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A harness reports its failure just before it draws it. The screen is read until
// it shows the error twice alike: it holds Codex's reason, and Claude Code's plan to go on.
const (
	settleGap     = 15 * time.Millisecond
	settleWithMsg = 150 * time.Millisecond
	settleWithout = time.Second // the class depends on it, and a wrong class is worse than a late one

	maxReport = 64 << 10
)

// report is one program status report (OSC 7501).
type report struct {
	state, id, kind, message string
	// A plugin of ours adds these.
	session string
	retry   int
}

// parseReport rejects a report that it cannot trust, so that damage never reads as "done".
func parseReport(body string) (report, bool) {
	if len(body) > maxReport {
		return report{}, false
	}
	fields := map[string]string{}
	for pair := range strings.SplitSeq(body, ":") {
		key, value, ok := strings.Cut(pair, "=")
		_, repeated := fields[key]
		if repeated || !ok && pair != "" {
			return report{}, false
		}
		fields[key] = value
	}
	r := report{state: fields["state"], id: fields["id"], kind: fields["kind"], session: fields["session"]}
	r.retry, _ = strconv.Atoi(fields["retry"]) // zero is no retry
	message, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(fields["msg"], "="))
	if err == nil {
		r.message = strings.ToValidUTF8(string(message), "\uFFFD")
	}
	known := slices.Contains([]string{"idle", "working", "done", "blocked", "error", "clear"}, r.state)
	return r, known && (err == nil || r.state != "done")
}

// status is what a harness has reported.
type status struct {
	heard    bool
	root     string // the state of the record with no id
	hadTurn  bool
	finished bool              // the last turn was reported done
	dialogs  map[string]string // messages of the blocked records, by id
	working  map[string]string // and of the working ones, apart from the root
	pending  reportedFailure
}

func newStatus() status { return status{dialogs: map[string]string{}, working: map[string]string{}} }

// reportedFailure waits for the screen to catch up.
type reportedFailure struct {
	active           bool
	report           report
	lookAt, deadline time.Duration
	lastSeen         string
}

func (s *status) activity() Activity {
	switch {
	case s.root == "working", s.pending.active:
		return Working
	case s.root == "done":
		return Done
	case s.root == "idle", s.root == "error":
		return Idle
	}
	return Running
}

// vouches reports whether the harness says that all is well. Codex goes from done to idle at the first key.
func (s *status) vouches() bool { return s.root == "working" || s.finished }

// question returns what the first open dialog asks, if it says.
func (s *status) question() string {
	if len(s.dialogs) == 0 {
		return ""
	}
	return s.dialogs[slices.Min(slices.Collect(maps.Keys(s.dialogs)))]
}

// Status takes the body of a status report.
func (w *Watcher) Status(now time.Duration, body string) {
	r, ok := parseReport(body)
	if !ok {
		w.note(Note{Text: body, Why: "it is a malformed status report"})
	}
	if !ok || w.options.ScreenOnly {
		return
	}
	w.stream.session = cmp.Or(r.session, w.stream.session)
	if w.options.Print { // where the events and the exit give the verdict
		w.printStatus(now, r)
		w.updateEnding(now)
		return
	}
	s := &w.status
	// "clear" is all that a harness says if it leaves from a first-run dialog.
	s.heard = s.heard || r.state != "clear"
	if !w.scans() {
		w.scanner.confirming = false
	}
	fails := w.reportsFailure(r)
	wasAtWork := len(s.working) > 0
	s.trackRecord(r, fails)
	if wasAtWork || r.id == "" && r.state != s.root {
		w.Alive(now)
	}
	if r.id == "" { // a subagent's or a shell's record never decides the verdict
		w.rootStatus(now, r, fails)
		w.reportedRetry(now, r)
	}
	w.updateEnding(now)
}

func (w *Watcher) printStatus(now time.Duration, r report) {
	if r.retry == 0 && !w.retries.reported {
		w.Alive(now)
	}
	w.reportedRetry(now, r)
}

// reportedRetry takes a report that is not a subagent's. A plugin says "working" again as each retry begins.
func (w *Watcher) reportedRetry(now time.Duration, r report) {
	switch {
	case r.retry > 0:
		w.retries.reported = true
		w.retrying(now, Retry{Cause: r.message, Attempt: r.retry})
	case w.retries.reported:
		w.retries.current = nil
	}
}

func (w *Watcher) reportsFailure(r report) bool {
	if r.id != "" {
		return false
	}
	if r.state == "blocked" && r.kind == "auth" {
		// A login that the user asked for also blocks on auth, but it ends no turn.
		return w.status.root == "working" || w.rules.classify(r.message).class != Other
	}
	if r.state == "blocked" && r.kind != "permission" { // a dialog about a limit
		return w.rules.startsAsError(r.message) && w.rules.classify(r.message).class == UsageLimit
	}
	return r.state == "error"
}

func (w *Watcher) rootStatus(now time.Duration, r report, fails bool) {
	s := &w.status
	switch {
	case fails && s.root != "error":
		wait := settleWithMsg
		if r.message == "" {
			wait = settleWithout
		}
		s.pending = reportedFailure{active: true, report: r, lookAt: now + settleGap, deadline: now + wait}
	case r.state == "done", r.state == "working" && s.pending.active:
		w.settle(now, new(reading), true)
	}
	if r.state == "working" && s.root != "working" {
		w.turnSinceFailure = true
	}
	s.root = r.state
	s.hadTurn = s.hadTurn || r.state == "working" || r.state == "done"
	if fails {
		s.root = "error"
	}
	if s.root != "idle" && s.root != "clear" {
		s.finished = s.root == "done"
	}
	if s.root == "done" {
		w.recover(now)
	} else if s.root != "working" {
		w.retries = retries{}
	}
}

// trackRecord keeps the records that wait at a dialog, and those beside the root that are working.
func (s *status) trackRecord(r report, fails bool) {
	delete(s.dialogs, r.id)
	delete(s.working, r.id)
	switch {
	case r.state == "blocked" && !fails && len(s.dialogs) < maxRecords:
		s.dialogs[r.id] = r.message
	case r.state == "working" && r.id != "" && len(s.working) < maxRecords:
		s.working[r.id] = r.message
	case r.state == "clear":
		isCleared := func(id, _ string) bool { return r.id == "" || strings.HasPrefix(id, r.id+"/") }
		maps.DeleteFunc(s.dialogs, isCleared)
		maps.DeleteFunc(s.working, isCleared)
	}
}

// settle turns a reported failure into a finding, once the screen has caught up or there is no more time.
func (w *Watcher) settle(now time.Duration, seen *reading, last bool) {
	p := &w.status.pending
	if !p.active {
		return
	}
	var shown Failure
	if seen.failure != nil {
		shown = *seen.failure
	} else if w.rules.classify(seen.unclaimed()).class != Other {
		shown.Text = seen.unclaimed() // in a small pane the error's first row has scrolled off
	}
	drawn := shown.Text != "" && shown.Text == p.lastSeen || len(w.rules.Layout.Rows) == 0
	if !drawn && !last && now < p.deadline {
		p.lastSeen = shown.Text
		p.lookAt = now + settleGap
		return
	}
	p.active = false
	failure := w.rules.failureOf(cmp.Or(p.report.message, shown.Text, noReason), ByStatus)
	failure.Wrapped = p.report.message == ""
	if failure.Class == Other && p.report.kind == "auth" {
		failure.Class = Auth
	}
	failure.Pattern = cmp.Or(failure.Pattern, "state="+p.report.state)
	// A small pane may hide the plan to go on, which a limit's reset time makes likely.
	mayBeHidden := seen.failure == nil && failure.Resets != "" && w.rules.Layout.Continues != ""
	failure.Continues = shown.Continues || mayBeHidden
	w.note(Note{Counted: true, Text: failure.Text, Why: "the harness reported state=" + p.report.state})
	w.fail(now, failure)
}
