package driver

import (
	"cmp"
	"fmt"
	"time"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/plain"
	"tackup/watch"
)

// countdownTick is how often a countdown looks at the wall clock, which goes on while a laptop sleeps.
const countdownTick = time.Second

// course is where a run stands with its policy: the plan, what has been spent, and any recovery
// that is counting down. Only the supervisor's goroutine may use it.
type course struct {
	task      task
	budget    Budget
	journal   *journal
	canRepeat func() bool
	wallClock func() time.Time
	began     time.Time

	plan      plan
	ledger    ledger
	countdown *countdown
	announced string // the session of this attempt
	// keepsWaiting says that the user chose to wait, so a limit that has not lifted is waited for again.
	keepsWaiting bool
}

// countdown is a decision that is not yet due.
type countdown struct {
	next  decision
	at    time.Time // on the wall clock
	began time.Time // on the steady one, in case the wall clock is set back
	timer *time.Timer
}

func newCourse(options Options, j *journal, canRepeat func() bool, wallClock func() time.Time) *course {
	t := taskOf(options)
	return &course{
		task:      t,
		budget:    options.Budget,
		journal:   j,
		canRepeat: canRepeat,
		wallClock: wallClock,
		began:     time.Now(),
		plan:      t.planOf(0),
	}
}

func (c *course) situation() situation {
	return situation{
		task:      c.task,
		budget:    c.budget,
		plan:      c.plan,
		ledger:    c.ledger,
		failure:   c.journal.Unresolved(),
		now:       c.wallClock(),
		timeLeft:  c.budget.Timeout - time.Since(c.began),
		canRepeat: c.canRepeat(),
	}
}

// decide is the policy's, unless a countdown has already settled what follows.
func (c *course) decide(now situation) decision {
	isOpen := now.chosen == NoAction && !now.cancelled && !now.left && now.failure != nil
	switch {
	case now.chosen == goOn && !now.cancelled:
		next := c.countdown.next
		next.ledger = next.ledger.withSessionsOf(c.ledger) // the harness may have named its session as it left
		now.ledger = next.ledger
		next.plan = now.refreshed(next.plan)
		next.move = switchTo
		next.delay = 0
		return next
	case isOpen && c.task.attended:
		if next, recovers := c.recoveryFrom(now.failure); recovers {
			return next
		}
	}
	return decide(now)
}

// recoveryFrom returns what the run would do by itself after a failure.
func (c *course) recoveryFrom(failure *event.Failure) (decision, bool) {
	now := c.situation()
	now.failure = failure
	if next, ok := now.fixResume(); ok {
		return next, true
	}
	if c.keepsWaiting && failure.Class == watch.UsageLimit && !failure.Continues {
		return now.askedWait(), true
	}
	return now.recovery()
}

// follow makes a decision the run's own.
func (c *course) follow(next decision) {
	c.cancel()
	c.plan = next.plan
	c.ledger = next.ledger
}

// spend enters a decision in the ledger that was carried out without a new attempt.
func (c *course) spend(next decision) {
	c.cancel()
	c.ledger = next.ledger.withSessionsOf(c.ledger)
}

func (c *course) schedule(next decision) {
	c.cancel()
	timer := time.NewTimer(min(next.delay, countdownTick))
	c.countdown = &countdown{next: next, at: c.wallClock().Add(next.delay), began: time.Now(), timer: timer}
}

func (c *course) cancel() {
	if c.countdown != nil {
		c.countdown.timer.Stop()
		c.countdown = nil
	}
}

// ticks is nil unless a countdown is running. After a tick, call isDue.
func (c *course) ticks() <-chan time.Time {
	if c.countdown == nil {
		return nil
	}
	return c.countdown.timer.C
}

func (c *course) isDue() bool {
	left := c.timeToGo()
	if left > 0 {
		c.countdown.timer.Reset(min(left, countdownTick))
		c.show()
	}
	return left <= 0
}

func (c *course) timeToGo() time.Duration {
	running := c.countdown
	return min(running.at.Sub(c.wallClock()), running.next.delay-time.Since(running.began))
}

// take starts or cancels a countdown, if that is what the action asks for.
func (c *course) take(action Action) (taken bool) {
	switch action {
	case Wait:
		c.schedule(c.situation().askedWait())
	case CancelRecovery:
		c.cancel()
	default:
		return false
	}
	c.keepsWaiting = action == Wait
	c.show()
	return true
}

// beganTurn ends any countdown: the user, or the harness itself, has gone on.
func (c *course) beganTurn() {
	c.account().hadTurn = true
	if c.countdown != nil && c.task.attended {
		c.cancel()
		c.show()
	}
}

// succeeded follows a good turn.
func (c *course) succeeded() {
	c.cancel()
	c.keepsWaiting = false
	if c.task.attended {
		c.ledger = c.ledger.afterSuccess()
	}
}

// started follows a start of the harness. session is the id that its call gave a new session, if any.
func (c *course) started(session string) {
	c.account().started = true
	c.announced = ""
	c.learnSession(cmp.Or(session, c.plan.intent.Session), c.account().place)
}

// learnSession takes an id from anywhere.
func (c *course) learnSession(id string, place []string) {
	if !harnesses.IsSessionID(id) || id == c.announced && len(place) == 0 {
		return
	}
	c.announced = id
	c.ledger = c.ledger.withSession(c.task, c.plan.choice, id, place)
	c.journal.Session(c.journal.elapsed(), id)
}

func (c *course) account() *account { return &c.ledger.choices[c.plan.choice] }

func (c *course) offers() []Action { return c.situation().offers(c.countdown != nil) }

// show posts the failure, if there is one, with what can be and will be done about it.
func (c *course) show() {
	now := c.situation()
	var fallbacks []string
	for _, choice := range now.otherChoices() {
		fallbacks = append(fallbacks, plain.Text(c.task.choices[choice].Harness.Name))
	}
	var recovery *Recovery
	if c.countdown != nil {
		next := c.countdown.next
		recovery = &Recovery{Does: c.describe(next), At: c.countdown.at, Left: c.timeToGo(), ForReset: next.forReset}
	}
	offers := c.offers()
	c.journal.board.post(func(s *State) {
		s.Failure = now.failure
		s.Actions = offers
		s.Fallbacks = fallbacks
		s.Recovery = recovery
	})
}

func (c *course) describe(next decision) string {
	switch {
	case next.plan.choice != c.plan.choice:
		return fmt.Sprint("switching to ", plain.Text(next.plan.Harness.Name))
	case next.plan.resumes, c.journal.board.read().Phase == Running:
		return "continuing"
	}
	return "starting again"
}
