package term

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAFollowerGivesEveryLineOnceAtAnyLength(t *testing.T) {
	terminal := New(small, Hooks{})
	follower := terminal.Follow()
	var want, got strings.Builder
	for n := range 3 * historyLines {
		line := fmt.Sprintln("line", n)
		want.WriteString(line)
		terminal.Print("\x1b[1m" + line)
		got.WriteString(follower.TakeScrolled())
	}
	equal(t, got.Len() > want.Len()*99/100, true)
	equal(t, got.String()+follower.TakeRest(), want.String())
}

func TestAFollowerJoinsWrappedRowsAndKeepsInnerBlankLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`([a-z 日]{0,70}[a-z])?`) // ab 日 c
		lines := rapid.SliceOfN(line, 0, 30).Draw(t, "lines")
		text := "first\n" + strings.Join(lines, "\n") + "\nlast\n"
		terminal := New(sizes.Draw(t, "size"), Hooks{})
		follower := terminal.Follow()
		got := ""
		for piece := range strings.Lines(text) {
			inPieces(t, terminal, strings.ReplaceAll(piece, "\n", "\r\n"))
			looks := rapid.Bool().Draw(t, "look")
			if looks {
				got += follower.TakeFinished()
			}
		}
		equal(t, got+follower.TakeRest(), text)
	})
}

func TestLinesOnTheScreenAreFinishedOnlyIfTheProgramNeverRedraws(t *testing.T) {
	for output, want := range map[string]string{
		"one\ntwo\nthr":           "one\ntwo\n",
		"\x1b[?25lone\ntwo\n":     "",
		"one\nspinner\n\x1b[A":    "",
		"\x1b[Hone\ntwo\nthree\n": "",
	} {
		terminal := New(small, Hooks{})
		follower := terminal.Follow()
		terminal.Print(output)
		equal(t, follower.TakeFinished(), want)
	}
}

func TestPlainLinesAreKeptWhenTheScreenIsCleared(t *testing.T) {
	terminal := New(small, Hooks{})
	follower := terminal.Follow()
	terminal.Print("a\nb\n\x1b[H\x1b[2J\x1b[3Jc\n")
	equal(t, follower.TakeRest(), "a\nb\nc\n")
}

func TestAConversationThatIsDrawnAgainIsNotGivenTwice(t *testing.T) {
	const conversation = "a\nb\nc\nd\ne\nf\ng\nh\n"
	terminal := New(small, Hooks{})
	follower := terminal.Follow()
	terminal.Print(conversation + "\x1b[2J\x1b[3J\x1b[H" + conversation + "i\n")
	equal(t, follower.TakeRest(), conversation+"i\n")
}
