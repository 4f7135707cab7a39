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

// Loss says what would be lost if the harness were stopped now, such as "your draft", or nothing.
func (r *Run) Loss() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.state.Phase != Running:
		return ""
	case r.state.Activity.InTurn(), r.state.Activity == Waiting:
		return "the running turn"
	case r.keyboard.isDrafting(r.keyboard.typedAt):
		return "your draft"
	case r.state.Failure != nil && r.state.Failure.continues:
		return "the scheduled continue"
	}
	return ""
}
