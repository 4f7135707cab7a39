package ui

import (
	"strings"
	"testing"

	"tackup/internal/driver"
)

func TestScrollbackHoldsStillAndReflows(t *testing.T) {
	u := showing(t, 40, 7, running(numbered(50)))
	u.types(strings.Repeat(mouseDown(wheelUp, 3, 3), 2))
	want(t, u.rows()[1], "line 40")
	u.harnessWrites(strings.Repeat("more\n", 99))
	want(t, u.rows()[1], "line 40")
	u.resize(5, 7)
	want(t, strings.Join(u.rows()[1:3], "|"), "line|40")
	u.types("x")
	u.sees("more")
	want(t, u.session.sent, "x")
}

func TestSearchHighlightsAndMoves(t *testing.T) {
	u := showing(t, 40, 7, running(numbered(50)))
	u.types(prefix + "/LINE 1" + enter)
	u.sees("line 19")
	want(t, strings.Contains(u.content(), "7;4;33mline 1\x1b[0m9"), true)
	u.types("nnv$y")
	want(t, u.clipboard(), "line 17")
	want(t, u.session.sent, "")
}

func TestTheKeysThatMoveThroughTheScrollback(t *testing.T) {
	for keys, copied := range map[string]string{
		"":                        ">",
		"kkj":                     "line 49",
		"g":                       "line 0",
		"gG":                      ">",
		"b":                       "line 46",
		"bbf":                     "line 42",
		"kllvh":                   "in",
		"k$v0":                    "line 49",
		"/line 2" + enter + "nnN": "line 28",
	} {
		u := showing(t, 40, 7, running(numbered(50)))
		u.types(prefix + "[" + keys + "y")
		want(t, u.clipboard(), copied)
	}
}

func TestDraggingAndClickingSelect(t *testing.T) {
	u := showing(t, 12, 7, running("see src/a.go: 日本語 done\nnext"))
	u.types(mouseDown(leftButton, 4, 1) + mouseDown(leftDrag, 1, 4) + mouseUp(1, 4))
	want(t, u.clipboard(), "src/a.go: 日本語 done\nne")
	u.sees("copied")
	u.clicks("a.go")
	u.clicks("a.go")
	want(t, u.clipboard(), "src/a.go:")
}

func TestABlocksOutputSelectsToo(t *testing.T) {
	u := showing(t, 80, 24, failedCheck())
	for range 3 {
		u.clicks("Not logged in")
	}
	want(t, u.clipboard(), "Not logged in")
}

func TestASearchSaysWhatItCouldNotSee(t *testing.T) {
	for _, test := range []struct{ output, query, status string }{
		{numbered(50), "gone", `◆ no match for "gone" · done`},
		{numbered(20_000), "gone", `◆ no match for "gone" in the last 10005 lines · done`},
		{enterFullScreen + numbered(50), "line 3", "◆ no match · only the screen was searched · done"},
		{enterFullScreen + numbered(50), "line 4", "✓ only the screen was searched · done"},
	} {
		state := running(test.output)
		state.Activity = driver.Done
		u := showing(t, 120, 7, state)
		u.types(prefix + "/" + test.query + enter)
		status, _, _ := strings.Cut(strings.TrimPrefix(u.statusRow(), " scroll  "), "  ")
		want(t, status, test.status)
	}
}

func TestTheLimitOfASearchShowsWhileItIsTyped(t *testing.T) {
	u := showing(t, 60, 7, running(enterFullScreen+numbered(50)))
	u.types(prefix + "/gone")
	want(t, u.statusRow(), "/gone                no match · only the screen was searched")
}

func TestTheCopyOfAStoppedFullScreenIsStillOnlyAScreen(t *testing.T) {
	u := showing(t, 80, 24, running(enterFullScreen+numbered(50)))
	u.stateBecomes(stopped())
	u.harnessWrites("")
	u.types(prefix + "/gone" + enter)
	u.sees("only the screen was searched")
}

func TestScrollingKeysGoToAFullScreenHarness(t *testing.T) {
	u := showing(t, 80, 7, running(enterFullScreen+numbered(50)))
	u.types(shiftPageUp + shiftPageDown)
	u.sees("Codex keeps its own scrollback. Use PgUp, PgDn or the wheel.")
	u.types(prefix + pageUp)
	want(t, u.session.sent, shiftPageUp+shiftPageDown+pageUp)
}

func TestASearchGoesOnWhereAFullScreenHarnessHasScrolled(t *testing.T) {
	u := showing(t, 80, 7, running(enterFullScreen+"\x1b[?1000;1006h"+numbered(50)))
	u.types(prefix + "/line 3" + enter + pageUp + mouseDown(wheelUp, 2, 2))
	want(t, u.session.sent, pageUp+mouseDown(wheelUp, 2, 1))
	u.harnessWrites("\x1b[2J\x1b[Hline 38\nline 39")
	u.sees("line 38")
	u.types("ny")
	want(t, strings.HasPrefix(u.clipboard(), "line 3"), true)
}
