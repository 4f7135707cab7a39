package display

import (
	"time"

	"golang.org/x/time/rate"
)

// A change is drawn as it comes, which needs no timer. Only changes that keep coming faster than this wait.
const (
	frameGap   = 16 * time.Millisecond
	frameBurst = 8
	// echoChanges is how many changes after a key never wait. The echo need not be the first.
	echoChanges = 4
)

// Nobody can read a flood, so its frames wait for a lull, or for floodGap.
const (
	floodBytes = 64 << 10 // between two frames
	floodLull  = 4 * time.Millisecond
	floodGap   = 80 * time.Millisecond
)

// step is what to do now. An alarm rings after frameGap.
type step struct{ draw, setAlarm bool }

// pacer decides when the live pane's changes are drawn. It sets no alarm while there are none.
type pacer struct {
	frames   *rate.Limiter
	echoes   int
	alarmSet bool
	undrawn  bool

	changedAt time.Time
	drawnAt   time.Time
	written   int64 // at the last frame
}

func newPacer() pacer {
	return pacer{frames: rate.NewLimiter(rate.Every(frameGap), frameBurst)}
}

func (p *pacer) expectEcho() { p.echoes = echoChanges }

func (p *pacer) changed(now time.Time) step {
	p.changedAt = now
	p.undrawn = true
	switch {
	case p.echoes > 0:
		p.echoes--
		return step{draw: true}
	case p.alarmSet:
		return step{}
	case p.frames.AllowN(now, 1):
		return step{draw: true}
	}
	p.alarmSet = true
	return step{setAlarm: true}
}

// rang takes how much the pane has been written so far. The alarm goes on for as long as output does.
func (p *pacer) rang(now time.Time, written int64) step {
	stillComing := now.Sub(p.changedAt) < floodLull
	flooding := stillComing && written-p.written > floodBytes
	p.alarmSet = stillComing
	waits := flooding && now.Sub(p.drawnAt) < floodGap
	return step{draw: p.undrawn && !waits, setAlarm: p.alarmSet}
}

func (p *pacer) drew(now time.Time, written int64) {
	p.undrawn = false
	p.drawnAt = now
	p.written = written
}
