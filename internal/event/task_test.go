package event

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/report"
)

// slowServer takes longest over the first report.
type slowServer struct {
	delay    time.Duration
	down     bool
	received []report.State
}

func (s *slowServer) Send(_ context.Context, update report.Update, _ <-chan struct{}) error {
	s.delay /= 2
	time.Sleep(s.delay)
	s.received = append(s.received, update.State)
	if s.down {
		return errors.New("down")
	}
	return nil
}

func TestStatesArriveInOrderFromASlowServer(t *testing.T) {
	for _, test := range []struct {
		down bool
		want string
	}{
		{down: false, want: "[IN_PROGRESS FAILED IN_PROGRESS SUCCEEDED] 0"},
		{down: true, want: "[IN_PROGRESS SUCCEEDED] 2"},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := &slowServer{delay: 16 * time.Second, down: test.down}
			problems := 0
			task := NewTask(server, func(string) { problems++ })
			began := time.Now()
			task.Begin()
			events := []Event{
				&Started{},
				&Failure{},
				&Failure{Final: true},
				&Recovered{},
				&Verdict{Outcome: Succeeded},
			}
			for _, next := range events {
				task.Send(next)
			}
			waited := time.Since(began)
			task.Close()
			got := fmt.Sprint(server.received, problems)
			if got != test.want || waited != 0 {
				t.Errorf("got %s after waiting %s, want %s", got, waited, test.want)
			}
		})
	}
}
