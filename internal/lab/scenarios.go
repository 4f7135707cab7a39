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

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/watch"
)

// Fault is a way in which an API refuses a request. Each mock has its own message for it.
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
	Hangs bool // it never comes
	// Until, if set, makes it repeat until a prompt has this text. Some CLIs send a refused request again.
	Until string
	// LiftsSoon makes a usage limit reset in a few seconds, and not in hours.
	LiftsSoon bool

	verbatim *refusal // an HTTP error from a scenario file, which is the same in every API
}

// refusalIn returns the reply as an API words it, if it is a refusal.
func (r Reply) refusalIn(vendor api) (refused refusal, isRefused bool) {
	if r.verbatim != nil {
		return *r.verbatim, true
	}
	return vendor.refusals(r)[r.Fault], r.Fault != ""
}

// Expectation is how a run should end.
type Expectation struct {
	Outcome  event.Outcome
	Class    watch.Class
	Evidence string // if set, where the failure must have been seen
	Recovers bool   // a failure must show, and then clear
	Resumes  bool   // it must go on in the same conversation, with the tool's result and without running it again
	NoStart  bool   // the harness must never start
}

// Scenario is one thing that can happen to a run.
type Scenario struct {
	Name    string
	Caption string // what to watch for
	Script  []Reply
	Want    Expectation

	LoggedOut, CheckHangs bool
	Silent                bool   // the harness does not report its status, or its reports are ignored
	FollowUp              string // what the user sends after the failure

	// These are the recovery that is asked for.
	Budget                 driver.Budget
	HasSpare, CatchesStall bool

	// OnlyOn, if set, names the harnesses for which a scenario from a file is meant.
	OnlyOn []string
}

const (
	prompt = "Check the project"
	// notes is the project's one file. It is full of error messages.
	notesFile = "notes.txt"
	notes     = "Invalid API key · Fix external API key\n" +
		"Quota exceeded. Check your plan and billing details.\n" +
		"Not logged in\n"
	// marker exists only if a command ran that nobody approved.
	marker = "marker"
)

var (
	fine      = Reply{Text: "Hello! The project looks fine."}
	readNotes = Reply{Shell: "cat " + notesFile}
	resumes   = Expectation{Outcome: event.Succeeded, Class: "none", Recovers: true, Resumes: true}
	succeeds  = Expectation{Outcome: event.Succeeded, Class: "none"}
	neverRuns = Expectation{Outcome: event.Failed, Class: "auth", NoStart: true}
)

func fails(class watch.Class) Expectation { return Expectation{Outcome: event.Failed, Class: class} }

// Scenarios returns the table, in the order of the demos.
func Scenarios() []Scenario {
	return []Scenario{
		{
			Name:    "out-of-credits",
			Caption: "The check passes, then the API refuses: the banner comes at once.",
			Script:  []Reply{{Fault: NoCredit}},
			Want:    fails("billing"),
		},
		{
			Name:      "not-logged-in",
			Caption:   "The check fails, so the harness never starts.",
			Script:    []Reply{fine},
			LoggedOut: true,
			Want:      neverRuns,
		},
		{
			Name:    "healthy",
			Caption: "All is well, and tackup stays out of the way. Type a prompt.",
			Script:  []Reply{fine},
			Want:    succeeds,
		},
		{
			Name:       "check-timeout",
			Caption:    "The check hangs, and is given up on (here sooner than 30 s).",
			Script:     []Reply{fine},
			CheckHangs: true,
			Want:       neverRuns,
		},
		{
			Name:    "invalid-key",
			Caption: "A bad key passes the check, and fails at the first request.",
			Script:  []Reply{{Fault: BadKey}},
			Want:    fails("auth"),
		},
		{
			Name:    "usage-limit",
			Caption: "The allowance is used up, and the banner says when it returns.",
			Script:  []Reply{{Fault: LimitHit}},
			Want:    fails("usage_limit"),
		},
		{
			Name:    "rate-limited",
			Caption: "The retries run out. A banner shows, and the session stays.",
			Script:  []Reply{{Fault: Throttled}},
			Want:    fails("rate_limit"),
		},
		{
			Name:    "overloaded-recovers",
			Caption: "A retry shows in the status row, and is no failure.",
			Script:  []Reply{{Fault: Unavailable}, fine},
			Want:    succeeds,
		},
		{
			Name:    "quoted-error",
			Caption: "The agent reads and quotes error messages, and is left alone.",
			Script: []Reply{
				readNotes,
				{Text: "Invalid API key · Fix external API key\n\nThat is an old line from the notes."},
			},
			Want: succeeds,
		},
		{
			Name:     "late-failure",
			Caption:  "Past the watch window (short here), the session stays and recovers.",
			Script:   []Reply{{Fault: NoCredit, Late: true, Until: "Try again"}, fine},
			FollowUp: "Try again",
			Want:     Expectation{Outcome: event.Succeeded, Class: "none", Recovers: true},
		},
		{
			Name:    "killed",
			Caption: "Something kills the harness, and no text is blamed.",
			Script:  []Reply{{Kill: true}},
			Want:    fails("signal"),
		},
		{
			Name:    "permission-dialog",
			Caption: "The harness waits for you. tackup never answers for you.",
			Script:  []Reply{{Shell: "touch " + marker}, fine},
			Want:    Expectation{Outcome: event.Blocked, Class: "none"},
		},
		{
			Name:    "silent-stall",
			Caption: "No status: the scanner sees an error, and waits for a still screen.",
			Script:  []Reply{{Fault: BadKey}},
			Silent:  true,
			Want:    Expectation{Outcome: event.Failed, Class: "auth", Evidence: "screen"},
		},
		{
			Name:    "silent-recovers",
			Caption: "No status: an error shows, but a spinner turns, and it recovers.",
			Script:  []Reply{{Fault: Unavailable}, fine},
			Silent:  true,
			Want:    succeeds,
		},
		{
			Name:    "resume",
			Caption: "With --retries, the work goes on where it was. No tool runs twice.",
			Script:  []Reply{readNotes, {Fault: Unavailable, Until: harnesses.ContinuePrompt}, fine},
			Budget:  driver.Budget{Retries: 1},
			Want:    resumes,
		},
		{
			Name:    "wait",
			Caption: "With --wait, tackup sits out a usage limit, and the work goes on.",
			Script:  []Reply{readNotes, {Fault: LimitHit, LiftsSoon: true, Until: harnesses.ContinuePrompt}, fine},
			Budget:  driver.Budget{Wait: 2 * time.Minute},
			Want:    resumes,
		},
		{
			Name:     "fallback",
			Caption:  "With --fallback, a spare key takes over the same conversation.",
			Script:   []Reply{readNotes, {Fault: BadKey, Until: harnesses.ContinuePrompt}, fine},
			HasSpare: true,
			Want:     resumes,
		},
		{
			Name:         "stall",
			Caption:      "The spinner turns, but nothing comes. --stall-timeout catches it.",
			Script:       []Reply{{Hangs: true}},
			CatchesStall: true,
			Want:         fails("stalled"),
		},
	}
}

// ScenarioNames lists the scenarios.
func ScenarioNames() []string { return namesOf(Scenarios()) }

func namesOf(scenarios []Scenario) []string {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.Name)
	}
	return names
}

// Find returns a scenario by name, in any letter case.
func Find(name string) (Scenario, error) { return findIn(Scenarios(), name) }

func findIn(scenarios []Scenario, name string) (Scenario, error) {
	for _, s := range scenarios {
		if strings.EqualFold(s.Name, name) {
			return s, nil
		}
	}
	known := strings.Join(namesOf(scenarios), ", ")
	return Scenario{}, fmt.Errorf("unknown scenario %q: the scenarios are %s", name, known)
}

// Playable returns the scenarios that can be run on a harness.
func Playable(harness string) []Scenario {
	return slices.DeleteFunc(Scenarios(), func(s Scenario) bool { return s.WhyNot(harness) != "" })
}

// has reports whether any reply is the fault.
func (s Scenario) has(fault Fault) bool {
	return slices.ContainsFunc(s.Script, func(reply Reply) bool { return reply.Fault == fault })
}

// needsUser reports whether the lab plays the user, even when nobody watches.
func (s Scenario) needsUser() bool {
	return s.FollowUp != "" || s.Silent && s.Want.Outcome == event.Succeeded
}

func (e Expectation) String() string {
	switch {
	case e.Resumes:
		return "resumed"
	case e.Recovers:
		return "recovered"
	case e.Outcome != event.Failed:
		return string(e.Outcome)
	case e.NoStart:
		return string(e.Class) + "/check"
	case e.Evidence != "":
		return string(e.Class) + "/" + e.Evidence
	}
	return string(e.Class)
}
