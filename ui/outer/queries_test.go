package outer

import (
	"testing"
	"testing/synctest"
	"time"

	"tackup/term"
)

func TestHowLongRepliesAreAwaited(t *testing.T) {
	const ms = time.Millisecond
	type times = []time.Duration
	for name, test := range map[string]struct {
		repliesAt     times // the query has two
		leaveAt, want time.Duration
	}{
		"a quick terminal":          {times{ms, 2 * ms}, 10 * ms, 10 * ms},
		"a distant one":             {times{200 * ms, 201 * ms}, 10 * ms, 201 * ms},
		"one that pauses halfway":   {times{ms, 2500 * ms}, 10 * ms, 2500 * ms},
		"one that begins late":      {times{400 * ms, 900 * ms}, 10 * ms, 900 * ms},
		"a pause, and a longer run": {times{ms, 2500 * ms}, 2000 * ms, 2500 * ms},
		"one that never finishes":   {times{ms}, 10 * ms, slowReplyWindow},
		"a silent one":              {nil, 10 * ms, 10*ms + replyWait},
		"a silent one, later":       {nil, replyWindow, replyWindow},
	} {
		synctest.Test(t, func(t *testing.T) {
			var q queries
			began := time.Now()
			q.note(term.IdentityQuery)
			for _, at := range test.repliesAt {
				time.AfterFunc(at, q.noteEnd)
			}
			time.Sleep(test.leaveAt)
			q.awaitReplies(nil)
			if got := time.Since(began); got != test.want {
				t.Errorf("%s: the wait ended at %s, want %s", name, got, test.want)
			}
		})
	}
}

func TestATerminalThatHasHungUpIsNotAwaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q queries
		q.note(term.IdentityQuery)
		q.noteEnd()
		unread := make(chan struct{})
		close(unread)
		began := time.Now()
		q.awaitReplies(unread)
		if waited := time.Since(began); waited > 0 {
			t.Errorf("it was awaited for %s", waited)
		}
	})
}
