package nowait

import "time"

// Alarm calls a function once the time that it was set to has passed. It is safe for concurrent use.
type Alarm interface {
	// Set replaces any earlier time.
	Set(after time.Duration)
	// Close ends the alarm for good, but does not wait for a call that has begun.
	Close()
}

// runtimeAlarm works everywhere, and wakes the monitor thread each time that it rings.
type runtimeAlarm struct{ timer *time.Timer }

func newRuntimeAlarm(ring func()) Alarm {
	timer := time.AfterFunc(time.Hour, ring)
	timer.Stop()
	return runtimeAlarm{timer: timer}
}

func (a runtimeAlarm) Set(after time.Duration) { a.timer.Reset(after) }

func (a runtimeAlarm) Close() { a.timer.Stop() }
