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

// stalledWait is how long a terminal that takes no output may hold up a run that was told to end.
const stalledWait = 2 * time.Second

// stage is the user's terminal for the length of one Show. It does what Bubble Tea's renderer would do around frames.
type stage struct {
	window  *outer.Window
	display *display.Display

	ctx  context.Context // ends with the screen
	fail context.CancelCauseFunc

	// These lead to the program, and are set before the stage is opened.
	send    func(tea.Msg)
	deliver func(tea.Msg)
}

func newStage(terminal Terminal, palette *term.Palette) *stage {
	s := &stage{window: outer.NewWindow(terminal, palette)}
	s.ctx, s.fail = context.WithCancelCause(context.Background())
	s.display = display.New(s.window.Output, s.fail)
	return s
}

func (s *stage) open() {
	s.window.OnResize(s.ctx, s.sendSize)
	if s.take() {
		s.window.Introduce()
	}
}

func (s *stage) take() (taken bool) {
	err := s.window.Take(outer.Listener{Deliver: s.deliver, Fail: s.fail})
	if err != nil {
		s.fail(err)
		return false
	}
	s.display.Open()
	return true
}

func (s *stage) sendSize() { s.send(resizedMsg(s.window.Size())) }

// suspend stops tackup as a shell's job.
func (s *stage) suspend() tea.Cmd {
	s.display.Close()
	return func() tea.Msg {
		_ = s.window.GiveBack(s.ctx) // resume meets a terminal that has gone
		return tea.Suspend()
	}
}

func (s *stage) resume() {
	if s.take() {
		go s.sendSize() // it may have changed meanwhile
	}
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
