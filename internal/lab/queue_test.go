package lab

import (
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheQueueStartsTheLongestFirstAndLetsTheRestInWhileTheyIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := runtime.GOMAXPROCS(0)
		count := trialsPerCore*cores + 1
		begun := make(chan int, count)
		pastStart := make(chan struct{})
		ended := make(chan struct{})
		var jobs []job
		for length := range count {
			jobs = append(jobs, job{length: time.Duration(length), run: func(started func()) {
				begun <- length
				<-pastStart
				started()
				<-ended
			}})
		}
		take := func() (lengths []int) {
			synctest.Wait()
			for len(begun) > 0 {
				lengths = append(lengths, <-begun)
			}
			return lengths
		}

		new(queue).add(jobs...)
		if first := take(); len(first) != cores+1 || slices.Min(first) != count-len(first) {
			t.Errorf("the first to start were %v", first)
		}
		close(pastStart)
		if next := take(); len(next) != count-cores-2 || slices.Min(next) != 1 {
			t.Errorf("the next were %v", next)
		}
		close(ended)
		if last := take(); !slices.Equal(last, []int{0}) {
			t.Errorf("the last were %v", last)
		}
	})
}

func TestABusyJobKeepsItsTurnToTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := runtime.GOMAXPROCS(0)
		begun := make(chan struct{}, 2*cores+2)
		ended := make(chan struct{})
		busy := job{isBusy: true, run: func(started func()) {
			begun <- struct{}{}
			started()
			<-ended
		}}
		new(queue).add(slices.Repeat([]job{busy}, cap(begun))...)
		synctest.Wait()
		if len(begun) != cores+1 {
			t.Errorf("%d run at once on %d cores", len(begun), cores)
		}
		close(ended)
	})
}
