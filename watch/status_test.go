package watch

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"
)

func withMessage(report, message string) string {
	return report + ":msg=" + base64.StdEncoding.EncodeToString([]byte(message))
}

// hear gives one report a second, and describes the findings and the last activity.
func hear(reports ...string) string {
	w := New(Rules{}, Options{Timing: DefaultTiming()})
	var told []string
	for i, report := range reports {
		w.Status(time.Duration(i)*second, report)
		if due, ok := w.Due(); ok {
			w.Look(due, Screen{})
		}
		for _, finding := range w.Findings() {
			if finding.Failure == nil {
				told = append(told, "recovered")
			} else {
				told = append(told, string(finding.Failure.Class))
			}
		}
	}
	return strings.Join(append(told, string(w.State().Activity)), ", ")
}

func TestStatus(t *testing.T) {
	const working, done = "state=working", "state=done"
	noCredit := withMessage("state=error", "Credit balance is too low")
	for name, test := range map[string]struct {
		reports []string
		want    string
	}{
		"a good turn":                        {[]string{working, done}, "done"},
		"an error is classed by its message": {[]string{working, noCredit}, "billing, failed"},
		"unknown words are other": {
			[]string{working, withMessage("state=error", "Kaputt")},
			"other, failed",
		},
		"a repeated error is one failure": {[]string{working, noCredit, noCredit}, "billing, failed"},
		"typing does not clear a failure": {
			[]string{working, noCredit, "state=idle", "state=clear"},
			"billing, failed",
		},
		"a good turn clears it":        {[]string{working, noCredit, working, done}, "billing, recovered, done"},
		"a turn blocked on auth fails": {[]string{working, "state=blocked:kind=auth"}, "auth, failed"},
		"a login that the user opens waits": {
			[]string{"state=idle", withMessage("state=blocked:kind=auth", "Sign in")},
			"waiting for you",
		},
		"a subagent's error is its own":     {[]string{working, noCredit + ":id=a1", done}, "done"},
		"a subagent's end is not the run's": {[]string{working, noCredit, done + ":id=a1"}, "billing, failed"},
		"a dialog with an id waits": {
			[]string{"state=blocked:kind=permission:id=startup/trust"},
			"waiting for you",
		},
		"and is cleared with its parent": {
			[]string{working, "state=blocked:id=a/b", "state=clear:id=a"},
			"working",
		},
		"damage never reads as done": {
			[]string{working, noCredit, "state=don", "state=done:state=done", "state=done:msg=!", "done"},
			"billing, failed",
		},
		"an error with a damaged message": {[]string{working, "state=error:msg=!!"}, "other, failed"},
	} {
		if got := hear(test.reports...); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAPatternYieldsToAHarnessThatSaysAllIsWell(t *testing.T) {
	for report, fails := range map[string]bool{"state=working": false, "state=done": false, "state=idle": true} {
		w := New(Rules{}, Options{Timing: DefaultTiming(), Patterns: []string{"boom"}})
		w.Status(0, report)
		w.Changed(0)
		for due, ok := w.Due(); ok; due, ok = w.Due() {
			w.Look(due, ScreenOf("boom"))
		}
		if got := w.Unresolved() != nil; got != fails {
			t.Errorf("after %s, failed is %v", report, got)
		}
	}
}

func TestAStandingFailureBeatsTheExit(t *testing.T) {
	for _, code := range []int{0, 1, 143} {
		w := New(Rules{}, Options{Timing: DefaultTiming()})
		w.Status(0, withMessage("state=error", "Invalid API key"))
		w.Exit(time.Millisecond, Exit{Code: code}, Screen{})
		failure := w.Unresolved()
		if failure == nil || failure.Class != Auth {
			t.Errorf("after exit %d, the failure is %+v", code, failure)
		}
	}
}

func FuzzStatus(f *testing.F) {
	f.Add("state=done:app=x:msg=QQ==")
	f.Add("state=blocked:kind=auth:id=a/b")
	f.Fuzz(func(t *testing.T, report string) {
		got := hear("state=error", report)
		if strings.Contains(got, "recovered") && !strings.Contains(":"+report+":", ":state=done:") {
			t.Errorf("%q cleared a failure", report)
		}
	})
}
