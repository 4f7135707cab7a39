package driver

import (
	"fmt"
	"slices"
	"time"

	"tackup/harnesses"
	"tackup/internal/monitor"
	"tackup/preflight"
)

// Budget is the recovery that the user has asked for. The zero value asks for none.
type Budget struct {
	// Retries is how often each harness may be run again after a temporary error.
	Retries int
	// Wait is how long the run may wait for usage limits to reset, in all.
	Wait time.Duration
	// Timeout bounds the whole run. Zero is no bound.
	Timeout time.Duration
}

// Choice is a harness that a run may use, and its environment.
type Choice struct {
	Harness harnesses.Harness
	Env     harnesses.Env
}

// task is what the user asked for. Nothing changes it.
type task struct {
	choices []Choice // the first, and then the fallbacks
	call    harnesses.Call

	attended, inPrint, isolated bool
	hasInput                    bool // standard input may hold a part of the prompt
}

func taskOf(options Options) task {
	connection := options.Connection
	return task{
		choices:  slices.Concat([]Choice{{Harness: options.Harness, Env: options.Env}}, options.Fallbacks),
		call:     options.Call,
		attended: options.attended(),
		inPrint:  connection.Mode == monitor.Print,
		isolated: options.Preflight.Isolate,
		hasInput: connection.HasInput,
	}
}

// callOf returns the call with which a choice starts the task.
func (t task) callOf(choice int) harnesses.Call {
	harness := t.choices[choice].Harness
	switch {
	case choice == 0:
		return t.call
	case t.shareSessions(0, choice):
		return harness.Inherited(t.call)
	}
	return harness.TakingOver(t.call, t.inPrint, t.hasInput)
}

func (t task) shareSessions(a, b int) bool {
	return t.choices[a].Harness.CLI() == t.choices[b].Harness.CLI()
}

// planOf returns the plan with which a choice starts the task.
func (t task) planOf(choice int) plan {
	chosen := t.choices[choice]
	request := preflight.Request{Harness: chosen.Harness, Call: t.callOf(choice), Env: chosen.Env}
	return plan{Request: request, choice: choice}
}

// losesTask reports whether a choice would get none of a task that is only on standard input.
func (t task) losesTask(choice int) bool {
	if !t.hasInput || t.call.HasPrompt || t.inPrint || t.shareSessions(0, choice) {
		return false
	}
	harness := t.choices[choice].Harness
	return harness.PromptHidesInput || harness.RefusesInput != nil && harness.RefusesInput(t.callOf(choice))
}

// CheckFallbacks refuses a fallback that would not get the task, or whose output the caller could not read
// as it reads the first harness's.
func (o Options) CheckFallbacks() error {
	if len(o.Fallbacks) > MaxFallbacks {
		return fmt.Errorf("a run can have at most %d fallbacks", MaxFallbacks)
	}
	t := taskOf(o)
	for choice := 1; choice < len(t.choices); choice++ {
		if t.losesTask(choice) {
			const unread = "outside print mode the fallback %s would not read the task on standard input: " +
				"give it as an argument, or use print mode"
			return fmt.Errorf(unread, t.choices[choice].Harness.Name)
		}
	}
	for choice := 1; choice < len(t.choices) && t.inPrint && !o.Connection.Steered; choice++ {
		name := t.choices[choice].Harness.Name
		call := t.callOf(choice)
		isSameCLI := t.shareSessions(0, choice)
		switch {
		case !isSameCLI && call.Kind != harnesses.Print:
			return fmt.Errorf("the fallback %s has no print mode: give it print_args in the settings", name)
		case call.JSON != t.call.JSON, call.OneDocument != t.call.OneDocument, call.JSON && !isSameCLI:
			const differs = "the fallback %s would write another format than %s does: " +
				"fall back to the same CLI with the same format, or use plain text"
			return fmt.Errorf(differs, name, o.Harness.Name)
		}
	}
	return nil
}

// plan is what the next attempt runs.
type plan struct {
	preflight.Request
	choice int
	// resumes says that it goes on with a session of this run, which has had the input.
	resumes    bool
	intent     harnesses.Intent // if it does
	unsetValue string           // that of Unset
}

// ledger is what a run has spent and learned. It is a value: a change makes a new one.
type ledger struct {
	choices [1 + MaxFallbacks]account
	waited  time.Duration
	// blindWaits counts the waits for a limit whose reset was not known.
	blindWaits int
}

// account is the part of the ledger about one choice.
type account struct {
	tried, started, hadTurn bool
	retries                 int
	session                 string
	place                   []string // flags that resuming the session needs

	limited  bool
	resetsAt time.Time // zero if unknown
}

func (l ledger) of(choice int) account { return l.choices[choice] }

// withSession notes a session for every choice that can resume it. The empty id forgets one.
func (l ledger) withSession(t task, choice int, id string, place []string) ledger {
	for other := range t.choices {
		if t.shareSessions(choice, other) {
			l.choices[other].session = id
			l.choices[other].place = place
		}
	}
	return l
}

// withSessionsOf takes what a newer ledger knows of the sessions.
func (l ledger) withSessionsOf(newer ledger) ledger {
	for i, known := range newer.choices {
		l.choices[i].session = known.session
		l.choices[i].place = known.place
	}
	return l
}

// afterSuccess gives an attended run its budget back, since a session may last all day.
func (l ledger) afterSuccess() ledger {
	for i, old := range l.choices {
		l.choices[i] = account{started: old.started, hadTurn: old.hadTurn, session: old.session, place: old.place}
	}
	return ledger{choices: l.choices}
}
