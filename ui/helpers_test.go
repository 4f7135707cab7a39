package ui

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/term/input"
	"tackup/ui/outer"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	for _, name := range []string{"TERM", "STY", "VTE_VERSION", "KONSOLE_VERSION", "WT_SESSION"} {
		_ = os.Unsetenv(name) // they choose the form of a notification
	}
	os.Exit(m.Run())
}

// Keys, as a terminal sends them.
const (
	prefix        = "\x1c"
	ctrlC         = "\x03"
	escape        = "\x1b"
	enter         = "\r"
	up            = "\x1b[A"
	pageUp        = "\x1b[5~"
	shiftPageUp   = "\x1b[5;2~"
	shiftPageDown = "\x1b[6;2~"
)

// Mouse buttons, as SGR reports number them.
const (
	leftButton = 0
	leftDrag   = 32
	wheelUp    = 64
)

// mouseDown is a report at a cell counted from zero.
func mouseDown(button, x, y int) string {
	return fmt.Sprintf("\x1b[<%d;%d;%dM", button, x+1, y+1)
}

func mouseUp(x, y int) string {
	return fmt.Sprintf("\x1b[<0;%d;%dm", x+1, y+1)
}

func pasted(text string) string {
	return ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd
}

// fakeSession is a session whose state the test sets.
type fakeSession struct {
	state   driver.State
	loss    string
	sent    string
	actions []driver.Action
	keys    []string
	size    term.Size
}

func (*fakeSession) Execute(context.Context) *driver.Verdict { panic("broken") }
func (*fakeSession) Changed() <-chan struct{}                { return nil }
func (*fakeSession) Palette() *term.Palette                  { return term.NewPalette() }
func (s *fakeSession) State() driver.State                   { return s.state }
func (s *fakeSession) Loss() string                          { return s.loss }
func (s *fakeSession) Do(action driver.Action)               { s.actions = append(s.actions, action) }
func (s *fakeSession) UseKey(key string)                     { s.keys = append(s.keys, key) }

func (s *fakeSession) Send(pieces []input.Piece) {
	for _, piece := range pieces {
		s.sent += string(piece.Bytes)
	}
}

func (s *fakeSession) Resize(size term.Size) {
	s.size = size
	if s.state.Terminal != nil {
		s.state.Terminal.Resize(size)
	}
}

// user sits at a model under test.
type user struct {
	t        rapid.TB
	model    *model
	session  *fakeSession
	terminal string // the file that stands for it
	splitter input.Splitter
}

// setting is what a test may change of the user's terminal and tackup's options.
type setting struct {
	width, height int
	noColor       bool
	tour          *Tour
}

func showing(t *testing.T, width, height int, state driver.State) *user {
	t.Helper()
	return showingWith(t, setting{width: width, height: height}, state)
}

func showingWith(t *testing.T, with setting, state driver.State) *user {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "terminal"))
	want(t, err, nil)
	t.Cleanup(func() { _ = file.Close() })
	u := showingOn(t, file, with, state)
	t.Cleanup(u.flush)
	return u
}

// showingOn takes the file that stands for the terminal.
func showingOn(t rapid.TB, file *os.File, with setting, state driver.State) *user {
	u := &user{t: t, session: &fakeSession{}, terminal: file.Name()}
	u.session.state.Grouped = state.Grouped
	options := Options{Prefix: prefix[0], Tour: with.tour}
	terminal := Terminal{Out: file, NoColor: with.noColor}
	u.model = newModel(u.session, terminal, options, newStage(terminal, nil))
	u.session.state = state
	u.resize(with.width, with.height)
	return u
}

func (u *user) resize(width, height int) {
	u.model.update(resizedMsg{Cols: width, Rows: height})
}

func (u *user) types(keys string) {
	typed := outer.InputMsg(u.splitter.Split([]byte(keys), false))
	u.model.shortcut.deliver(context.Background(), typed, func(msg tea.Msg) { u.model.update(msg) })
}

func (u *user) clicks(text string) {
	u.t.Helper()
	for y, row := range u.rows() {
		if before, _, found := strings.Cut(row, text); found {
			x := ansi.StringWidth(before)
			u.types(mouseDown(leftButton, x, y) + mouseUp(x, y))
			return
		}
	}
	u.t.Fatalf("%q is not on\n%s", text, u.text())
}

func (u *user) harnessWrites(output string) {
	u.session.state.Terminal.Print(output)
	u.model.update(refreshMsg{})
}

func (u *user) stateBecomes(state driver.State) {
	u.session.state = state
	u.model.update(refreshMsg{})
}

func (u *user) content() string {
	return strings.Join(u.model.screen.canvas.rows, "\n")
}

func (u *user) rows() []string {
	rows := strings.Split(ansi.Strip(u.content()), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return rows
}

func (u *user) text() string {
	return strings.Join(u.rows(), "\n")
}

func (u *user) statusRow() string {
	rows := u.rows()
	return rows[len(rows)-1]
}

func (u *user) flush() {
	u.model.stage.window.Output.Flush(context.Background())
}

// requests returns all that has been written to the outer terminal. That has no frames unless the display was opened.
func (u *user) requests() string {
	u.flush()
	written, err := os.ReadFile(u.terminal)
	want(u.t, err, nil)
	return string(written)
}

// outside opens the display, and returns the user's terminal as one frame leaves it.
func (u *user) outside() *term.Terminal {
	u.flush()
	u.model.stage.display.Open()
	u.flush()
	u.model.redraw()
	terminal := term.New(u.model.screen.size, term.Hooks{})
	_, _ = terminal.Write([]byte(u.requests()))
	return terminal
}

var clipboardWrite = regexp.MustCompile("\x1b]52;c;([^\a]*)\a") // ESC ]52;c;b25l BEL

// clipboard returns the last text that was copied.
func (u *user) clipboard() string {
	writes := clipboardWrite.FindAllStringSubmatch(u.requests(), -1)
	if len(writes) == 0 {
		return ""
	}
	text, err := base64.StdEncoding.DecodeString(writes[len(writes)-1][1])
	want(u.t, err, nil)
	return string(text)
}

func (u *user) seesExactly(screen string) {
	u.t.Helper()
	screen = strings.TrimPrefix(screen, "\n")
	if u.text() != screen {
		u.t.Errorf("the screen is\n%s\nwant\n%s", u.text(), screen)
	}
}

func (u *user) sees(text string) {
	u.t.Helper()
	if !strings.Contains(u.text(), text) {
		u.t.Errorf("%q is not on\n%s", text, u.text())
	}
}

func (u *user) doesNotSee(text string) {
	u.t.Helper()
	if strings.Contains(u.text(), text) {
		u.t.Errorf("%q is on\n%s", text, u.text())
	}
}

func (u *user) hasAskedFor(actions ...driver.Action) {
	u.t.Helper()
	if !slices.Equal(u.session.actions, actions) {
		u.t.Errorf("the actions are %v, want %v, on\n%s", u.session.actions, actions, u.text())
	}
}

func want[T comparable](t rapid.TB, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("got %#v, want %#v", got, wanted)
	}
}
