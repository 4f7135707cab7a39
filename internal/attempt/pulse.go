package attempt

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"tackup/internal/monitor"
	"tackup/term/proc"
	"tackup/watch"
)

// pulse looks for signs of work that an unattended harness's output does not show: a tool that is
// running, or a session file that grows. In plain print mode there may be no other.
type pulse struct {
	child *proc.Child
	files func(session string) []string
	last  time.Time
	timer *time.Ticker // nil if someone else decides when the harness ends
}

func newPulse(spec Spec, child *proc.Child) *pulse {
	p := &pulse{child: child, last: time.Now()}
	conditions := spec.Conditions
	if conditions.HasUser() {
		return p
	}
	isSilent := conditions.Mode == monitor.Print && (!conditions.JSON || spec.OneDocument)
	if isSilent {
		p.files = spec.SessionFiles
	}
	const looksPerTimeout = 4
	const shortestGap = 10 * time.Millisecond
	p.timer = time.NewTicker(max(cmp.Or(conditions.StallTimeout, watch.QuietTime)/looksPerTimeout, shortestGap))
	return p
}

func (p *pulse) beats() <-chan time.Time {
	if p.timer == nil {
		return nil
	}
	return p.timer.C
}

// look follows a beat.
func (p *pulse) look(live *monitor.Live, session string) {
	since := p.last
	p.last = time.Now()
	if p.child.HasDetachedDescendant() || p.hasWritten(session, since) {
		live.Apply(monitor.Step{Kind: monitor.Alive})
	}
}

func (p *pulse) hasWritten(session string, since time.Time) bool {
	if p.files == nil {
		return false
	}
	for _, pattern := range p.files(session) {
		paths, _ := filepath.Glob(pattern) // a bad pattern finds nothing
		for _, path := range paths {
			info, err := os.Stat(path)
			if err == nil && info.ModTime().After(since) {
				return true
			}
		}
	}
	return false
}
