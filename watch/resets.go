package watch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zones
)

// The parts of a reset time, in lower case.
const (
	// 1800000000
	unixTime Pattern = `^(?P<seconds>\d{10})$`
	// 5 days 22 hours
	// 18h50m18s
	durationPart Pattern = `(\d+(?:\.\d+)?) ?(ms|d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)?`
	// 2026-08-09
	numericDate Pattern = `(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)`
	// jun 18th, 2026
	namedDate Pattern = `\b(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? ` +
		`(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?:,? (?P<year>\d{4}))?`
	// mon
	namedDay Pattern = `\b(?P<day>sun|mon|tue|wed|thu|fri|sat|tomorrow)[a-z]*\b`
	// 6:34am
	// 4 pm
	// 22:13:01
	clockTime Pattern = `(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)? ?(?P<half>[ap]m)?|` +
		` ?(?P<half>[ap]m))(?P<zone>.*)`
)

// Zones keep their letter case.
const (
	// +0800
	// GMT+5:30
	zoneOffset Pattern = `^ ?\(?(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b`
	// (America/Los_Angeles)
	// PST
	zoneName Pattern = `^ ?(?:\((?P<name>[A-Z][^)]*)\)|(?P<name>[A-Z]{1,5})\b)`
)

// zoneHours has the abbreviations that are no names of zones.
var zoneHours = map[string]float64{
	"Z": 0, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CST": -6, "CDT": -5, "EST": -5, "EDT": -4, "AKST": -9,
	"AKDT": -8, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "IST": 5.5, "JST": 9, "KST": 9,
	"AEST": 10, "AEDT": 11,
}

// justPassed is how long ago a time of day may have been, and still mean today. The CLIs round theirs down.
const justPassed = 10 * time.Minute

// ResetTime returns when a limit lifts, or the zero time if that is not known. now is when the
// failure came. A time that names no zone is in that of now.
func (f Failure) ResetTime(now time.Time) time.Time {
	if !f.ResetsAt.IsZero() || f.Resets == "" {
		return f.ResetsAt
	}
	phrase := strings.Map(lowerASCII, f.Resets) // which keeps each byte in its place
	if seconds := unixTime.Group(phrase, "seconds"); seconds != "" {
		return time.Unix(int64(numberOf(seconds)), 0)
	}
	zone, isKnown := zoneOf(f.Resets[len(phrase)-len(clockTime.Group(phrase, "zone")):], now)
	hasDate := numericDate.Matches(phrase) || namedDate.Matches(phrase)
	switch {
	case !isKnown:
		return time.Time{}
	case hasDate || clockTime.Matches(phrase):
		return nextTime(phrase, now.In(zone))
	case durationPart.Matches(phrase):
		return now.Add(durationOf(phrase))
	}
	return time.Time{}
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}

func numberOf(digits string) int {
	n, _ := strconv.Atoi(digits) // a part that is left out is zero
	return n
}

func durationOf(phrase string) time.Duration {
	const longest = 366 * 24 * time.Hour
	units := map[string]time.Duration{
		"d": 24 * time.Hour, "h": time.Hour, "m": time.Minute, "s": time.Second, "ms": time.Millisecond,
	}
	total := 0.0
	for _, part := range durationPart.regexp().FindAllStringSubmatch(phrase, -1) {
		count, _ := strconv.ParseFloat(part[1], 64) // one that is too large is infinite
		total += count * float64(units[part[2]])
	}
	return time.Duration(min(total, float64(longest)))
}

func zoneOf(text string, now time.Time) (zone *time.Location, isKnown bool) {
	if zoneOffset.Matches(text) {
		seconds := numberOf(zoneOffset.Group(text, "hours"))*3600 + numberOf(zoneOffset.Group(text, "minutes"))*60
		if zoneOffset.Group(text, "sign") == "-" {
			seconds = -seconds
		}
		return time.FixedZone("", seconds), true
	}
	name := strings.ReplaceAll(zoneName.Group(text, "name"), " ", "") // a screen may have wrapped it
	local, _ := now.Zone()
	if name == "" || name == local {
		return now.Location(), true
	}
	if hours, isListed := zoneHours[name]; isListed {
		return time.FixedZone(name, int(hours*3600)), true
	}
	zone, err := time.LoadLocation(name)
	return zone, err == nil
}

// nextTime fills in what a phrase leaves out, so that the time lies ahead.
func nextTime(phrase string, now time.Time) time.Time {
	hour := numberOf(clockTime.Group(phrase, "hour"))
	switch clockTime.Group(phrase, "half") {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	on := func(year int, month time.Month, day int) time.Time {
		minute := numberOf(clockTime.Group(phrase, "minute"))
		second := numberOf(clockTime.Group(phrase, "second"))
		return time.Date(year, month, day, hour, minute, second, 0, now.Location())
	}
	if numericDate.Matches(phrase) {
		part := func(name string) int { return numberOf(numericDate.Group(phrase, name)) }
		return on(part("year"), time.Month(part("month")), part("day"))
	}
	if namedDate.Matches(phrase) {
		const months = "janfebmaraprmayjunjulaugsepoctnovdec"
		month := time.Month(strings.Index(months, namedDate.Group(phrase, "month"))/3 + 1)
		year := now.Year()
		if month < now.Month()-1 {
			year++
		}
		year = cmp.Or(numberOf(namedDate.Group(phrase, "year")), year)
		return on(year, month, numberOf(namedDate.Group(phrase, "day")))
	}
	for days := -1; ; days++ {
		candidate := on(now.Year(), now.Month(), now.Day()+days)
		if isNamedDay(namedDay.Group(phrase, "day"), candidate, days) && now.Sub(candidate) < justPassed {
			return candidate
		}
		if days > 7 { // tomorrow's has passed only if the hour is out of range
			return time.Time{}
		}
	}
}

func isNamedDay(name string, candidate time.Time, daysAhead int) bool {
	if name == "tomorrow" {
		return daysAhead == 1
	}
	weekday := strings.ToLower(candidate.Weekday().String()[:3])
	return slices.Contains([]string{"", weekday}, name)
}
