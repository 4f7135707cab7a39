package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"tackup/internal/driver"
	"tackup/term"
)

var (
	outputPieces = []string{
		"a", "word ", "      ", "0123456789012345678901", "────", "日本語", "✅", "e\u0301", "👩‍💻", "⚠️", "\xff",
		"\r\n", "\r\n", "a line that scrolls\r\n", "another line, and a longer one\r\nand one more\r\n",
		"\r", "\b", "\t", "\x1b[1m", "\x1b[31m", "\x1b[44m", "\x1b[38;2;1;2;3m", "\x1b[4:3m", "\x1b[m", "\x1b[m",
		"\x1b]8;;http://a\a", "\x1b]8;;\a", "\x1b]0;a title\a", "\x1b]0;\a", "\x1b[5 q", "\x1b[?25l", "\x1b[?25h",
		"\x1b[K", "\x1b[1K", "\x1b[J", "\x1b[2J", "\x1b[H", "\x1b[3;4H", "\x1b[99;99H", "\x1b[2A", "\x1b[3D",
		"\x1b[3@", "\x1b[P", "\x1b[2L", "\x1b[M", "\x1b[2S", "\x1b[T", "\x1bM", "\x1b[2;6r", "\x1b[r",
		"\x1b[?1049h", "\x1b[?1049l", "\x1b[?2026h", "\x1b[?2026l",
	}
	viewKeys = []string{
		"x", escape, "\x0c", shiftPageUp, shiftPageDown, mouseDown(wheelUp, 3, 4),
		prefix, prefix + "x", prefix + "g", prefix + "?", prefix + "[kkk",
	}
	windowSizes = rapid.Custom(func(t *rapid.T) term.Size {
		return term.Size{Cols: rapid.IntRange(20, 50).Draw(t, "cols"), Rows: rapid.IntRange(3, 16).Draw(t, "rows")}
	})
)

// onlooker is the user's terminal, fed with all that the display has written.
type onlooker struct {
	*user
	screen *term.Terminal
	seen   int
}

func (o *onlooker) look() {
	synctest.Wait()
	written := o.requests()
	_, _ = o.screen.Write([]byte(written[o.seen:]))
	o.seen = len(written)
}

func (o *onlooker) act(t *rapid.T) {
	state := o.session.state
	switch rapid.IntRange(0, 9).Draw(t, "step") {
	case 0:
		size := windowSizes.Draw(t, "size")
		o.look()
		o.screen.Resize(size)
		o.resize(size.Cols, size.Rows)
	case 1:
		state.Failure = rapid.SampledFrom([]*driver.Failure{nil, lateFailure().Failure}).Draw(t, "failure")
		state.Phase = rapid.SampledFrom([]driver.Phase{driver.Running, driver.Running, driver.Halted}).Draw(t, "phase")
		o.stateBecomes(state)
	case 2:
		o.types(rapid.SampledFrom(viewKeys).Draw(t, "keys"))
	default:
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(outputPieces), 1, 20).Draw(t, "output") {
			_, _ = state.Terminal.Write([]byte(piece))
			synctest.Wait()
		}
	}
}

// fullRedraw writes the model's own rows to a new terminal, with none of the display's code.
func (o *onlooker) fullRedraw() term.Frame {
	screen := o.model.screen
	screen.pane.catchUp()
	drawn := screen.draw(o.model.keyboard.prefixed)
	fresh := term.New(screen.size, term.Hooks{})
	for y, row := range drawn.rows {
		fresh.Print(fmt.Sprintf("\x1b[%dH\x1b[m%s", y+1, row))
	}
	frame := fresh.Frame()
	frame.Cursor = drawn.cursor
	frame.Title = screen.pane.frame.Title
	frame.FullScreen = true
	return frame
}

func TestTheTerminalEndsUpAsAFullRedrawLeavesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "terminal")
	scrolled := false
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			file, err := os.Create(path)
			want(t, err, nil)
			defer file.Close()
			size := windowSizes.Draw(t, "size")
			changed := false
			state := running("")
			state.Terminal = term.New(size, term.Hooks{Changed: func() { changed = true }})
			u := showingOn(t, file, setting{width: size.Cols, height: size.Rows}, state)
			o := onlooker{user: u, screen: u.outside(), seen: len(u.requests())}
			for range 20 {
				o.act(t)
				time.Sleep(2 * time.Second) // for a frame that was put off, or an update that never ends
				synctest.Wait()
				for changed { // the model hears only what a session would tell it
					changed = false
					u.model.update(refreshMsg{})
					time.Sleep(2 * time.Second)
					synctest.Wait()
				}
				o.look()
				want(t, fmt.Sprintf("%#v", o.screen.Frame()), fmt.Sprintf("%#v", o.fullRedraw()))
			}
			scrolled = scrolled || strings.Contains(u.requests(), "\x1b[r")
		})
	})
	want(t, scrolled, true)
}
