package ui

import (
	"fmt"
	"time"

	"tackup/internal/driver"
)

const (
	day      = 24 * time.Hour
	waitMark = "◷"
)

// describeRecovery is the countdown, such as "continuing in 2 h 14 min, at 15:45".
func describeRecovery(recovery driver.Recovery) string {
	words := recovery.Does + " in " + timeLeft(recovery.Left)
	switch {
	case recovery.Left <= 0:
		return recovery.Does + " now"
	case recovery.Left < time.Minute:
		return words
	case recovery.Left < day:
		return words + recovery.At.Local().Format(", at 15:04")
	}
	return words + recovery.At.Local().Format(", on Mon at 15:04")
}

// timeLeft rounds up, so that it never promises too much.
func timeLeft(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	minutes := (seconds + 59) / 60
	hours := (minutes + 59) / 60
	switch {
	case seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case left < day:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
	return fmt.Sprintf("%d d %d h", hours/24, hours%24)
}
