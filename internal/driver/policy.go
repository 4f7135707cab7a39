package driver

import (
	"slices"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/preflight"
	"tackup/watch"
)

// This file is the run's policy. Its functions are pure.

// Unattended retries wait twice as long each time, up to a limit.
const (
	firstBackoff = 5 * time.Second
	lastBackoff  = time.Minute
)

// plan is what the next attempt runs.
type plan struct {
	preflight.Request
	// unset is the variable that the user took out of the environment, with its value.
	unset, unsetValue string
}

// situation is all that the policy goes by.
type situation struct {
	plan     plan
	failure  *event.Failure // the unresolved one, if any
	chosen   Action         // what the user asked for, if anything
	attended bool

	cancelled bool
	// left says that the harness exited in a way that the user has already seen.
	left bool

	attempts, retries int
	// canRepeat says that the harness's input can be given again.
	canRepeat bool
}

// move is what follows a result.
type move uint8

const (
	end      move = iota
	ask           // wait for the user to choose an action
	retry         // run the plan after a delay
	switchTo      // run the plan now
)

type decision struct {
	move  move
	plan  plan
	delay time.Duration
}

// decide says what follows a result.
func decide(s situation) decision {
	switch {
	case s.cancelled, s.chosen == Quit:
		return decision{move: end}
	case s.chosen != NoAction:
		return decision{move: switchTo, plan: s.plan.after(s.chosen, s.failure)}
	case s.failure == nil, s.failure.ExitCode == watch.ExitNotFound:
		return decision{move: end}
	case s.attended && s.left:
		return decision{move: end}
	case s.attended:
		return decision{move: ask}
	case s.mayRetry(s.failure.Class):
		again := s.plan.after(StartAnyway, s.failure) // the check is not repeated: it can spend a refresh token
		return decision{move: retry, plan: again, delay: backoff(s.attempts)}
	}
	return decision{move: end}
}

func (s situation) mayRetry(class watch.Class) bool {
	return !s.attended && class.Policy().Retryable && s.attempts <= s.retries && s.canRepeat
}

func backoff(attempts int) time.Duration {
	const pastTheLimit = 8 // doublings
	return min(firstBackoff<<min(attempts-1, pastTheLimit), lastBackoff)
}

// after returns the plan that an action leads to. failure may be nil.
func (p plan) after(action Action, failure *event.Failure) plan {
	p.LogIn = action == LogIn
	p.SkipCheck = action == StartAnyway
	switch {
	case failure == nil:
	case action == UnsetVariable:
		p.unset = failure.Unset
		p.unsetValue = p.Env.Get(failure.Unset)
		p.Env = p.Env.Without(failure.Unset)
	case action == Restart && p.unset != "" && failure.Step == event.CheckStep: // there was no login to fall back on
		p.Env = p.Env.With(p.unset + "=" + p.unsetValue)
		p.unset = ""
	}
	return p
}

// resuming returns the plan that carries on the conversation, if there is one, and does not repeat its prompt.
func (p plan) resuming(first harnesses.Call, lastWords string, hadTurn bool) plan {
	if call, ok := p.Harness.Resumed(first, lastWords, hadTurn); ok {
		p.Call = call
	}
	return p
}

// offers are the actions that could fix a failure, which may be nil.
func offers(failure *event.Failure, isolated bool) []Action {
	if failure == nil {
		return nil
	}
	var actions []Action
	if failure.Login {
		actions = append(actions, LogIn)
	}
	if failure.Unset != "" && !isolated { // a private config has no login to fall back on
		actions = append(actions, UnsetVariable)
	}
	actions = append(actions, Restart)
	if failure.Step == event.CheckStep {
		actions = append(actions, StartAnyway)
	}
	return actions
}

// whyKeep says why an attended harness goes on running after a failure. If it says nothing, the
// harness is stopped, unless the user has a draft.
func whyKeep(failure watch.Failure, state watch.State, keepOnFailure bool) string {
	switch {
	case !failure.Class.Policy().Stops, keepOnFailure, !failure.InWindow:
		return "still running"
	case failure.Continues:
		return "still running, to continue by itself"
	case state.Background > 0:
		return "still running, with background work"
	}
	return ""
}

// blamesFlag reports whether the harness failed over a flag that tackup added. failure may be nil.
func blamesFlag(failure *event.Failure, added []string) bool {
	isNamed := func(flag string) bool { return strings.Contains(failure.Excerpt, flag) }
	return failure != nil && slices.ContainsFunc(added, isNamed)
}

// isNews reports whether a failure that the last look found deserves a banner. A user who leaves
// the harness, or has just read its error, wants their shell back.
func isNews(failure watch.Failure, exitCode int) bool {
	return failure.Class != watch.Other && failure.Class != watch.Setup && exitCode != 0
}
