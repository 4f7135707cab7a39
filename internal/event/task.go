package event

import (
	"context"
	"fmt"
	"sync"

	"tackup/internal/report"
)

// TaskServer takes a task's states.
type TaskServer interface {
	// Send makes one report. Once overtaken is closed, it finishes its request but makes no other.
	Send(ctx context.Context, update report.Update, overtaken <-chan struct{}) error
}

// Task tells a task server how a run is going. Each report waits for the answer to the one before,
// so the states arrive in order however slow the server is. The run never waits, apart from Close.
type Task struct {
	server  TaskServer
	problem func(string)

	mu   sync.Mutex
	last *delivery
}

// delivery is one update on its way.
type delivery struct {
	update    report.Update
	overtaken chan struct{} // closed when there is a newer one
	done      chan struct{}
	failed    bool // set before done is closed
}

// NewTask returns a task that has reported nothing. problem is told of each report that fails.
func NewTask(server TaskServer, problem func(string)) *Task {
	first := &delivery{overtaken: make(chan struct{}), done: make(chan struct{})}
	close(first.done)
	return &Task{server: server, problem: problem, last: first}
}

// Begin reports that the run is in progress.
func (t *Task) Begin() { t.queue(report.Update{State: report.InProgress}) }

// Send implements Sink.
func (t *Task) Send(event Event) {
	switch event := event.(type) {
	case *Block, *Started, *Recovered, *Restarted:
		t.Begin()
	case *Failure:
		if event.Final {
			t.queue(failedUpdate(event))
		}
	case *Verdict:
		t.queue(finalUpdate(event))
	}
}

func failedUpdate(failure *Failure) report.Update {
	status := report.StatusMessage{Message: failure.Full(), ErrorCode: failure.Class.Policy().ErrorCode}
	return report.Update{State: report.Failed, Status: status}
}

func finalUpdate(verdict *Verdict) report.Update {
	why := report.StatusMessage{Message: verdict.Message}
	switch verdict.Outcome {
	case Failed:
		return failedUpdate(verdict.Failure)
	case Blocked:
		return report.Update{State: report.Blocked, Status: why}
	case Cancelled:
		return report.Update{State: report.Cancelled, Status: why}
	default:
		return report.Update{State: report.Succeeded}
	}
}

func (t *Task) queue(update report.Update) {
	t.mu.Lock()
	defer t.mu.Unlock()
	previous := t.last
	if update == previous.update {
		return
	}
	close(previous.overtaken)
	t.last = &delivery{update: update, overtaken: make(chan struct{}), done: make(chan struct{})}
	go t.deliver(t.last, previous)
}

func (t *Task) deliver(d, previous *delivery) {
	defer close(d.done)
	<-previous.done
	select {
	case <-d.overtaken:
		if previous.failed { // while the server is down, only the newest state is worth the wait
			d.failed = true
			return
		}
	default:
	}
	if err := t.server.Send(context.Background(), d.update, d.overtaken); err != nil {
		d.failed = true
		t.problem(fmt.Sprintf("could not report %s to the task server: %v", d.update.State, err))
	}
}

// Close waits for the last report.
func (t *Task) Close() {
	t.mu.Lock()
	last := t.last
	t.mu.Unlock()
	<-last.done
}
