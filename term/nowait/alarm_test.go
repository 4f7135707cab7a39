package nowait

import (
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func TestAnAlarmRingsForItsLatestTimeAndNeverEarly(t *testing.T) {
	makers := map[string]func(func()) Alarm{"the system's": NewAlarm, "the runtime's": newRuntimeAlarm}
	for name, newAlarm := range makers {
		t.Run(name, func(t *testing.T) {
			rang := make(chan time.Time)
			alarm := newAlarm(func() { rang <- time.Now() })
			defer alarm.Close()
			for _, after := range []time.Duration{-time.Second, 0, 20 * time.Millisecond} {
				alarm.Set(time.Hour)
				due := time.Now().Add(after)
				alarm.Set(after)
				if early := due.Sub(<-rang); early > 0 {
					t.Errorf("set to %s, it rang %s early", after, early)
				}
			}
		})
	}
}
