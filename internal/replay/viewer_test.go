package replay

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tackup/harnesses"
	"tackup/internal/cast"
	"tackup/internal/driver"
	"tackup/internal/monitor"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/watch"
)

func codex() Source {
	return Source{
		Harness:    harnesses.Codex(),
		Size:       term.Size{Cols: 40, Rows: 5},
		Conditions: monitor.Conditions{Mode: monitor.Attended, Timing: watch.DefaultTiming()},
		Masker:     redact.New(nil),
	}
}

func TestAReplayPausesSpeedsUpAndSeeks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		replay := NewViewer(codex(), []cast.Event{
			{Code: cast.Output, Data: "\x1b]7501;state=working\a"},
			{At: 12 * time.Second, Code: cast.Output, Data: "\x1b]7501;state=error\a■ Quota exceeded."},
		}, 1)
		verdict := make(chan *driver.Verdict)
		go func() { verdict <- replay.Execute(t.Context()) }()
		after := func(action driver.Action, wait time.Duration, want string) {
			t.Helper()
			replay.Do(action)
			time.Sleep(wait)
			synctest.Wait()
			state := replay.State()
			if fmt.Sprint(state.Replay.At.Round(time.Second), " ", state.Activity) != want {
				t.Errorf("at %s it is %s, want %s", state.Replay.At, state.Activity, want)
			}
		}
		after(driver.NoAction, 2*time.Second, "2s working")
		after(driver.TogglePause, time.Minute, "2s working")
		after(driver.SeekForward, 0, "7s working")
		after(driver.Faster, 0, "7s working")
		after(driver.TogglePause, 10*time.Second, "13s failed")
		after(driver.SeekBack, 0, "8s working")
		replay.Do(driver.Quit)
		if got := <-verdict; got.ExitCode != 69 {
			t.Errorf("%+v", got)
		}
	})
}

func TestAReplaysTimelineFollowsASeek(t *testing.T) {
	replay := NewViewer(codex(), []cast.Event{
		{At: 12 * time.Second, Code: cast.Output, Data: "\x1b]7501;state=error\a■ Quota exceeded."},
	}, 1)
	for _, step := range []struct {
		to   time.Duration
		want string
	}{
		{time.Minute, "started codex, out of credit"},
		{time.Second, "started codex"},
	} {
		replay.seek(step.to)
		var texts []string
		for _, entry := range replay.State().Timeline {
			texts = append(texts, entry.Text)
		}
		if strings.Join(texts, ", ") != step.want {
			t.Errorf("at %s the timeline is %q", step.to, texts)
		}
	}
}

func TestAReplayOfAFailedCheckHasItsBanner(t *testing.T) {
	const marker = `verdict {"outcome":"failed","class":"auth","message":"It failed.\n\nNot logged in"}`
	replay := NewViewer(codex(), []cast.Event{{Code: cast.Marker, Data: marker}}, 1)
	replay.seek(0)
	got := replay.State().Failure
	if got == nil || got.Class != "auth" || got.Message != "It failed." || got.Detail != "Not logged in" {
		t.Errorf("%+v", got)
	}
}
