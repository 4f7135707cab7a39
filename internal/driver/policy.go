package driver

import (
	"slices"
	"strings"
	"time"

	"tackup/internal/event"
	"tackup/watch"
)

// This file and recovery.go are the run's policy. Their functions are pure.

// situation is all that the policy goes by.
type situation struct {
	task    task
	budget  Budget
	plan    plan
	ledger  ledger
	failure *event.Failure // the unresolved one, if any
	chosen  Action         // what the user asked for, if anything
	key     string         // with ReplaceKey
	now     time.Time
	// timeLeft is what remains of Budget.Timeout.
	timeLeft time.Duration

	cancelled bool
	// left says that the harness exited in a way that the user has already seen.
	left bool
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
	move   move
	plan   plan
	ledger ledger // with this decision in it
	delay  time.Duration
	// forReset says that the delay is for a usage limit.
	forReset bool
}

// decide says what follows a result.
func decide(s situation) decision {
	switch {
	case s.cancelled, s.chosen == Quit:
		return decision{move: end}
	case s.chosen != NoAction:
		return s.act()
	case s.failure == nil:
		return decision{move: end}
	}
	if next, ok := s.fixResume(); ok {
		return next
	}
	if s.task.attended && s.left {
		return decision{move: end}
	}
	if next, ok := s.recovery(); ok {
		return next
	}
	isNotInstalled := s.failure.ExitCode == watch.ExitNotFound && s.plan.choice == 0
	if s.task.attended && !isNotInstalled {
		return decision{move: ask}
	}
	return decision{move: end}
}

// act does what the user has chosen.
func (s situation) act() decision {
	if s.chosen >= firstFallback {
		next := s.fallBack(s.otherChoices()[s.chosen-firstFallback])
		next.move = switchTo
		next.delay = 0
		return next
	}
	p := s.plan
	if s.ledger.of(p.choice).started {
		p = s.goingOnWith(p, "")
	}
	p.LogIn = s.chosen == LogIn
	p.SkipCheck = s.chosen == StartAnyway
	switch {
	case s.chosen == ReplaceKey:
		p.Key = s.key
	case s.failure == nil:
	case s.chosen == LogIn:
		p.Key = ""
	case s.chosen == UnsetVariable:
		p.Key = ""
		p.Unset = s.failure.Unset
		p.unsetValue = p.Env.Get(p.Unset)
		p.Env = p.Env.Without(p.Unset)
	case s.chosen == Restart && p.Unset != "" && s.failure.Step == event.CheckStep: // there was no login
		p.Env = p.Env.With(p.Unset + "=" + p.unsetValue)
		p.Unset = ""
	}
	return decision{move: switchTo, plan: p, ledger: s.ledger}
}

// otherChoices are the harnesses to which a user can switch.
func (s situation) otherChoices() []int {
	var others []int
	for choice := range s.task.choices {
		if choice != s.plan.choice {
			others = append(others, choice)
		}
	}
	return others
}

// offers are the actions that could fix the failure. recovering says that a countdown is running.
func (s situation) offers(recovering bool) []Action {
	failure := s.failure
	if failure == nil {
		return nil
	}
	var actions []Action
	switch {
	case recovering:
		actions = append(actions, CancelRecovery)
	case failure.Class == watch.UsageLimit && !failure.Continues:
		actions = append(actions, Wait)
	}
	if failure.Class.IsOfAccountOrAPI() || failure.Class == watch.Setup && s.plan.choice != 0 {
		for n := range s.otherChoices() {
			actions = append(actions, FallBackTo(n))
		}
	}
	if failure.Login {
		actions = append(actions, LogIn)
	}
	if failure.Unset != "" && !s.task.isolated { // a private config has no login to fall back on
		actions = append(actions, UnsetVariable)
	}
	if failure.TakesKey && failure.Class.Policy().Stops {
		actions = append(actions, ReplaceKey)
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
	case failure.Early:
		return "still retrying"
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
	isNamed := func(word string) bool {
		return strings.HasPrefix(word, "--") && strings.Contains(failure.Excerpt, word)
	}
	return failure != nil && slices.ContainsFunc(added, isNamed)
}

// isNews reports whether a failure that the last look found deserves a banner. A user who leaves
// the harness, or has just read its error, wants their shell back.
func isNews(failure watch.Failure, exitCode int) bool {
	return failure.Class != watch.Other && failure.Class != watch.Setup && exitCode != 0
}
