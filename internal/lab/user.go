package lab

import (
	"context"
	"time"

	"tackup/internal/driver"
)

// poll is how often the lab looks at a trial.
const poll = 50 * time.Millisecond

// scriptedUser plays the user in the scenarios that need one.
type scriptedUser struct {
	run         *driver.Run
	plan        Plan
	log         *eventLog
	hasAnswered func() bool
}

func (u scriptedUser) play(ctx context.Context) {
	if u.plan.Scenario.FollowUp != "" {
		u.followUp(ctx)
	} else {
		scanner := u.plan.Pace.Scanner
		u.await(ctx, u.hasAnswered)
		pause(ctx, scanner.SlowPoll+2*scanner.StallPoll) // long enough for the scanner to be wrong
	}
	if !u.plan.Watched {
		u.run.Do(driver.Quit)
	}
}

func (u scriptedUser) followUp(ctx context.Context) {
	beat := u.plan.Pace.Beat
	u.await(ctx, func() bool { return u.log.observed().failed })
	pause(ctx, 4*beat)
	u.run.Type(u.plan.Scenario.FollowUp)
	pause(ctx, 2*beat)
	u.run.Type("\r")
	u.await(ctx, func() bool { return u.log.observed().recovered && !u.run.State().Activity.InTurn() })
}

// await returns early if the harness has been stopped.
func (u scriptedUser) await(ctx context.Context, done func() bool) {
	for !done() && u.run.State().Phase != driver.Halted && ctx.Err() == nil {
		pause(ctx, poll)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
