package display

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/ui/outer"
)

var paneSize = term.Size{Cols: 60, Rows: 6}

// live is a display that follows a pane. Its tests run on virtual time.
type live struct {
	t       *testing.T
	display *Display
	pane    *term.Terminal
	path    string
	seen    int
	news    int // how often the pane's owner was told of a change
}

func testLive(t *testing.T, test func(l *live)) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "terminal")
	file, err := os.Create(path)
	want(t, err, nil)
	defer file.Close()
	synctest.Test(t, func(t *testing.T) {
		l := &live{t: t, path: path}
		l.pane = term.New(paneSize, term.Hooks{Changed: func() { l.news++ }})
		l.display = New(outer.NewWindow(outer.Terminal{Out: file}, nil).Output, func(err error) { t.Error(err) })
		l.display.Open()
		pane := Pane{Source: l.pane, Rows: paneSize.Rows, HasCursor: true}
		l.display.Show(Picture{Cols: paneSize.Cols, Rows: make([]string, paneSize.Rows), Pane: pane})
		l.after(time.Second)
		test(l)
		l.after(time.Minute)
	})
}

// after lets time pass, and returns what has been written since the last call.
func (l *live) after(wait time.Duration) string {
	time.Sleep(wait)
	synctest.Wait()
	written, err := os.ReadFile(l.path)
	want(l.t, err, nil)
	news := string(written[l.seen:])
	l.seen = len(written)
	return news
}

// draws returns what output makes the display write, with no time passing.
func (l *live) draws(output string) string {
	l.pane.Print(output)
	return l.after(0)
}

func want[T comparable](t *testing.T, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("got %#v, want %#v", got, wanted)
	}
}

func TestOnlyChangedCellsAreWritten(t *testing.T) {
	testLive(t, func(l *live) {
		want(l.t, l.draws("* thinking for 1 s"), "* thinking for 1 s")
		want(l.t, l.draws("!"), "!")
		want(l.t, l.draws("\r+ thinking for 2 s!"), "\x1b[1H+\x1b[1;16H2\x1b[1;20H")
		want(l.t, l.draws("\r+ thinking for 2 s!"), "")
		want(l.t, l.draws("\r+\x1b[K"), "\x1b[1;2H\x1b[K")
	})
}

func TestARowIsWrittenAgainFromAClusterOn(t *testing.T) {
	testLive(t, func(l *live) {
		l.draws("ok 👍🏽 1")
		want(l.t, l.draws("\b2"), "\x1b[1;4H\x1b[K👍🏽 2\x1b[1;8H")
	})
}

func TestRowsThatScrollAreNotWrittenAgain(t *testing.T) {
	testLive(t, func(l *live) {
		for _, letter := range "abcdef" {
			l.draws("\n" + strings.Repeat(string(letter), 40))
		}
		want(l.t, ansi.Strip(l.draws("\nnew")), "new")
	})
}

func TestHalfAnUpdateIsNeverDrawn(t *testing.T) {
	testLive(t, func(l *live) {
		want(l.t, l.draws(ansi.SetModeSynchronizedOutput+"one\n"), "")
		frame := l.draws("two" + ansi.ResetModeSynchronizedOutput + ansi.SetModeSynchronizedOutput + "three")
		want(l.t, ansi.Strip(frame), "onetwo")
		want(l.t, strings.HasPrefix(frame, ansi.SetModeSynchronizedOutput), true)
		want(l.t, strings.HasSuffix(frame, ansi.ResetModeSynchronizedOutput), true)
	})
}

func TestTheAppHearsOnlyOfModesAndAlerts(t *testing.T) {
	testLive(t, func(l *live) {
		l.draws("text\x1b]0;title\a")
		want(l.t, l.news, 0)
		l.draws(ansi.SetModeBracketedPaste)
		want(l.t, l.news, 1)
		l.draws("\a")
		want(l.t, l.news, 2)
	})
}

func TestAnEchoDoesNotWaitBehindFastOutput(t *testing.T) {
	testLive(t, func(l *live) {
		for range frameBurst {
			want(l.t, l.draws("a"), "a")
		}
		want(l.t, l.draws("b"), "")
		l.display.ExpectEcho()
		want(l.t, l.draws("c"), "bc")
	})
}

func TestAFloodGetsFewFramesAndItsLastOneSoon(t *testing.T) {
	testLive(t, func(l *live) {
		frames := 0
		for n := range 1000 {
			l.pane.Print(strings.Repeat(fmt.Sprintln(n), 4000))
			frames += strings.Count(l.after(time.Millisecond), ansi.SetModeSynchronizedOutput)
		}
		want(l.t, frames, frameBurst+int(time.Second/floodGap))
		l.pane.Print("end")
		want(l.t, strings.Contains(l.after(2*frameGap), "end"), true)
		want(l.t, l.display.alarm.Stop(), false)
	})
}

func TestCloseUndoesAllSettings(t *testing.T) {
	testLive(t, func(l *live) {
		modes := term.Modes{KittyFlags: 7, Mouse: term.MouseMotion}
		bar := term.Cursor{Style: 5}
		l.display.Show(Picture{Cols: 2, Rows: []string{"a"}, Title: "title", Cursor: bar, Modes: modes})
		l.after(0)
		l.display.Close()
		l.seen = 0
		outside := term.New(paneSize, term.Hooks{})
		outside.Print(l.after(0))
		want(l.t, outside.Modes(), term.Modes{})
		want(l.t, outside.Frame().Cursor, term.Cursor{Shown: true})
		want(l.t, outside.Frame().Title, "")
		want(l.t, outside.Frame().FullScreen, false)
	})
}
