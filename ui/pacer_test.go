package ui

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

// paced is a running pacer, in virtual time.
type paced struct {
	pacer   *pacer
	changed chan struct{}
	frames  atomic.Int32
}

// startPacer returns once the fast frames of the start are over.
func startPacer(t *testing.T) *paced {
	t.Helper()
	p := &paced{pacer: newPacer(), changed: make(chan struct{}, 1)}
	go p.pacer.run(t.Context(), p.changed, func(tea.Msg) { p.frames.Add(1) })
	want(t, p.framesAfter(time.Hour), 0)
	return p
}

func (p *paced) change() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// changeFor makes a change every millisecond, out of step with the pacer's timers.
func (p *paced) changeFor(duration time.Duration) {
	const gap = time.Millisecond + time.Microsecond
	for range duration / gap {
		p.change()
		time.Sleep(gap)
	}
}

func (p *paced) framesAfter(wait time.Duration) int32 {
	time.Sleep(wait)
	synctest.Wait()
	return p.frames.Load()
}

func TestAnEchoIsDrawnAtOnceAndNoChangeIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPacer(t)
		p.change()
		want(t, p.framesAfter(0), 1)
		p.change()
		want(t, p.framesAfter(15*time.Millisecond), 1)
		p.pacer.expectEcho()
		want(t, p.framesAfter(0), 1)
		p.change()
		want(t, p.framesAfter(0), 2)
		p.change()
		want(t, p.framesAfter(time.Hour), 3)
	})
}

func TestAFloodGetsFewerFramesThanAnAnimation(t *testing.T) {
	for written, framesASecond := range map[int64]int32{4 << 10: 34, 1 << 20: 12} {
		synctest.Test(t, func(t *testing.T) {
			p := startPacer(t)
			p.pacer.noteFrame(written)
			p.changeFor(time.Second)
			want(t, p.framesAfter(0), framesASecond)
		})
	}
}

func TestTheEndOfAFloodIsDrawnAtItsFirstLull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPacer(t)
		p.pacer.noteFrame(1 << 20)
		p.changeFor(45 * time.Millisecond)
		want(t, p.framesAfter(0), 1)
		want(t, p.framesAfter(16*time.Millisecond), 2)
		want(t, p.framesAfter(time.Hour), 2)
	})
}

func TestAFloodIsToldByTheOutputBetweenTwoFrames(t *testing.T) {
	u := showing(t, 80, 24, running(""))
	u.harnessWrites(strings.Repeat("a line of output\n", 10_000))
	want(t, u.model.pacer.flooding.Load(), true)
	u.harnessWrites("> ")
	want(t, u.model.pacer.flooding.Load(), false)
}
