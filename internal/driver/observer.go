package driver

import (
	"sync"
	"time"

	"tackup/term"
	"tackup/watch"
)

// maxReports bounds the status reports that wait to be read. Past it the oldest give way.
const maxReports = 1024

// observer joins a screen to a watcher. Its caller keeps the time, real or virtual.
type observer struct {
	terminal *term.Terminal
	watcher  *watch.Watcher

	mu       sync.Mutex
	reports  []string
	reported chan struct{}
}

func newObserver(size term.Size, hooks term.Hooks, watcher *watch.Watcher) *observer {
	o := &observer{watcher: watcher, reported: make(chan struct{}, 1)}
	hooks.Status = func(report string) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.reports = append(o.reports[max(len(o.reports)-maxReports, 0):], report)
		wake(o.reported)
	}
	o.terminal = term.New(size, hooks)
	return o
}

// wake signals a channel with room for one, and never waits.
func wake(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (o *observer) screen() watch.Screen {
	screen := watch.Screen{Cols: o.terminal.Size().Cols}
	for _, row := range o.terminal.Text() {
		screen.Rows = append(screen.Rows, watch.Row(row))
	}
	return screen
}

func (o *observer) takeReports(now time.Duration) {
	o.mu.Lock()
	reports := o.reports
	o.reports = nil
	o.mu.Unlock()
	for _, report := range reports {
		o.watcher.Status(now, report)
	}
}

// catchUp takes every look that is due by now. clock gives the time of a look from the time that it was due.
func (o *observer) catchUp(now time.Duration, clock func(due time.Duration) time.Duration) {
	for due, ok := o.watcher.Due(); ok && due <= now; due, ok = o.watcher.Due() {
		o.watcher.Look(clock(due), o.screen())
	}
}

func (o *observer) exit(now time.Duration, exit watch.Exit) {
	o.takeReports(now)
	o.watcher.Exit(now, exit, o.screen())
}
