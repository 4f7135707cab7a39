package history

import (
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/event"
	"tackup/watch"
)

func TestALimitLastsUntilItResetsOrTheHarnessWorks(t *testing.T) {
	type events = []event.Event
	idle := &event.Verdict{Outcome: event.Succeeded, Warnings: []string{"the harness ran no turns"}}
	for name, c := range map[string]struct {
		sameRun, laterRun events
		wait              time.Duration
		lasts             bool
	}{
		"the run fails":            {sameRun: events{failed(watch.UsageLimit)}, lasts: true},
		"the run is killed":        {lasts: true},
		"a fallback succeeds":      {sameRun: events{started("codex"), &event.Recovered{}, succeeded()}, lasts: true},
		"another harness succeeds": {laterRun: events{started("codex"), succeeded()}, lasts: true},
		"a later run does nothing": {laterRun: events{started("claude"), idle}, lasts: true},
		"a later run fails":        {laterRun: events{failure("claude", watch.Auth), failed(watch.Auth)}, lasts: true},
		"its time comes":           {wait: time.Hour},
		"a turn succeeds":          {sameRun: events{&event.Recovered{}, started("codex")}},
		"a retry succeeds":         {sameRun: events{started("claude"), succeeded()}},
		"a later run succeeds":     {laterRun: events{started("claude"), succeeded()}},
	} {
		synctest.Test(t, func(t *testing.T) {
			reached := events{started("claude"), limit("claude", time.Now().Add(time.Hour))}
			first := followed(known, append(reached, c.sameRun...)...)
			listing := Listing{Records: []*Record{followed(known, c.laterRun...), first}}
			time.Sleep(c.wait)
			if got := listing.Limit("claude", time.Now()); (got != nil) != c.lasts {
				t.Errorf("%s: the limit is %+v", name, got)
			}
			if got := listing.Limit("codex", time.Now()); got != nil {
				t.Errorf("%s: codex has the limit %+v", name, got)
			}
		})
	}
}

func TestClosingAnOlderPaneEndsNoLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pane := followed(Record{Mode: "attended", Session: known.Session}, started("claude"))
		limited := followed(known, started("claude"), limit("claude", time.Now().Add(time.Hour)))
		listing := Listing{Records: []*Record{limited, followed(*pane, succeeded())}}
		got := listing.Limit("claude", time.Now())
		east := time.Now().In(time.FixedZone("", 2*60*60))
		if got == nil || got.Describe(east) != "usage limit reached, resets at 03:01" {
			t.Errorf("the limit is %+v", got)
		}
	})
}
