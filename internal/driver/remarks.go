package driver

import (
	"fmt"
	"os"

	"tackup/internal/monitor"
	"tackup/internal/stdin"
	"tackup/watch"
)

const openInputHint = "Its standard input is still open, and it may be waiting for the end of that: try </dev/null."

// remarks tell the reader of an unattended run's stderr how it is going, and why it may last.
type remarks struct {
	journal    *journal
	conditions monitor.Conditions
	input      *os.File
}

func (r remarks) onChange(before, now watch.State) {
	if now.QuietAfter != "" && before.QuietAfter == "" {
		const quiet = "no progress for %.0f minutes. The last that it did: \"%s\". %s"
		deed := r.journal.Describer.Brief(now.QuietAfter)
		hint := r.hintAfter(now.QuietAfter)
		if hint == "" {
			hint = "--stall-timeout would end such a run."
		}
		r.journal.notice(fmt.Sprintf(quiet, watch.QuietTime.Minutes(), deed, hint))
	}
	if r.conditions.Mode != monitor.Unattended {
		return
	}
	if now.Activity != before.Activity && isWorthSaying(now.Activity) {
		r.journal.notice(fmt.Sprintf("%s is %s", r.conditions.Harness, now.Activity))
	}
	if now.Silent && !before.Silent && r.journal.Attempts() == 1 {
		const silent = "'%s' does not report its status, so this run lasts until it exits"
		r.journal.notice(fmt.Sprintf(silent, r.conditions.Harness))
	}
	if now.Background > 0 && before.Background == 0 {
		r.journal.notice("the harness has started background work, and the run will wait for it")
	}
}

// isWorthSaying leaves out a retry and a failure, which have lines of their own.
func isWorthSaying(activity watch.Activity) bool {
	return activity == watch.Working || activity == watch.Waiting || activity == watch.Done
}

// hintAfter names the likely cause of a silence that began with the given deed, if there is one.
func (r remarks) hintAfter(lastDeed string) string {
	mentionsInput := lastDeed == watch.NothingYet || readsInput.Matches(lastDeed)
	if mentionsInput && stdin.IsOpen(r.input) {
		return openInputHint
	}
	return ""
}

// Reading additional input from stdin...
const readsInput watch.Pattern = `(?i)\bstdin\b`
