package monitor

import (
	"sync"
	"time"

	"tackup/term/nowait"
	"tackup/watch"
)

// Live runs a Monitor on the real clock. It is safe for concurrent use.
type Live struct {
	began   time.Time
	record  func(Step)
	changed chan struct{}

	mu      sync.Mutex
	monitor *Monitor
	state   watch.State
	alarm   nowait.Alarm
	alarmAt time.Duration
	armed   bool
}

// Update is what has changed since the last one.
type Update struct {
	Findings []watch.Finding
	State    watch.State
}

// NewLive starts the clock. record is given each step, in order, and must not wait.
func NewLive(monitor *Monitor, record func(Step)) *Live {
	l := &Live{began: time.Now(), record: record, changed: make(chan struct{}, 1), monitor: monitor}
	l.alarm = nowait.NewAlarm(l.ring)
	l.ring()
	return l
}

// Apply takes a step that has just happened.
func (l *Live) Apply(step Step) {
	l.mu.Lock()
	defer l.mu.Unlock()
	step.At = time.Since(l.began)
	l.record(step)
	l.monitor.Apply(step)
	l.follow()
}

func (l *Live) ring() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.armed = false
	l.monitor.AdvanceTo(time.Since(l.began))
	l.follow()
}

// follow sets the alarm and tells of news. An alarm that rings early does no harm, so it is only ever brought forward.
func (l *Live) follow() {
	due, isDue := l.monitor.Due()
	switch {
	case l.monitor.Exited():
		l.alarm.Close()
	case isDue && (!l.armed || due < l.alarmAt):
		l.alarm.Set(due - time.Since(l.began))
		l.alarmAt = due
		l.armed = true
	}
	state := l.monitor.Watcher().State()
	if state == l.state && len(l.monitor.findings) == 0 {
		return
	}
	l.state = state
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// Close stops the clock of a monitor that will get no Exit step.
func (l *Live) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.monitor.exited = true
	l.alarm.Close()
}

// Changed receives when there is something new to Take.
func (l *Live) Changed() <-chan struct{} { return l.changed }

// Take returns the new findings, and the present state.
func (l *Live) Take() Update {
	l.mu.Lock()
	defer l.mu.Unlock()
	return Update{Findings: l.monitor.TakeFindings(), State: l.state}
}

// Read calls read with the monitor, which nothing changes meanwhile.
func (l *Live) Read(read func(*Monitor)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	read(l.monitor)
}
