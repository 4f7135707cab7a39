package workbench

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"tackup/internal/pass"
)

func TestKeysRunTheSelectedCellOrEveryFailureAgain(t *testing.T) {
	u := sitAt(t, usualPass(), 80, 24).types("lr").types("R")
	if want := []pass.Position{{Column: 1}, {Row: 3, Column: 1}}; !slices.Equal(u.bench.again, want) {
		t.Errorf("ran %v", u.bench.again)
	}
	u.types("jlo").sees(t, "It cannot run: it has no auth check.")
	u.types("v").sees(t, "It has no recording.")
}

func TestAResultShowsAsItArrives(t *testing.T) {
	u := sitAt(t, runningPass(), 140, 40).types("p").sees(t, "running 2.3s", "Wait for its result.")
	u.bench.Finish(pass.Position{}, usualPass().Cells[0], nil)
	u.sends(u.awaitChange()).sees(t, "✓ out-of-credits on claude", "Claude Code: out of credit")
}

func TestAPastedNoteStaysTextAndIsSavedAtOnce(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "pass")
	u := sitAt(t, usualPass(), 140, 40).types("e").sees(t, "pass-2027-01-02-1200")
	u.sends(tea.KeyPressMsg{Code: 'u', Mod: tea.ModCtrl}).sends(tea.PasteMsg{Content: folder}).types("\r").finishes()
	u.sees(t, "Wrote ").types("f").sends(tea.PasteMsg{Content: "two\nlines\a q"}).types("\r").finishes()
	saved, err := pass.Load(folder)
	if err != nil || saved.Cells[0].DescribeMark() != "marked failed: two lines q" {
		t.Fatalf("%v: %+v", err, saved.Cells[0].Mark)
	}

	u.types("p and more\x1b").sees(t, "marked failed: two lines q")
	if u.types("q").finishes() != tea.Quit() {
		t.Errorf("a saved pass was not left at once:\n%s", u.text())
	}
}

func TestQuittingAsksBeforeItDropsMarks(t *testing.T) {
	u := sitAt(t, usualPass(), 80, 24).types("p\rq").sees(t, "Your marks are not saved")
	if u.types("\x1b").finishes() != nil || u.types("qy").finishes() != tea.Quit() {
		t.Errorf("the question was not followed:\n%s", u.text())
	}
}

func TestAClickSelectsACellAndASecondOpensIt(t *testing.T) {
	u := sitAt(t, usualPass(), 40, 10).types("jjjjjjjjj")
	click := tea.MouseClickMsg{X: 26, Y: 2, Button: tea.MouseLeft}
	u.sends(click).sees(t, "usage-limit on claude-2", "scenario")
	u.sends(click).sees(t, "usage-limit on claude-2", "Expected")
}

func TestPagingSkipsNoRowOfACell(t *testing.T) {
	whole := sitAt(t, usualPass(), 60, 100).types("\r").text()
	u := sitAt(t, usualPass(), 60, 8).types("\r")
	var paged strings.Builder
	for range 10 {
		paged.WriteString(u.text())
		u.sends(tea.KeyPressMsg{Code: tea.KeyPgDown})
	}
	for row := range strings.Lines(whole) {
		if !strings.Contains(paged.String(), row) {
			t.Errorf("never saw %q", row)
		}
	}
}
