package watch

import "time"

// Timing is the scanner's schedule, and how long a harness may retry.
type Timing struct {
	FastPoll    time.Duration `json:"fast_poll"`    // the gap between polls at first
	FastPeriod  time.Duration `json:"fast_period"`  // how long that lasts
	SlowPoll    time.Duration `json:"slow_poll"`    // the gap after that
	Window      time.Duration `json:"window"`       // no poll comes later
	StallPoll   time.Duration `json:"stall_poll"`   // the gap between snapshots after a hit
	StallBudget time.Duration `json:"stall_budget"` // how long a hit may wait for the screen to hold still
	RetryLimit  time.Duration `json:"retry_limit"`  // zero is for ever
}

// DefaultTiming returns the schedule that applies unless the settings change it.
func DefaultTiming() Timing {
	return Timing{
		FastPoll:    5 * time.Second,
		FastPeriod:  30 * time.Second,
		SlowPoll:    15 * time.Second,
		Window:      90 * time.Second,
		StallPoll:   10 * time.Second,
		StallBudget: 60 * time.Second,
		RetryLimit:  5 * time.Minute,
	}
}

// scanner polls the screen of a harness that gives no better evidence. A hit becomes a
// failure only when two snapshots in a row are the same and still show it, since a
// harness that is retrying keeps drawing. That wait counts against the window.
type scanner struct {
	Timing
	next     time.Duration
	finished bool

	confirming bool
	giveUpAt   time.Duration
	snapshot   string
}

func newScanner(timing Timing) scanner {
	s := scanner{Timing: timing}
	s.resume(0)
	return s
}

// resume schedules the poll that follows one, or a confirmation, that ended at elapsed.
func (s *scanner) resume(elapsed time.Duration) {
	gap := s.SlowPoll
	if elapsed < s.FastPeriod {
		gap = s.FastPoll
	}
	s.next = min(elapsed+gap, s.Window)
	s.finished = elapsed >= s.Window
	s.confirming = false
}

// skipTo passes over the polls before now, which had only an unchanged screen to look at.
func (s *scanner) skipTo(now time.Duration) {
	for !s.finished && !s.confirming && s.next < now {
		s.resume(s.next)
	}
}

// poll takes the screen that is due, with its match if it has one, and returns that match once it is confirmed.
func (s *scanner) poll(snapshot string, match *Failure) *Failure {
	now := s.next
	switch {
	case !s.confirming && match == nil:
		s.resume(now)
	case !s.confirming:
		s.confirming = true
		s.giveUpAt = now + s.StallBudget
		s.snapshot = snapshot
		s.next = now + s.StallPoll
	case snapshot == s.snapshot:
		s.resume(now)
		return match
	case now >= s.giveUpAt:
		s.resume(now)
	default:
		s.snapshot = snapshot
		s.next = now + s.StallPoll
	}
	return nil
}

// Valid reports whether the schedule comes to an end, in a fair number of polls.
func (t Timing) Valid() bool {
	const shortest, longest = 10 * time.Millisecond, 366 * 24 * time.Hour
	return min(t.FastPoll, t.SlowPoll, t.StallPoll) >= shortest &&
		max(t.FastPoll, t.SlowPoll, t.StallPoll, t.Window, t.StallBudget, t.RetryLimit) <= longest
}
