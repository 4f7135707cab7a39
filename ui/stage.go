package ui

import (
	"context"
	"errors"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"

	"tackup/term"
	"tackup/ui/display"
	"tackup/ui/outer"
)

const (
	// stalledWait is how long a terminal that takes no output may hold up a run that was told to end.
	stalledWait = 2 * time.Second
	// foregroundPoll is needed because fg sends no signal to a job that runs.
	foregroundPoll = 100 * time.Millisecond
)

// stage is the user's terminal for the length of one Show. It does what Bubble Tea's renderer would do around frames.
type stage struct {
	terminal Terminal
	window   *outer.Window
	display  *display.Display
	isTaken  bool

	ctx  context.Context // ends with the screen
	fail context.CancelCauseFunc

	// These lead to the program, and are set before the stage is opened.
	send    func(tea.Msg)
	deliver func(tea.Msg)
}

func newStage(terminal Terminal, palette *term.Palette) *stage {
	s := &stage{terminal: terminal, window: outer.NewWindow(terminal, palette)}
	s.ctx, s.fail = context.WithCancelCause(context.Background())
	s.display = display.New(s.window.Output, s.fail)
	return s
}

func (s *stage) open() {
	s.window.OnResize(s.ctx, s.sendSize)
	s.take()
	if s.isTaken {
		s.window.Introduce()
	}
}

func (s *stage) take() {
	err := s.window.Take(outer.Listener{Deliver: s.deliver, Fail: s.fail})
	if err != nil {
		s.fail(err)
		return
	}
	s.isTaken = true
	s.display.Open()
}

func (s *stage) sendSize() { s.send(resizedMsg(s.window.Size())) }

// suspend stops tackup as a shell's job, and leaves some rows above the shell's prompt.
func (s *stage) suspend(left []string) tea.Cmd {
	s.isTaken = false
	s.display.Close()
	for _, row := range left {
		s.window.Output.Send(row + "\r\n")
	}
	return func() tea.Msg {
		_ = s.window.GiveBack(s.ctx) // resume meets a terminal that has gone
		return tea.Suspend()
	}
}

// resume waits for the foreground. To take the terminal sooner would stop tackup, and the run with it.
func (s *stage) resume() tea.Cmd {
	switch {
	case s.isTaken:
		return nil
	case s.terminal.IsInBackground():
		return tea.Tick(foregroundPoll, func(time.Time) tea.Msg { return backgroundMsg{} })
	}
	s.take()
	return func() tea.Msg { return resizedMsg(s.window.Size()) } // it may have changed meanwhile
}

// close restores the terminal, and returns why the screen failed, if it did. It waits for a
// stalled terminal, but not for long if the run was cancelled or a signal comes.
func (s *stage) close(cancelled bool) error {
	failure := context.Cause(s.ctx)
	s.fail(nil)
	s.display.Close()
	s.display.Show(display.Picture{}) // which lets go of the pane

	patience, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	if s.window.Output.IsBusy() {
		hurried, hurry := signal.NotifyContext(patience, syscall.SIGINT, syscall.SIGTERM)
		defer hurry()
		context.AfterFunc(hurried, func() { time.AfterFunc(stalledWait, giveUp) })
		if cancelled || failure != nil {
			hurry()
		}
	}
	return errors.Join(failure, s.window.GiveBack(patience), s.window.Close())
}
