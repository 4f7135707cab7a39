package paint

import (
	"fmt"
	"time"

	"charm.land/bubbles/v2/spinner"
)

// Tick is how often spinners and clocks move.
const Tick = 100 * time.Millisecond

// Spinner returns the frame for something that has run for so long.
func Spinner(elapsed time.Duration) string {
	frames := spinner.MiniDot.Frames
	return frames[int(elapsed/Tick)%len(frames)]
}

// Duration gives tenths of a second only under a minute: 1.2s, 3m5s.
func Duration(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// Clock gives a time as a player does: 3:05.
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
