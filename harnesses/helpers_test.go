package harnesses

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"tackup/watch"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

func named(t *testing.T, name string) Harness {
	t.Helper()
	all := Builtin()
	at := slices.IndexFunc(all, func(h Harness) bool { return h.Name == name })
	if at < 0 {
		t.Fatalf("no harness is named %s", name)
	}
	return all[at]
}

func classOf(w *watch.Watcher) watch.Class {
	if failure := w.Unresolved(); failure != nil {
		return failure.Class
	}
	return watch.None
}

// watchScreen shows a watcher one screen that then holds still.
func watchScreen(h Harness, options watch.Options, screen string, reports ...string) *watch.Watcher {
	options.Timing = watch.DefaultTiming()
	options.Timing.RetryLimit = 0
	w := watch.New(h.Rules, options)
	for _, report := range reports {
		w.Status(0, report)
	}
	w.Changed(time.Millisecond)
	for due, ok := w.Due(); ok; due, ok = w.Due() {
		w.Look(due, watch.ScreenOf(screen))
	}
	return w
}

func classOfScreen(h Harness, screen string) watch.Class {
	return classOf(watchScreen(h, watch.Options{}, screen))
}

// watchOutput shows a watcher a whole run in print mode.
func watchOutput(h Harness, isJSON bool, output string, code int) *watch.Watcher {
	w := watch.New(h.Rules, watch.Options{Timing: watch.DefaultTiming(), Print: true, JSON: isJSON})
	w.Output(0, watch.Mixed, []byte(output))
	w.Exit(0, watch.Exit{Code: code}, watch.Screen{})
	return w
}
