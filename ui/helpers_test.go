package ui

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
)

const (
	prefix = "\x1c"
	found  = "credential found"
)

// fakeSession is a session whose state the test sets.
type fakeSession struct {
	state   driver.State
	sent    string
	actions []driver.Action
	size    term.Size
}

func (*fakeSession) Execute(context.Context) *driver.Verdict { panic("broken") }
func (*fakeSession) Changed() <-chan struct{}                { return nil }
func (*fakeSession) Palette() *term.Palette                  { return term.NewPalette() }
func (s *fakeSession) State() driver.State                   { return s.state }
func (s *fakeSession) Do(action driver.Action)               { s.actions = append(s.actions, action) }

func (s *fakeSession) Send(pieces []input.Piece) {
	for _, piece := range pieces {
		s.sent += string(piece.Bytes)
	}
}

func (s *fakeSession) Resize(size term.Size) {
	if s.size = size; s.state.Terminal != nil {
		s.state.Terminal.Resize(size)
	}
}

// screen is a model under test, and the user at it.
type screen struct {
	*model
	*fakeSession
	t        *testing.T
	splitter input.Splitter
}

func showing(t *testing.T, width, height int, state driver.State) *screen {
	t.Helper()
	session := &fakeSession{state: driver.State{Grouped: state.Grouped}}
	s := &screen{t: t, fakeSession: session, model: newModel(session, Terminal{}, Options{Prefix: prefix[0]}, &cursorGate{})}
	session.state = state
	s.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func terminalWith(text string) *term.Terminal {
	terminal := term.New(term.Size{Cols: 80, Rows: 5}, term.Hooks{})
	_, _ = io.WriteString(terminal, strings.ReplaceAll(text, "\n", "\r\n"))
	return terminal
}

func block(title string, status blocks.Status, output string) blocks.Block {
	return blocks.Block{Title: title, Status: status, Duration: 1200 * time.Millisecond, ExitCode: 1, Terminal: terminalWith(output)}
}

func running(output string) driver.State {
	return driver.State{
		Harness: "Codex", Phase: driver.Running, Activity: driver.Working, Grouped: true, Credential: found,
		Blocks: []blocks.Block{block("npm ci", blocks.Passed, "added 3 packages")}, Terminal: terminalWith(output),
	}
}

func numbered(lines int) (text string) {
	for n := range lines {
		text += fmt.Sprintf("line %d\n", n)
	}
	return text + "> "
}

func (s *screen) input(bytes string) { s.Update(inputMsg(s.splitter.Split([]byte(bytes), false))) }

// sgrMouse is a report at a cell counted from zero.
func sgrMouse(button, x, y int, final byte) string {
	return fmt.Sprintf("\x1b[<%d;%d;%d%c", button, x+1, y+1, final)
}

func (s *screen) clickOn(text string) {
	s.t.Helper()
	for y, row := range s.rows() {
		if before, _, found := strings.Cut(row, text); found {
			x := ansi.StringWidth(before)
			s.input(sgrMouse(0, x, y, 'M') + sgrMouse(0, x, y, 'm'))
			return
		}
	}
	s.t.Fatalf("%q is not on\n%s", text, s.text())
}

func (s *screen) output(text string) tea.Cmd {
	_, _ = io.WriteString(s.fakeSession.state.Terminal, text)
	_, cmd := s.Update(refreshMsg{})
	return cmd
}

func (s *screen) rows() []string {
	rows := strings.Split(ansi.Strip(s.View().Content), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return rows
}

func (s *screen) text() string { return strings.Join(s.rows(), "\n") }

func (s *screen) wantText(want string) {
	s.t.Helper()
	if want = strings.TrimPrefix(want, "\n"); s.text() != want {
		s.t.Errorf("the screen is\n%s\nwant\n%s", s.text(), want)
	}
}

func (s *screen) wantShown(text string, shown bool) {
	s.t.Helper()
	if strings.Contains(s.text(), text) != shown {
		s.t.Errorf("%q shown is not %v on\n%s", text, shown, s.text())
	}
}

func want[T comparable](t *testing.T, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("got %#v, want %#v", got, wanted)
	}
}
