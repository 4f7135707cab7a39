package driver

import (
	"fmt"
	"time"

	"tackup/watch"
)

// How long an unattended harness may stay in a state that only a person could end.
const (
	lastFrameWait  = 100 * time.Millisecond // "done" comes just before the frame that shows it
	dialogWait     = time.Second            // a hook may answer the dialog
	noPromptWait   = 2 * time.Second
	firstTurnWait  = 30 * time.Second // a harness is idle for a while before it takes its prompt
	firstStateWait = 10 * time.Second
)

// patience times the state that an unattended harness is in.
type patience struct {
	activity watch.Activity
	until    time.Duration // zero if the state may last
}

// checkPatience ends an unattended run that is done, or can never be.
func (p *pane) checkPatience(now time.Duration) (ending, bool) {
	activity := p.shown.Activity
	if activity == watch.Idle && p.patience.activity == watch.Done {
		activity = watch.Done
	}
	if activity != p.patience.activity {
		p.patience = patience{activity: activity}
		if wait := p.waitFor(activity); wait > 0 {
			p.patience.until = now + wait
		}
	}
	if p.patience.until == 0 || now < p.patience.until {
		return ending{}, false
	}
	switch activity {
	case watch.Waiting:
		dialog := excerptOf(p.safe(p.shown.Dialog), "")
		return ending{blocked: fmt.Sprintf("it waits at a dialog that nobody can answer: \"%s\". Nothing was approved.", dialog)}, true
	case watch.Idle:
		return ending{blocked: "it is idle with no prompt. Pass one as an argument, or use its print mode."}, true
	case watch.Running:
		if p.patience.until = 0; !p.shown.Stated {
			p.notice(fmt.Sprintf("'%s' states no status, so this run lasts until it exits", p.harness.Name))
		}
		return ending{}, false
	default:
		return ending{}, true
	}
}

func (p *pane) waitFor(activity watch.Activity) time.Duration {
	switch {
	case activity == watch.Done:
		return max(p.options.IdleOnComplete, lastFrameWait)
	case activity == watch.Waiting:
		return dialogWait
	case activity == watch.Idle && (p.call.HasPrompt || p.options.Stdio.In != nil):
		return firstTurnWait
	case activity == watch.Idle:
		return noPromptWait
	case activity == watch.Running && p.harness.States && !p.options.ScreenOnly:
		return firstStateWait
	case activity == watch.Running && !p.shown.Stated && p.attempts == 1:
		return time.Nanosecond
	}
	return 0
}
