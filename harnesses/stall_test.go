package harnesses

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tackup/watch"
)

// outcomeOf shows a run a new piece of output or screen every ten seconds, and returns how it stands
// after five minutes.
func outcomeOf(h Harness, options watch.Options, piece func(n int) string) string {
	options.Unattended = new(watch.Unattended)
	w := watch.New(h.Rules, options)
	var screen watch.Screen
	for n := range 32 {
		now := time.Duration(n) * 10 * time.Second
		for due, ok := w.Due(); ok && due <= now && w.State().Ending == ""; due, ok = w.Due() {
			w.Look(due, screen)
		}
		state := w.State()
		switch {
		case state.Ending != "":
			return fmt.Sprint(state.Ending, " ", classOf(w), " by ", now)
		case state.QuietAfter != "":
			return "quiet after " + state.QuietAfter
		case !options.Print:
			screen = watch.ScreenOf(piece(n))
			w.Changed(now)
		case piece(n) != "":
			w.Output(now, watch.Stdout, []byte(piece(n)))
		}
	}
	return "running"
}

// firstThen gives one piece, and after it the other again and again, with a number in place of any #.
func firstThen(first, rest string) func(int) string {
	return func(n int) string {
		if n == 0 {
			return first
		}
		return strings.ReplaceAll(rest, "#", fmt.Sprint(n))
	}
}

func TestWhatIsAStall(t *testing.T) {
	const (
		stalled  = "failed stalled by 1m10s"
		begun    = `{"type":"system","subtype":"init"}` + "\n"
		toolUse  = `{"type":"assistant","message":{"content":[{"type":"text"},{"type":"tool_use","id":"a"}]}}` + "\n"
		toolDone = `{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"a"}]}}` + "\n"
		beats    = `{"type":"stream_event","event":{"type":"ping"}}` + "\n" + `{"type":"system","subtype":"x"}` + "\n"
	)
	timeout := 61 * time.Second
	events := watch.Options{Print: true, JSON: true, StallTimeout: timeout}
	text := watch.Options{Print: true, StallTimeout: timeout}
	pane := watch.Options{Timing: watch.DefaultTiming(), StallTimeout: timeout}
	other := Bare([]string{"other"})
	for name, test := range map[string]struct {
		harness Harness
		options watch.Options
		piece   func(int) string
		want    string
	}{
		"heartbeats":        {Claude(), events, firstThen(begun, beats), stalled},
		"a tool that runs":  {Claude(), events, firstThen(toolUse, ""), "running"},
		"a tool that ended": {Claude(), events, firstThen(toolUse+toolDone, ""), stalled},
		"a task": {
			Claude(), events, firstThen(`{"type":"system","subtype":"task_started","task_id":"a"}`+"\n", ""), "running",
		},
		"Codex's command": {
			Codex(), events, firstThen(`{"type":"item.started","item":{"id":"a","type":"command_execution"}}`+"\n", ""),
			"running",
		},
		"a result, and no exit": {
			Claude(), events, firstThen(`{"type":"result","is_error":false}`+"\n", ""), "done none by 30s",
		},
		"lines":           {Claude(), text, firstThen("go\n", "step #\n"), "running"},
		"a plain spinner": {Claude(), text, firstThen("go\n", "\rwaiting #s"), stalled},
		"no timeout":      {Claude(), watch.Options{Print: true}, firstThen("a\nreading\n", ""), "quiet after reading"},
		"a spinner": {
			Claude(), pane, firstThen("❯ go\n✢ Musing…"+claudeBox, "❯ go\n✻ Baking… (#s)"+claudeBox), stalled,
		},
		"an answer":         {Claude(), pane, firstThen("", "❯ go\n● Step #\n✢ Musing…"+claudeBox), "running"},
		"another's spinner": {other, pane, firstThen("go\n| waiting 0s", "go\n/ waiting #s"), stalled},
		"another's lines":   {other, pane, firstThen("", "done #\nstep #"), "running"},
	} {
		if got := outcomeOf(test.harness, test.options, test.piece); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
