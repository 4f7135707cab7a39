package ui

import (
	"io"
	"strings"
	"testing"

	xterm "golang.org/x/term"

	"tackup/term"
	"tackup/term/proc"
)

func TestAPanicRestoresTheTerminal(t *testing.T) {
	size := term.Size{Cols: 80, Rows: 24}
	master, slave, err := proc.OpenPty(size)
	want(t, err, nil)
	defer master.Close()
	outside := term.New(size, term.Hooks{})
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(outside, master)
	}()

	before, _ := xterm.GetState(int(slave.Fd()))
	_, err = Show(t.Context(), Terminal{In: slave, Out: slave}, &fakeSession{}, Options{})
	after, _ := xterm.GetState(int(slave.Fd()))
	want(t, slave.Close(), nil)
	<-copied

	want(t, err != nil && strings.Contains(err.Error(), "broken"), true)
	want(t, *after, *before)
	want(t, outside.Modes(), term.Modes{})
	want(t, outside.Frame().Cursor.Shown, true)
}
