package driver

import (
	"sync/atomic"
	"time"

	"tackup/blocks"
	"tackup/internal/event"
	"tackup/watch"
)

// journal tells what happens twice over: as events, and on the board. Only the supervisor calls it,
// apart from block.
type journal struct {
	*event.VerdictBuilder
	board    *board
	sink     event.Sink
	isolated bool
	began    atomic.Pointer[time.Time] // when the harness first started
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

func (j *journal) offers() []Action { return offers(j.Unresolved(), j.isolated) }

// showFailure posts the unresolved failure, or that there is none. kept is why the harness still runs.
func (j *journal) showFailure(kept string) {
	j.board.post(func(s *State) {
		s.Failure = j.Unresolved()
		s.Actions = j.offers()
		s.Kept = kept
	})
}

// fault takes a failure that leaves no harness to show.
func (j *journal) fault(fault event.Fault) {
	failure := j.Describer.Fault(fault)
	failure.Final = true
	j.Fail(j.elapsed(), failure)
	j.board.post(func(s *State) {
		s.Phase = Halted
		s.Terminal = nil
		s.Credential = ""
		s.Failure = failure
		s.Actions = j.offers()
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
