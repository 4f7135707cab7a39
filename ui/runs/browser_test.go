package runs

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

var (
	down   = tea.KeyPressMsg{Code: tea.KeyDown}
	enter  = tea.KeyPressMsg{Code: tea.KeyEnter}
	escape = tea.KeyPressMsg{Code: tea.KeyEscape}
	resume = tea.KeyPressMsg{Code: 'r', Text: "r"}
)

// browserOf has 30 runs. The odd ones failed, and cannot be resumed.
func browserOf(width, height int) *browser {
	table := Table{Columns: []string{"ID", "RESULT", "FOLDER"}}
	for n := range 30 {
		facts := [][]string{{"Run", fmt.Sprint(n)}, {"Remedy", "Add some credit."}}
		run := Run{
			Mark:        Good,
			Cells:       []string{fmt.Sprintf("run-%02d", n), "succeeded", fmt.Sprint("~/work/日本/project-", n)},
			Explain:     func() [][]string { return facts },
			CheckResume: func() error { return nil },
		}
		if n%2 == 1 {
			run.Mark = Bad
			run.Cells[1] = "out of credit"
			run.CheckResume = func() error { return errors.New("its folder is gone") }
		}
		table.Runs = append(table.Runs, run)
	}
	b := newBrowser(table, paint.NewTheme(true))
	b.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return b
}

// send also delivers what each message's command returns.
func (b *browser) send(msgs ...tea.Msg) {
	for _, msg := range msgs {
		if _, cmd := b.Update(msg); cmd != nil {
			b.Update(cmd())
		}
	}
}

func (b *browser) text() string {
	lines := strings.Split(ansi.Strip(b.View().Content), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}

func (b *browser) expect(t *testing.T, want string) {
	t.Helper()
	if b.text() != want {
		t.Errorf("the screen is\n%s\nwant\n%s", b.text(), want)
	}
}

func TestARunThatCannotBeResumedSaysWhyAndTheListStays(t *testing.T) {
	b := browserOf(64, 5)
	b.send(down, resume)
	b.expect(t, `    ID      RESULT         FOLDER
  ✓ run-00  succeeded      ~/work/日本/project-0
❯ ✗ run-01  out of credit  ~/work/日本/project-1
its folder is gone
↑↓ choose · Enter explain · r resume · / filter · q quit    2/30`)
	if b.chosen {
		t.Fatal("it was chosen")
	}
	b.send(down, resume)
	if !b.chosen || b.choice != 2 {
		t.Errorf("chosen is %v, with run %d", b.chosen, b.choice)
	}
}

func TestANarrowWindowKeepsTheEndOfTheFolder(t *testing.T) {
	browserOf(32, 3).expect(t, `    RESULT         FOLDER
❯ ✓ succeeded      …本/project-0
↑↓ choose · Enter explain … 1/30`)
}

func TestAClickExplainsARunOfTheSecondPage(t *testing.T) {
	b := browserOf(20, 6)
	b.send(tea.KeyPressMsg{Code: tea.KeyPgDown}, tea.MouseClickMsg{Y: 2})
	if !strings.HasPrefix(b.text(), "Run     5\nRemedy  Add some\n        credit.\n") {
		t.Errorf("the screen is\n%s", b.text())
	}
	b.send(escape)
	if !strings.Contains(b.text(), "❯ ✗") {
		t.Errorf("after Esc the screen is\n%s", b.text())
	}
}

func TestAFilteredListResumesTheRunThatItShows(t *testing.T) {
	b := browserOf(80, 10)
	b.list.SetFilterText("PROJECT-2 succ")
	b.send(down, enter, resume)
	if !b.chosen || b.choice != 20 {
		t.Errorf("chosen is %v, with run %d", b.chosen, b.choice)
	}
}

func TestLettersTypedIntoTheFilterAreNoCommands(t *testing.T) {
	b := browserOf(80, 10)
	for _, letter := range "/rq" {
		b.Update(tea.KeyPressMsg{Code: letter, Text: string(letter)})
	}
	if !strings.Contains(b.text(), "Filter: rq") {
		t.Errorf("the screen is\n%s", b.text())
	}
}

func TestEveryScreenFitsItsWindow(t *testing.T) {
	for width := 1; width < 70; width += 3 {
		for height := 4; height < 9; height++ {
			b := browserOf(width, height)
			for _, msg := range []tea.Msg{down, resume, enter, resume} {
				b.send(msg)
				lines := strings.Split(b.text(), "\n")
				for _, line := range lines {
					if len(lines) != height || ansi.StringWidth(line) > width {
						t.Fatalf("at %d × %d, after %v:\n%s", width, height, msg, b.text())
					}
				}
			}
		}
	}
}
