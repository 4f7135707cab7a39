package lab

import (
	"time"

	"tackup/watch"
)

// Pace is how long the lab's waits are.
type Pace struct {
	Beat         time.Duration // the stand-in's time for a step
	CheckTimeout time.Duration // for a check that hangs
	Window       time.Duration // for a late failure
	Scanner      watch.Timing
}

// late is how long a failure waits so as to come after the watch window.
func (p Pace) late() time.Duration { return p.Window + p.Beat }

// Watchable is slow enough to follow, and uses the scanner's real schedule.
func Watchable() Pace {
	return Pace{
		Beat:         900 * time.Millisecond,
		CheckTimeout: 4 * time.Second,
		Window:       3 * time.Second,
		Scanner:      watch.DefaultTiming(),
	}
}

// Brisk is the fastest pace that is reliable.
func Brisk() Pace {
	scanner := watch.DefaultTiming()
	scanner.FastPoll = 500 * time.Millisecond
	scanner.SlowPoll = time.Second
	scanner.StallPoll = time.Second
	return Pace{
		Beat:         250 * time.Millisecond,
		CheckTimeout: 500 * time.Millisecond,
		Window:       time.Second,
		Scanner:      scanner,
	}
}
