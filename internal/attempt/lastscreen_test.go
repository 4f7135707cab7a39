package attempt

import (
	"slices"
	"testing"

	"tackup/term"
)

// Copilot CLI can draw one more frame as it leaves, and then write its summary over the top of that.
func TestAFarewellEndsAtTheCursor(t *testing.T) {
	terminal := term.New(term.Size{Cols: 40, Rows: 12}, term.Hooks{})
	terminal.Print("tabs\x1b[10;1Han answer\n> ")
	before := terminal.Transcript()
	terminal.Print("\x1b[H\nResume with cli --resume=7\n\n")
	got := farewell(before, terminal.Transcript(), "/exit")
	if want := []string{"Resume with cli --resume=7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
