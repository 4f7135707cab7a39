package driver

import (
	"context"
	"fmt"
	"time"

	"tackup/internal/report"
)

// staleWait is how long a report may hold up one that has overtaken it.
const staleWait = 2 * time.Second

// reporter sends updates in order, without making the run wait. A nil one sends nothing.
type reporter struct {
	client *report.Client
	notice func(string)
	last   report.Update
	sent   chan struct{} // closed when the last update has been dealt with
	hurry  func()        // limits the time left to it
}

func startReporter(client *report.Client, notice func(string)) *reporter {
	if client == nil {
		return nil
	}
	r := &reporter{client: client, notice: notice, sent: make(chan struct{}), hurry: func() {}}
	close(r.sent)
	r.resume()
	return r
}

func (r *reporter) send(update report.Update) {
	if r == nil || update == r.last {
		return
	}
	r.hurry()
	ctx, cancel := context.WithCancel(context.Background())
	previous, sent := r.sent, make(chan struct{})
	r.last, r.sent, r.hurry = update, sent, func() { time.AfterFunc(staleWait, cancel) }
	go func() {
		defer close(sent)
		defer cancel()
		<-previous
		if err := r.client.Send(ctx, update); err != nil {
			r.notice(fmt.Sprintf("could not report %s to the task server: %v", update.State, err))
		}
	}()
}

func (r *reporter) resume() { r.send(report.Update{State: report.InProgress}) }

func (r *reporter) fail(failure *Failure) {
	r.send(report.Update{
		State: report.Failed, Status: report.StatusMessage{Message: failure.Full(), ErrorCode: failure.Class.Policy().ErrorCode},
	})
}

func (r *reporter) conclude(verdict *Verdict) {
	switch why := (report.StatusMessage{Message: verdict.Message}); verdict.Outcome {
	case Failed:
		r.fail(verdict.Failure)
	case Blocked:
		r.send(report.Update{State: report.Blocked, Status: why})
	case Cancelled:
		r.send(report.Update{State: report.Cancelled, Status: why})
	case Succeeded:
		r.send(report.Update{State: report.Succeeded})
	}
}

func (r *reporter) finish() {
	if r != nil {
		<-r.sent
	}
}
