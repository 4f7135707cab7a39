package ui

import (
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	xterm "golang.org/x/term"

	"tackup/term"
	"tackup/term/proc"
)

func TestAPanicRestoresTheTerminal(t *testing.T) {
	master, slave, err := proc.OpenPty(term.Size{Cols: 80, Rows: 24})
	want(t, err, nil)
	defer master.Close()
	outer, copied := term.New(term.Size{Cols: 80, Rows: 24}, term.Hooks{}), make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(outer, master)
	}()
	before, _ := xterm.GetState(int(slave.Fd()))
	_, err = Show(t.Context(), Terminal{In: slave, Out: slave}, &fakeSession{}, Options{})
	after, _ := xterm.GetState(int(slave.Fd()))
	want(t, slave.Close(), nil)
	<-copied
	want(t, err != nil && strings.Contains(err.Error(), "broken"), true)
	want(t, *after, *before)
	want(t, outer.Modes(), term.Modes{})
	want(t, outer.Frame().Cursor.Shown, true)
}

func TestThePumpIsCalmUntilAKeyAndLosesNoChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var frames atomic.Int32
		p, changed := &pump{typed: make(chan struct{}, 1)}, make(chan struct{}, 1)
		go p.run(ctx, changed, func(tea.Msg) { frames.Add(1) })
		after := func(wait time.Duration, wanted int32) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			want(t, frames.Load(), wanted)
		}
		after(time.Hour, 0)
		changed <- struct{}{}
		after(0, 1)
		changed <- struct{}{}
		after(calmGap/2, 1)
		p.expectEcho()
		after(0, 1)
		changed <- struct{}{}
		after(0, 2)
		changed <- struct{}{}
		after(time.Hour, 3)
	})
}
