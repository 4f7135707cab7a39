package pass

import (
	"slices"
	"testing"
)

func TestWhatCountsAsAChangeAndAsARegression(t *testing.T) {
	good := Summary{Status: Passed, Got: "auth", Class: "auth", Seconds: 2}
	bad := Summary{Status: Failed, Got: "other", Class: "other", Seconds: 2}
	with := func(summary Summary, change func(*Summary)) Summary {
		change(&summary)
		return summary
	}
	marked := func(summary Summary, status Status, got string) Summary {
		return with(summary, func(s *Summary) { s.Mark = &Mark{Status: status, Got: got} })
	}
	for name, test := range map[string]struct {
		before, now Summary
		changes     []Aspect
		regressed   bool
	}{
		"the same":        {good, good, nil, false},
		"broken":          {good, bad, []Aspect{OfResult, OfClass}, true},
		"fixed":           {bad, good, []Aspect{OfResult, OfClass}, false},
		"a known failure": {bad, bad, nil, false},
		"another failure": {bad, with(bad, func(s *Summary) { s.Got = "timed out" }), []Aspect{OfResult}, true},
		"a new failure":   {Summary{Status: Skipped, Reason: NotInstalled}, bad, []Aspect{OfResult}, true},
		"now skipped":     {good, Summary{Status: Skipped, Reason: "it has no check"}, []Aspect{OfResult}, true},
		"not installed":   {good, Summary{Status: Skipped, Reason: NotInstalled}, nil, false},
		"cancelled":       {good, Summary{Status: Skipped, Reason: Cancelled}, nil, false},
		"marked failed":   {good, marked(good, Failed, "auth"), []Aspect{OfResult}, true},
		"marked passed":   {good, marked(bad, Passed, "other"), []Aspect{OfClass}, false},
		"an older mark":   {good, marked(bad, Passed, "network"), []Aspect{OfResult, OfClass}, true},
		"reworded":        {good, with(good, func(s *Summary) { s.Wording = "Bad key" }), []Aspect{OfWording}, false},
		"a little slower": {good, with(good, func(s *Summary) { s.Seconds = 6.5 }), nil, false},
		"far slower":      {good, with(good, func(s *Summary) { s.Seconds = 20 }), []Aspect{OfTime}, false},
	} {
		cell := passOf(test.now).ComparedWith(&Baseline{Name: "old", Pass: passOf(test.before)}).Cells[0]
		var changes []Aspect
		for _, change := range cell.Changes {
			changes = append(changes, change.Aspect)
		}
		if !slices.Equal(changes, test.changes) || cell.HasRegressed() != test.regressed {
			t.Errorf("%s: %+v", name, cell.Changes)
		}
	}
}

func TestACandidateIsComparedWithTheInstalledCLI(t *testing.T) {
	installed := Summary{Version: "1.0.0", Status: Passed}
	p := passOf(installed, Summary{Column: "claude-2", Status: Failed, Got: "other"})
	const change = "the result was passed on claude 1.0.0, and is now failed (other)"
	if notes := p.ComparedWith(nil).Notes(); !slices.Contains(notes, "invalid-key on claude-2: "+change) {
		t.Errorf("by itself: %q", notes)
	}
	notes := p.ComparedWith(&Baseline{Name: "old", Pass: passOf(installed)}).Notes()
	if !slices.Contains(notes, "invalid-key on claude-2: regression: "+change) {
		t.Errorf("against a pass without it: %q", notes)
	}
}

func TestWordingIsTheSameWhateverTheTimeAndThePort(t *testing.T) {
	for _, pair := range [][2]string{
		{"resets 3pm (UTC)", "resets 11:04am (America/New_York)"},
		{"try again at 6:36 AM.", "try again at Jan 3rd, 2027 12:01 AM."},
		{"Access resets in 2h 59m.", "Access resets in 3s."},
		{"url: http://127.0.0.1:4001/v1", "url: http://127.0.0.1:50002/v1"},
		{"limit reached|1798888888", "limit reached|1798899999"},
		{"see /tmp/tackup-lab-1/tmp/a.json", "see /tmp/tackup-lab-22/tmp/b.json"},
		{"in /tmp/tackup-private-1 was no logi…", "in /tmp/tackup-private-22 was no log…"},
	} {
		if isReworded(pair[0], pair[1]) {
			t.Errorf("%q differs from %q", pair[0], pair[1])
		}
	}
	if !isReworded("API Error: 401", "API Error: 403") {
		t.Error("a status was left out")
	}
}
