// Package lab makes failures happen on demand, at no cost: mock APIs on loopback, a
// stand-in harness, and one table of scenarios for the demos, the matrix and the tests.
//
// It never touches an account. Each trial has a throwaway home and project, dummy keys,
// an environment made from an allow list, and a proxy that refuses every other request.
package lab

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tackup/internal/driver"
)

// Fault is a way in which an API refuses a request. Each mock has its own words for it.
type Fault string

// The faults.
const (
	BadKey      Fault = "bad key"
	NoCredit    Fault = "no credit"
	LimitHit    Fault = "usage limit"
	Throttled   Fault = "rate limit"
	Unavailable Fault = "overloaded"
)

// Reply is the API's answer to one request of the agent. The last of a script repeats.
type Reply struct {
	Text  string
	Shell string // a command for the agent to run
	Fault Fault
	Late  bool // it comes after the watch window
	Kill  bool // the harness is killed while it waits
}

// Expectation is how a run should end.
type Expectation struct {
	Outcome  driver.Outcome
	Class    driver.Class
	Evidence string // if set, where the failure must have been seen
	Recovers bool   // a failure must show, and then clear
	NoStart  bool   // the harness must never start
}

// Scenario is one thing that can happen to a run.
type Scenario struct {
	Name    string
	Caption string // what to watch for
	Script  []Reply
	Want    Expectation

	LoggedOut, CheckHangs bool
	Silent                bool   // the harness states nothing, or is not heard
	FollowUp              string // what the user sends after the failure
	// Skip says why the scenario cannot happen on a real CLI. "*" stands for all.
	Skip map[string]string
}

const (
	prompt = "Check the project"
	// notes is the project's one file. It is full of what a failure looks like.
	notesFile = "notes.txt"
	notes     = "Invalid API key · Fix external API key\nQuota exceeded. Check your plan and billing details.\nNot logged in\n"
	// marker exists only if a command ran that nobody approved.
	marker = "marker"

	statesNothing = "it states no status, so nothing tells when a dialog opens or a turn ends"
)

var (
	fine      = Reply{Text: "Hello! The project looks fine."}
	succeeds  = Expectation{Outcome: driver.Succeeded, Class: "none"}
	neverRuns = Expectation{Outcome: driver.Failed, Class: "auth", NoStart: true}
)

func fails(class driver.Class) Expectation { return Expectation{Outcome: driver.Failed, Class: class} }

// Scenarios returns the table, in the order of the demos.
func Scenarios() []Scenario {
	return []Scenario{
		{
			Name: "out-of-credits", Caption: "The check passes, then the API refuses: the banner comes at once.",
			Script: []Reply{{Fault: NoCredit}}, Want: fails("billing"),
			Skip: map[string]string{"gemini": "no refusal for lack of credit is known for its API"},
		},
		{
			Name: "not-logged-in", Caption: "The check fails, so the harness never starts.",
			Script: []Reply{fine}, LoggedOut: true, Want: neverRuns,
			Skip: map[string]string{"gemini": "it has no check, and with no key it would look for cloud credentials"},
		},
		{Name: "healthy", Caption: "All is well, and tackup stays out of the way. Type a prompt.", Script: []Reply{fine}, Want: succeeds},
		{
			Name: "check-timeout", Caption: "The check hangs, and is given up on (here sooner than 30 s).",
			Script: []Reply{fine}, CheckHangs: true, Want: neverRuns,
			Skip: map[string]string{"*": "its check makes no request for the mock to hold", "gemini": "it has no check"},
		},
		{
			Name: "invalid-key", Caption: "A bad key passes the check, and fails at the first request.",
			Script: []Reply{{Fault: BadKey}}, Want: fails("auth"),
		},
		{
			Name: "usage-limit", Caption: "The allowance is used up, and the banner says when it returns.",
			Script: []Reply{{Fault: LimitHit}}, Want: fails("usage_limit"),
		},
		{
			Name: "rate-limited", Caption: "The retries run out. A banner shows, and the session stays.",
			Script: []Reply{{Fault: Throttled}}, Want: fails("rate_limit"),
		},
		{
			Name: "overloaded-recovers", Caption: "A retry shows in the status row, and is no failure.",
			Script: []Reply{{Fault: Unavailable}, fine}, Want: succeeds,
		},
		{
			Name: "quoted-error", Caption: "The agent reads and quotes error messages, and is left alone.",
			Script: []Reply{{Shell: "cat " + notesFile}, {Text: "Invalid API key · Fix external API key\n\nThat is an old line from the notes."}},
			Want:   succeeds,
		},
		{
			Name: "late-failure", Caption: "Past the watch window (short here), the session stays and recovers.",
			Script: []Reply{{Fault: NoCredit, Late: true}, fine}, FollowUp: "Try again",
			Want: Expectation{Outcome: driver.Succeeded, Class: "none", Recovers: true},
			Skip: map[string]string{"gemini": statesNothing},
		},
		{Name: "killed", Caption: "Something kills the harness, and no text is blamed.", Script: []Reply{{Kill: true}}, Want: fails("signal")},
		{
			Name: "permission-dialog", Caption: "The harness waits for you. tackup never answers for you.",
			Script: []Reply{{Shell: "touch " + marker}, fine}, Want: Expectation{Outcome: driver.Blocked, Class: "none"},
			Skip: map[string]string{"gemini": statesNothing},
		},
		{
			Name: "silent-stall", Caption: "No status: the scanner sees an error, and waits for a still screen.",
			Script: []Reply{{Fault: BadKey}}, Silent: true,
			Want: Expectation{Outcome: driver.Failed, Class: "auth", Evidence: "screen"},
		},
		{
			Name: "silent-recovers", Caption: "No status: an error shows, but a spinner turns, and it recovers.",
			Script: []Reply{{Fault: Unavailable}, fine}, Silent: true, Want: succeeds,
		},
	}
}

// Find returns a scenario by name, in any letter case.
func Find(name string) (Scenario, error) {
	all := Scenarios()
	if i := slices.IndexFunc(all, func(s Scenario) bool { return strings.EqualFold(s.Name, name) }); i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, s := range all {
		names = append(names, s.Name)
	}
	return Scenario{}, fmt.Errorf("unknown scenario %q: the scenarios are %s", name, strings.Join(names, ", "))
}

func (e Expectation) String() string {
	switch {
	case e.Recovers:
		return "recovered"
	case e.Outcome != driver.Failed:
		return string(e.Outcome)
	case e.NoStart:
		return string(e.Class) + "/check"
	case e.Evidence != "":
		return string(e.Class) + "/" + e.Evidence
	}
	return string(e.Class)
}

// Pace is how long the lab's waits are.
type Pace struct {
	Beat         time.Duration // the stand-in's time for a step
	CheckTimeout time.Duration // for a check that hangs
	Window       time.Duration // for a late failure
	Scanner      driver.Timing
}

// Watchable is slow enough to follow, and uses the scanner's real schedule.
func Watchable() Pace {
	return Pace{Beat: 900 * time.Millisecond, CheckTimeout: 4 * time.Second, Window: 3 * time.Second, Scanner: driver.DefaultTiming()}
}

// Brisk is the same, as fast as is reliable.
func Brisk() Pace {
	scanner := driver.DefaultTiming()
	scanner.FastPoll, scanner.SlowPoll, scanner.StallPoll = 500*time.Millisecond, time.Second, time.Second
	return Pace{Beat: 250 * time.Millisecond, CheckTimeout: 500 * time.Millisecond, Window: time.Second, Scanner: scanner}
}
