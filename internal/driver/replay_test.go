package driver

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"tackup/harnesses"
	"tackup/term"
)

func TestAReplayPausesSpeedsUpAndSeeks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := Source{Harness: harnesses.Codex(), Size: term.Size{Cols: 40, Rows: 5}, Conditions: Conditions{Timing: DefaultTiming()}}
		replay := NewReplay(source, []Step{
			{Output: "\x1b]7501;state=working\a"},
			{At: 12 * time.Second, Output: "\x1b]7501;state=error\a■ Quota exceeded."},
		}, 1)
		verdict := make(chan *Verdict)
		go func() { verdict <- replay.Execute(t.Context()) }()
		after := func(action Action, wait time.Duration, want string) {
			t.Helper()
			replay.Do(action)
			time.Sleep(wait)
			synctest.Wait()
			if state := replay.State(); fmt.Sprint(state.Replay.At.Round(time.Second), " ", state.Activity) != want {
				t.Errorf("at %s it is %s, want %s", state.Replay.At, state.Activity, want)
			}
		}
		after(Continue, 2*time.Second, "2s working")
		after(TogglePause, time.Minute, "2s working")
		after(SeekForward, 0, "7s working")
		after(Faster, 0, "7s working")
		after(TogglePause, 10*time.Second, "13s failed")
		after(SeekBack, 0, "8s working")
		replay.Do(Quit)
		if got := <-verdict; got.ExitCode != 69 {
			t.Errorf("%+v", got)
		}
	})
}

func TestAReplayOfAFailedCheckHasItsBanner(t *testing.T) {
	source := Source{Harness: harnesses.Codex(), Size: term.Size{Cols: 40, Rows: 5}, Conditions: Conditions{Timing: DefaultTiming()}}
	replay := NewReplay(source, []Step{{Mark: `verdict {"outcome":"failed","class":"auth","message":"It failed.\n\nNot logged in"}`}}, 1)
	replay.seek(0)
	if got := replay.State().Failure; got == nil || got.Class != "auth" || got.Message != "It failed." || got.Detail != "Not logged in" {
		t.Errorf("%+v", got)
	}
}
