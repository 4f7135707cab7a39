package watch

import (
	"testing"
	"time"
)

// saturday is 10:00 UTC.
func saturday() time.Time {
	berlin, _ := time.LoadLocation("Europe/Berlin")
	return time.Date(2027, time.January, 2, 11, 0, 0, 0, berlin)
}

func resetOf(message string) time.Time {
	return new(Rules).failureOf("Usage limit reached "+message, ByExit).ResetTime(saturday())
}

func TestEverySpellingOfAResetTime(t *testing.T) {
	for message, want := range map[string]string{
		"· resets 3pm":          "2027-01-02T14:00:00Z",
		"· resets 6:34am (UTC)": "2027-01-03T06:34:00Z",
		"· resets 12am (America/Los_Angeles) · /upgrade":     "2027-01-03T08:00:00Z",
		"· resets 12:30pm (Asia/\nKolkata)":                  "2027-01-03T07:00:00Z",
		"∙ resets Mon 12:00am":                               "2027-01-03T23:00:00Z",
		"· resets tomorrow at 9am":                           "2027-01-03T08:00:00Z",
		"· resets Feb 4, 8pm (Europe/Kiev)":                  "2027-02-04T18:00:00Z",
		"· resets Jul 5 at 9am (Europe/Berlin)":              "2027-07-05T07:00:00Z",
		"· resets Jan 5":                                     "2027-01-04T23:00:00Z",
		"(daily; resets 2027-08-09 00:00 UTC)":               "2027-08-09T00:00:00Z",
		"Your limit will reset at 4 PM (UTC).":               "2027-01-02T16:00:00Z",
		"or try again at 11:04 AM.":                          "2027-01-02T10:04:00Z",
		"or try again at 10:59 AM.":                          "2027-01-02T09:59:00Z",
		"or try again at 11:04\u202fPM.":                     "2027-01-02T22:04:00Z",
		"Try again at Jun 18th, 2027 8:41 AM.":               "2027-06-18T06:41:00Z",
		"or try again in 5 days 22 hours 11 minutes.":        "2027-01-08T08:11:00Z",
		"Your quota will reset after 18h50m18s.":             "2027-01-03T04:50:18Z",
		"Please try again in 9m38.5s. Need more?":            "2027-01-02T10:09:38Z",
		"Access resets at 3:00 PM PST.":                      "2027-01-02T23:00:00Z",
		"Access resets at 15:45 GMT+5:30.":                   "2027-01-02T10:15:00Z",
		"You will regain access on 2027-02-01 at 00:00 UTC.": "2027-02-01T00:00:00Z",
		"It will reset at 2027-05-09 22:13:01 +0800 CST.":    "2027-05-09T14:13:01Z",
		"resets at 2027-01-02T12:00:00Z":                     "2027-01-02T12:00:00Z",
		"to reset on April 19, 2027 at 9:00 PM or switch":    "2027-04-19T19:00:00Z",
		"Claude AI usage limit reached|1800000000":           "2027-01-15T08:00:00Z",
		`{"resets_at":1800000000}`:                           "2027-01-15T08:00:00Z",
		"· resets 3pm (Nowhere/Land)":                        "0001-01-01T00:00:00Z",
		"Try again later.":                                   "0001-01-01T00:00:00Z",
	} {
		if got := resetOf(message).UTC().Format(time.RFC3339); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}

func FuzzResetTime(f *testing.F) {
	f.Add("resets Feb 4, 8pm (Europe/Kiev)")
	f.Add("try again in 5 days 1.5h")
	f.Fuzz(func(t *testing.T, message string) {
		first := resetOf(message)
		if !first.Equal(resetOf(message)) {
			t.Errorf("%q is read in two ways", message)
		}
	})
}
