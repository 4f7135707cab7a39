package watch

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

var taskRules = Rules{Stream: Stream{Events: []EventRule{
	{Type: "turn", Means: TurnBegan},
	{Type: "failed", Means: Failed},
	{Type: "task", Means: TaskStarted, Task: "id"},
	{Type: "task_end", Means: TaskEnded, Task: "id"},
}}}

// endingOf plays steps such as "3s state=done", and returns when and how an unattended run would end.
// A step is a status report, a JSON event, or the word "draw".
func endingOf(options Options, steps ...string) string {
	w := New(taskRules, options)
	lookUntil := func(limit time.Duration) string {
		for {
			due, ok := w.Due()
			if !ok || due > limit {
				return ""
			}
			w.Look(due, Screen{})
			if ending := w.State().Ending; ending != "" {
				return fmt.Sprint(ending, " at ", due)
			}
		}
	}
	for _, step := range steps {
		when, what, _ := strings.Cut(step, " ")
		at, _ := time.ParseDuration(when)
		if ending := lookUntil(at); ending != "" {
			return ending
		}
		switch {
		case what == "draw":
			w.Changed(at)
		case what[0] == '{':
			w.Output(at, Stdout, []byte(what+"\n"))
		default:
			w.Status(at, what)
		}
	}
	return lookUntil(24 * time.Hour)
}

func TestWhenAnUnattendedPaneEnds(t *testing.T) {
	const failure = "state=error:msg=eA"
	for _, test := range []struct {
		unattended Unattended
		steps      []string
		want       string
	}{
		{Unattended{}, []string{"0s state=working", "9s state=done"}, "done at 9.1s"},
		{Unattended{}, []string{"9s state=done", "9.05s draw", "9.1s state=idle", "9.12s draw"}, "done at 9.22s"},
		{Unattended{IdleOnComplete: time.Minute}, []string{"1s state=done"}, "done at 1m1s"},
		{
			Unattended{IdleOnComplete: time.Minute},
			[]string{"1s state=done", "1m state=working", "2m state=done"},
			"done at 3m0s",
		},
		{Unattended{}, []string{"1s state=idle"}, "no turn at 31s"},
		{Unattended{}, []string{"1s state=idle", "25s draw"}, "no turn at 55s"},
		{Unattended{}, []string{"1s state=idle", "25s draw", "50s draw", "75s draw", "100s draw"}, "no turn at 2m1s"},
		{Unattended{NoPrompt: true}, []string{"1s state=idle"}, "no prompt at 3s"},
		{Unattended{}, []string{"1s state=blocked"}, "dialog at 2s"},
		{Unattended{}, []string{"1s state=blocked", "1.5s state=working"}, ""},
		{Unattended{}, []string{"1s " + failure}, "failed at 1.015s"},
		{Unattended{}, []string{"0s state=working:id=a", "1s state=done"}, ""},
		{Unattended{}, []string{"0s state=working:id=a", "1s state=done", "1h state=clear:id=a"}, "done at 1h0m2s"},
		{Unattended{}, []string{"0s state=working:id=a/b", "1s " + failure, "9s state=clear:id=a"}, "failed at 11s"},
		{
			Unattended{},
			[]string{
				"0s state=working:id=a",
				"1s " + failure,
				"9s state=clear:id=a",
				"10s state=working",
				"1m state=done",
			},
			"done at 1m0.1s",
		},
	} {
		if got := endingOf(Options{Unattended: &test.unattended}, test.steps...); got != test.want {
			t.Errorf("%q: got %q, want %q", test.steps, got, test.want)
		}
	}
}

func TestWhenPrintModeEnds(t *testing.T) {
	const failed, turn = `{"type":"failed"}`, `{"type":"turn"}`
	for want, steps := range map[string][]string{
		"failed at 6s":    {"1s " + failed},
		"":                {"1s " + failed, "2s " + turn},
		"failed at 1m5s":  {"1s " + failed, "2s " + turn, "1m " + failed},
		"failed at 10m5s": {`0s {"type":"task","id":"a"}`, "1s " + failed, `10m {"type":"task_end","id":"a"}`},
	} {
		if got := endingOf(Options{Print: true, JSON: true, Unattended: new(Unattended)}, steps...); got != want {
			t.Errorf("%q: got %q, want %q", steps, got, want)
		}
		if got := endingOf(Options{Print: true, JSON: true}, steps...); got != "" {
			t.Errorf("%q: a session that someone steers ends as %q", steps, got)
		}
	}
}
