package menu

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

var plain = paint.NewTheme(true)

func textOf(screen tea.Model) string {
	rows := strings.Split(ansi.Strip(screen.View().Content), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
}

func TestTheGridShowsCellsAsTheyArriveAndOpensTheirScreens(t *testing.T) {
	cells := make(chan GridCell, 1)
	cells <- GridCell{Row: 1, Mark: Bad, Text: "other", Seconds: 1.25, Version: "0.1.2", Screen: []string{"last words"}}
	close(cells)
	grid := newGridModel(Grid{
		Scenarios: []string{"healthy", "killed"},
		Expected:  []string{"succeeded", "signal"},
		Harnesses: []string{"codex"},
	}, plain, cells)
	grid.Update(tea.WindowSizeMsg{Width: 60, Height: 7})
	_, awaitNext := grid.Update(grid.Init()())
	const want = `scenario expected   codex
                    0.1.2
healthy  succeeded
killed   signal     ✗ other 1.2s


0 passed, 1 failed, 0 skipped, 1 to go   Enter open · q quit`
	if textOf(grid) != want {
		t.Errorf("the grid is\n%s\nwant\n%s", textOf(grid), want)
	}

	grid.Update(awaitNext())
	if strings.Contains(textOf(grid), "to go") {
		t.Errorf("the matrix has ended, but the grid is\n%s", textOf(grid))
	}

	for _, opening := range [][]tea.Msg{
		{tea.KeyPressMsg{Code: tea.KeyDown}, tea.KeyPressMsg{Code: tea.KeyEnter}},
		{tea.KeyPressMsg{Code: tea.KeyEscape}, tea.KeyPressMsg{Code: tea.KeyUp}, tea.MouseClickMsg{X: 25, Y: 3}},
	} {
		for _, msg := range opening {
			grid.Update(msg)
		}
		if !strings.Contains(textOf(grid), "last words") {
			t.Errorf("after %v the screen is\n%s", opening, textOf(grid))
		}
	}
}

func TestTheGridShowsEveryHarnessOrSaysThatThereAreMore(t *testing.T) {
	grid := newGridModel(Grid{
		Scenarios: []string{"overloaded-recovers"},
		Expected:  []string{"succeeded"},
		Harnesses: []string{"stand-in", "claude", "codex", "gemini"},
	}, plain, nil)
	grid.Update(GridCell{Mark: Good, Text: "usage_limit", Seconds: 10})
	for width := 40; width < 200; width++ {
		grid.Update(tea.WindowSizeMsg{Width: width, Height: 8})
		shown := textOf(grid)
		showsAll := strings.Contains(shown, "gemini")
		saysMore := strings.Contains(shown, "←→ more")
		if showsAll == saysMore || width >= 80 && !showsAll || !strings.Contains(shown, "✓ usage_limit") {
			t.Fatalf("at width %d:\n%s", width, shown)
		}
	}
}
