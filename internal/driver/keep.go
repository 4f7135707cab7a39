package driver

import (
	"time"

	"tackup/watch"
)

// judge says whether a failure stops the harness, or why one that would does not.
func (p *pane) judge(failure watch.Failure) (kept string, stops bool) {
	switch {
	case !p.options.Attended:
		return "", true
	case !failure.Class.Policy().Stops, p.options.KeepOnFailure, p.now() > p.options.Timing.Window:
		return "still running", false
	case failure.Continues:
		return "still running, to continue by itself", false
	case !p.detachUnlessDrafting(p.isDrafting):
		return "still running, with your draft", false
	}
	return "", true
}

// isDrafting errs towards yes. The keys count where the box cannot be read or has yet to show them.
func (p *pane) isDrafting(typedAt time.Time) bool {
	switch box := p.harness.Rules.InputBox(p.screen()); {
	case box.State == watch.Draft && p.harness.Rules.Layout.Placeholder != "": // or the draft may be a placeholder
		return true
	case box.State == watch.Empty:
		return time.Since(typedAt) < echoWait
	}
	return !typedAt.IsZero()
}

// mayRestart takes a second request if the first would lose something.
func (p *pane) mayRestart() bool {
	loss := "cancels the automatic continue"
	if standing := p.watcher.Standing(); standing == nil || !standing.Continues {
		loss = "discards your draft"
		if p.detachUnlessDrafting(p.isDrafting) {
			return true
		}
	}
	if p.warned {
		return true
	}
	p.warned = true
	p.update(func(s *State) { s.Notice = "that " + loss + ": do it again to confirm" })
	return false
}
