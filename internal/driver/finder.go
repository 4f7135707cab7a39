package driver

import (
	"time"

	"tackup/harnesses"
	"tackup/internal/monitor"
)

// A CLI notes its session as it starts, so the looks come soon, and stop.
const (
	firstSessionLook = 100 * time.Millisecond
	lastSessionLook  = 2 * time.Second
)

// sessionFinder asks a running harness's files for its session, which its output may never name.
type sessionFinder struct {
	find  func() string
	gap   time.Duration
	looks <-chan time.Time // nil once there is no point in another
}

// newSessionFinder sets no timer for a pane, whose turns show when to look.
func newSessionFinder(harness harnesses.Harness, env harnesses.Env, pid int, mode monitor.Mode) *sessionFinder {
	ofProcess := harness.Sessions.OfProcess
	if ofProcess == nil {
		return &sessionFinder{find: func() string { return "" }}
	}
	finder := &sessionFinder{find: func() string { return ofProcess(env, pid) }}
	if mode == monitor.Print {
		finder.gap = firstSessionLook
		finder.looks = time.After(firstSessionLook)
	}
	return finder
}

// look follows one of looks.
func (f *sessionFinder) look() (session string) {
	session = f.find()
	f.gap += f.gap / 2
	f.looks = nil
	if session == "" && f.gap <= lastSessionLook {
		f.looks = time.After(f.gap)
	}
	return session
}
