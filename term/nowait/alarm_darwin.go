package nowait

// NewAlarm returns an alarm that is not set.
func NewAlarm(ring func()) Alarm { return newRuntimeAlarm(ring) }
