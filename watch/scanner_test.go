package watch

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

const second = time.Second

// scanRun drives a watcher on a virtual clock. screenAt gives the screen for each second.
type scanRun struct {
	looks    []int
	findings []Finding
}

func scan(options Options, until int, screenAt func(second int) string) (run scanRun) {
	options.Timing = DefaultTiming()
	w, last := New(Rules{}, options), ""
	for now := range until {
		at, screen := time.Duration(now)*second, screenAt(now)
		if screen != last {
			w.Changed(at)
			last = screen
		}
		if due, ok := w.Due(); ok && due <= at {
			w.Look(at, ScreenOf(screen))
			run.looks = append(run.looks, now)
		}
	}
	run.findings = w.Findings()
	return run
}

var boom = Options{Patterns: []string{"boom"}}

func wantLooks(t *testing.T, run scanRun, want ...int) {
	t.Helper()
	if !slices.Equal(run.looks, want) {
		t.Errorf("looked at %v s, want %v", run.looks, want)
	}
}

// wantFailureAt takes zero for none.
func wantFailureAt(t *testing.T, run scanRun, want time.Duration) {
	t.Helper()
	var got time.Duration
	if len(run.findings) > 0 {
		got = run.findings[0].At
	}
	if got != want || len(run.findings) > 1 {
		t.Errorf("findings %+v, want one at %s", run.findings, want)
	}
}

func TestPollsEveryFiveSecondsThenEveryFifteenUntilNinety(t *testing.T) {
	run := scan(boom, 300, func(now int) string { return fmt.Sprint("fine ", now) })
	wantLooks(t, run, 5, 10, 15, 20, 25, 30, 45, 60, 75, 90)
	wantFailureAt(t, run, 0)
}

func TestWithNoPatternsNothingIsEverDue(t *testing.T) {
	wantLooks(t, scan(Options{}, 300, func(now int) string { return fmt.Sprint("boom ", now) }))
}

func TestAStillScreenIsLookedAtOnce(t *testing.T) {
	wantLooks(t, scan(boom, 300, func(int) string { return "fine" }), 5)
}

func TestTwoIdenticalSnapshotsConfirmAHit(t *testing.T) {
	run := scan(boom, 300, func(int) string { return "boom" })
	wantLooks(t, run, 5, 15)
	wantFailureAt(t, run, 15*second)
}

func TestConfirmationWaitsForTheScreenToSettle(t *testing.T) {
	wantFailureAt(t, scan(boom, 300, func(now int) string { return fmt.Sprint("boom ", min(now, 22)) }), 35*second)
}

func TestAHitThatHasScrolledAwayIsDropped(t *testing.T) {
	run := scan(boom, 300, func(now int) string { return map[bool]string{true: "boom", false: "recovered"}[now < 8] })
	wantLooks(t, run, 5, 15, 25)
	wantFailureAt(t, run, 0)
}

func TestASpinnerUsesUpTheBudgetAndTheWindow(t *testing.T) {
	run := scan(boom, 400, func(now int) string { return fmt.Sprint("boom ", now) })
	wantLooks(t, run, 5, 15, 25, 35, 45, 55, 65, 80, 90, 100, 110, 120, 130, 140)
	wantFailureAt(t, run, 0)
}

func TestALaterPollFindsADroppedHitAgain(t *testing.T) {
	wantFailureAt(t, scan(boom, 300, func(now int) string { return fmt.Sprint("boom ", min(now, 70)) }), 90*second)
}

func TestALateHitKeepsToTheSchedule(t *testing.T) {
	for appears, want := range map[int]time.Duration{31: 55 * second, 89: 100 * second, 91: 0} {
		wantFailureAt(
			t,
			scan(
				boom,
				300,
				func(now int) string { return map[bool]string{true: "boom", false: "fine"}[now >= appears] },
			),
			want,
		)
	}
}

func TestPatternsAreTextInAnyCaseAndHoweverWrapped(t *testing.T) {
	for _, test := range []struct {
		patterns            []string
		screen, want, quote string
	}{
		{[]string{"a.c (1)"}, "abc 1", "", ""},
		{[]string{"a.c (1)"}, "ok\nsee A.C (1) here\nok", "a.c (1)", "see A.C (1) here"},
		{[]string{"Invalid Key", "invalid key"}, "INVALID KEY", "Invalid Key", "INVALID KEY"},
		{[]string{"you've run out"}, "You’ve\n  run o\n  ut", "you've run out", "You’ve\n  run o\n  ut"},
		{[]string{"no te"}, "note", "", ""},
	} {
		var got Failure
		if run := scan(
			Options{Patterns: test.patterns},
			20,
			func(int) string { return test.screen },
		); len(
			run.findings,
		) > 0 {
			got = *run.findings[0].Failure
		}
		if got.Pattern != test.want || got.Text != test.quote || got.Pattern != "" && got.Class != Auth {
			t.Errorf("%q on %q gave %+v", test.patterns, test.screen, got)
		}
	}
}
