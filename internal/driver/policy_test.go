package driver

import (
	"flag"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/watch"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

func anySituation(t *rapid.T) situation {
	all := []Choice{{Harness: harnesses.Claude()}, {Harness: spare()}, {Harness: harnesses.Codex()}}
	asked := task{
		choices:  all[:rapid.IntRange(1, len(all)).Draw(t, "choices")],
		call:     harnesses.Claude().Parse([]string{"deploy"}),
		attended: rapid.Bool().Draw(t, "attended"),
	}
	durations := rapid.SampledFrom([]time.Duration{0, 0, time.Second, time.Minute, 5 * time.Hour})
	budget := Budget{
		Retries: rapid.IntRange(0, 3).Draw(t, "retries"),
		Wait:    durations.Draw(t, "wait"),
		Timeout: durations.Draw(t, "timeout"),
	}
	return situation{
		task:      asked,
		budget:    budget,
		plan:      asked.planOf(0),
		now:       time.Unix(1_800_000_000, 0),
		timeLeft:  budget.Timeout,
		canRepeat: rapid.Bool().Draw(t, "can repeat"),
	}
}

// failAnyhow plays an attempt that fails, while the wall clock jumps.
func failAnyhow(t *rapid.T, s *situation) {
	inSeconds := func(n int) time.Duration { return time.Duration(n) * time.Second }
	hours := rapid.Map(rapid.IntRange(-3*3600, 9*3600), inSeconds)
	s.now = s.now.Add(hours.Draw(t, "jump"))
	classes := append(watch.TextClasses(), watch.UsageLimit, watch.UsageLimit, watch.Signal, watch.Stalled, watch.Setup)
	s.failure = &event.Failure{Class: rapid.SampledFrom(classes).Draw(t, "class"), TakesKey: true, Login: true}
	s.failure.Excerpt = rapid.SampledFrom([]string{"", "No conversation found with session ID"}).Draw(t, "excerpt")
	if rapid.Bool().Draw(t, "has a reset") {
		s.failure.ResetsAt = s.now.Add(hours.Draw(t, "reset"))
	}
	s.ledger.choices[s.plan.choice].started = true
	if rapid.Bool().Draw(t, "has a session") {
		s.ledger = s.ledger.withSession(s.task, s.plan.choice, session, nil)
	}
}

func TestThePolicyEndsKeepsItsBudgetAndNeverRecoversUnasked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySituation(t)
		var waited time.Duration
		retries := map[int]int{}
		actionsLeft := 5
		for range 1000 {
			failAnyhow(t, &s)
			next := decide(s)
			isOwn := next.move == retry || next.move == switchTo
			if s.task.attended && actionsLeft > 0 && rapid.Bool().Draw(t, "the user acts") {
				actionsLeft--
				next = chooseAny(t, s)
				isOwn = false
			}
			switch {
			case next.move == end, next.move == ask:
				return
			case !isOwn:
			case s.budget.Timeout > 0 && next.delay >= s.timeLeft:
				t.Fatalf("a delay of %s, with %s left", next.delay, s.timeLeft)
			case !next.plan.resumes && !s.canRepeat:
				t.Fatal("a fresh start, without the input")
			case next.forReset:
				waited += next.delay
			case next.plan.choice != s.plan.choice:
				if s.ledger.of(next.plan.choice).tried || s.failure.Class == watch.Context {
					t.Fatalf("after %s, it went to choice %d", s.failure.Class, next.plan.choice)
				}
			case s.plan.resumes && !next.plan.resumes && next.delay == 0: // the session was not there
			case s.failure.Class.Policy().Retryable:
				retries[s.plan.choice]++
			default:
				t.Fatalf("%s was retried", s.failure.Class)
			}
			if waited > s.budget.Wait || retries[s.plan.choice] > s.budget.Retries {
				t.Fatalf("it waited %s and retried %v, on %+v", waited, retries, s.budget)
			}
			s.plan = next.plan
			s.ledger = next.ledger
			s.timeLeft -= next.delay
		}
		t.Fatal("it never ends")
	})
}

func chooseAny(t *rapid.T, s situation) decision {
	s.chosen = rapid.SampledFrom(append(s.offers(false), Quit)).Draw(t, "action")
	if s.chosen == Wait {
		return s.askedWait()
	}
	return decide(s)
}
