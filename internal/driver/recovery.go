package driver

import (
	"slices"
	"time"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/watch"
)

// Retries wait twice as long each time, and waits for a limit with no known reset three times, up to a limit.
const (
	firstGap     = 5 * time.Second
	lastBackoff  = time.Minute
	lastBlindGap = 30 * time.Minute
	// resetMargin allows for a server's clock that is behind ours.
	resetMargin = time.Second
	// switchNotice is how long a user has to cancel a switch to a fallback.
	switchNotice = 10 * time.Second
)

// recovery returns what the budget allows after the failure: a retry, or else a fallback, or else a wait.
func (s situation) recovery() (decision, bool) {
	s.ledger = s.withFailure()
	isOfTheTask := s.failure.Step == event.SetupStep // no other harness would get past it
	for _, option := range []func() (decision, bool){s.retry, s.nextFallback, s.wait} {
		next, ok := option()
		inTime := s.budget.Timeout == 0 || next.delay < s.timeLeft
		hasInput := next.plan.resumes || s.canRepeat
		if ok && inTime && hasInput && !isOfTheTask {
			return next, true
		}
	}
	return decision{}, false
}

func (s situation) withFailure() ledger {
	next := s.ledger
	current := &next.choices[s.plan.choice]
	current.tried = true
	current.limited = s.failure.Class == watch.UsageLimit
	current.resetsAt = s.failure.ResetsAt
	return next
}

// fixResume follows a resume that the CLI has refused. That costs no retry, since nothing ran.
func (s situation) fixResume() (decision, bool) {
	p := s.plan
	sessions := p.Harness.Sessions
	switch {
	case !p.resumes:
		return decision{}, false
	case sessions.MustFork.Matches(s.failure.Excerpt) && !p.intent.Forks:
		p.intent.Forks = true
		p.Call = p.Harness.Resumed(s.task.callOf(p.choice), p.intent)
		p.SkipCheck = true
	case sessions.Missing.Matches(s.failure.Excerpt) && s.canRepeat:
		s.ledger = s.ledger.withSession(s.task, p.choice, "", nil)
		p = s.goingOn(p)
	default:
		return decision{}, false
	}
	p.LogIn = false
	return decision{move: switchTo, plan: p, ledger: s.ledger}, true
}

func (s situation) retry() (decision, bool) {
	current := &s.ledger.choices[s.plan.choice]
	if !s.failure.Class.Policy().Retryable || current.retries >= s.budget.Retries {
		return decision{}, false
	}
	delay := gap(2, current.retries, lastBackoff)
	current.retries++
	if s.failure.Class == watch.Signal { // a hook may have asked for a fresh run in this way
		s.ledger = s.ledger.withSession(s.task, s.plan.choice, "", nil)
		s.ledger.choices[s.plan.choice].hadTurn = false
	}
	return decision{move: retry, plan: s.goingOn(s.plan), ledger: s.ledger, delay: delay}, true
}

func gap(factor time.Duration, earlier int, longest time.Duration) time.Duration {
	delay := firstGap
	for ; earlier > 0 && delay < longest; earlier-- {
		delay *= factor
	}
	return min(delay, longest)
}

func (s situation) nextFallback() (decision, bool) {
	isBrokenFallback := s.failure.Class == watch.Setup && s.plan.choice != 0
	choice := slices.IndexFunc(s.ledger.choices[:len(s.task.choices)], func(a account) bool { return !a.tried })
	if choice < 0 || !s.failure.Class.IsOfAccountOrAPI() && !isBrokenFallback {
		return decision{}, false
	}
	return s.fallBack(choice), true
}

func (s situation) fallBack(choice int) decision {
	s.ledger.choices[s.plan.choice].tried = true
	s.ledger.choices[choice].tried = true
	next := decision{move: switchTo, plan: s.goingOn(s.task.planOf(choice)), ledger: s.ledger}
	next.plan.SkipCheck = false
	if s.task.attended {
		next.move = retry
		next.delay = switchNotice
	}
	return next
}

// wait goes back to whichever harness's limit lifts first.
func (s situation) wait() (decision, bool) {
	isOfAccount := s.failure.Class.IsOfAccountOrAPI() || s.failure.Class == watch.Setup
	if s.failure.Continues || !isOfAccount {
		return decision{}, false
	}
	var best decision
	for choice := range s.task.choices {
		next, ok := s.waitFor(choice, s.budget.Wait-s.ledger.waited)
		if ok && (best.move == end || next.delay < best.delay) {
			best = next
		}
	}
	return best, best.move != end
}

func (s situation) waitFor(choice int, atMost time.Duration) (decision, bool) {
	limit := s.ledger.of(choice)
	delay := limit.resetsAt.Sub(s.now)
	isBlind := delay <= 0
	if !limit.limited || atMost <= 0 || delay > atMost {
		return decision{}, false
	}
	delay += resetMargin
	if isBlind {
		delay = gap(3, s.ledger.blindWaits, lastBlindGap)
		s.ledger.blindWaits++
	}
	delay = min(delay, atMost)
	s.ledger.waited += max(delay, resetMargin) // so that the budget always runs out
	next := s.plan
	if choice != next.choice {
		next = s.task.planOf(choice)
	}
	return decision{move: retry, plan: s.goingOn(next), ledger: s.ledger, delay: delay, forReset: true}, true
}

// askedWait is the wait that a user chooses at the banner, which no budget limits.
func (s situation) askedWait() decision {
	const unlimited = 366 * 24 * time.Hour
	s.ledger = s.withFailure()
	s.ledger.choices[s.plan.choice].limited = true
	if s.failure.ResetsAt.Sub(s.now) > unlimited {
		s.ledger.choices[s.plan.choice].resetsAt = time.Time{}
	}
	next, _ := s.waitFor(s.plan.choice, unlimited)
	next.ledger.waited = s.ledger.waited
	return next
}

func (s situation) canResume(choice int) bool {
	known := s.ledger.of(choice)
	return known.session != "" && s.task.choices[choice].Harness.CanResume(s.task.callOf(choice), known.place)
}

// refreshed fits a plan that has waited to the sessions that are known by now. A fresh start stays one.
func (s situation) refreshed(p plan) plan {
	if s.failure != nil && s.failure.Class == watch.Signal {
		return p
	}
	next := s.goingOn(p)
	next.SkipCheck = p.SkipCheck
	return next
}

// goingOn returns the plan with the call that goes on with the task: in the same session, if there is one.
func (s situation) goingOn(p plan) plan {
	p.LogIn = false
	p.SkipCheck = s.ledger.of(p.choice).started // a second check can spend a refresh token
	return s.goingOnWith(p, harnesses.ContinuePrompt)
}

func (s situation) goingOnWith(p plan, prompt string) plan {
	known := s.ledger.of(p.choice)
	first := s.task.callOf(p.choice)
	listing, hasListing := p.Harness.Listing(first)
	p.resumes = s.canResume(p.choice)
	p.intent = harnesses.Intent{}
	switch {
	case p.resumes:
		p.intent = harnesses.Intent{Print: s.task.inPrint, Session: known.session, Prompt: prompt, Flags: known.place}
		p.Call = p.Harness.Resumed(first, p.intent)
	case s.task.attended && hasListing && known.hadTurn: // the user can choose the session
		p.Call = listing
	default:
		p.Call = p.Harness.Afresh(first)
	}
	return p
}
