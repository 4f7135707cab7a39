package driver

import (
	"sync/atomic"
	"time"

	"tackup/blocks"
	"tackup/internal/event"
	"tackup/preflight"
	"tackup/watch"
)

// journal tells what happens twice over: as events, and on the board. Only the supervisor calls it,
// apart from block.
type journal struct {
	*event.VerdictBuilder
	board *board
	sink  event.Sink
	began atomic.Pointer[time.Time] // when the harness first started
}

// elapsed is the time of an event.
func (j *journal) elapsed() time.Duration {
	began := j.began.Load()
	if began == nil {
		return 0
	}
	return time.Since(*began)
}

// startClock starts the run's clock, unless it is running. It returns the time on it.
func (j *journal) startClock() time.Duration {
	j.began.CompareAndSwap(nil, new(time.Now()))
	return j.elapsed()
}

func (j *journal) block(step event.Step, block blocks.Block) {
	j.sink.Send(event.NewBlock(j.elapsed(), step, block))
	j.board.wake()
}

func (j *journal) notice(text string) {
	notice := j.Describer.Notice(text)
	j.sink.Send(notice)
	j.board.setNotice(notice.Text)
}

// describeAs says whose events follow. A check that was left out keeps what the last one found.
func (j *journal) describeAs(request preflight.Request, ready preflight.Result) {
	isSame := request.Harness.Name == j.Describer.Harness.Name && j.Attempts() > 0
	if !request.SkipCheck || !isSame {
		j.Describer.Credential = ready.Credential
	}
	j.Describer.Harness = request.Harness
	j.Describer.Version = ready.Version
}

// fail takes a failure. final says that tackup will not try again.
func (j *journal) fail(at time.Duration, failure *event.Failure, final bool) {
	failure.Final = final
	j.Fail(at, failure)
}

// halt shows that a failure has left no harness.
func (j *journal) halt() {
	j.board.post(func(s *State) {
		s.Phase = Halted
		s.Terminal = nil
		s.Credential = ""
	})
}

// showActivity posts what the watcher knows of an attempt that began at the given time.
func (j *journal) showActivity(seen watch.State, began time.Time) {
	detail := j.Describer.Activity(seen)
	j.board.post(func(s *State) {
		s.Activity = seen.Activity
		s.Detail = detail
		s.Background = seen.Background
		s.confirmAt = time.Time{}
		if seen.ConfirmAt != 0 {
			s.confirmAt = began.Add(seen.ConfirmAt)
		}
	})
}
