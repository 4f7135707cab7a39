package workbench

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/pass"
	"tackup/ui"
	"tackup/ui/paint"
)

var noon = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

// fakeBench is a real store, with no lab behind it.
type fakeBench struct {
	*pass.Store
	again []pass.Position
}

func (b *fakeBench) CanRun(at pass.Position) error {
	if cell := b.Snapshot().Cell(at); cell.Status == pass.Skipped {
		return errors.New(cell.Reason)
	}
	return nil
}

func (b *fakeBench) Again(at pass.Position) error {
	err := b.CanRun(at)
	if err == nil {
		b.again = append(b.again, at)
	}
	return err
}

func (*fakeBench) OpenLive(pass.Position) (Visit, error) { return Visit{}, errors.ErrUnsupported }
func (*fakeBench) Replay(pass.Position) error            { return errors.ErrUnsupported }

func outOfCredit() pass.Screen {
	rule := "\x1b[38;5;244m" + strings.Repeat("─", 120) + "\x1b[m"
	return pass.Screen{
		Caption:  "at the end",
		Harness:  "Claude Code",
		Rows:     []string{"❯ Check the project", "  ⎿  \x1b[38;5;211mCredit balance is too low", "", rule, "❯", rule},
		Steps:    []pass.Step{{Title: "claude auth status --json", Status: "passed"}},
		Activity: "failed",
		Stopped:  true,
		Banner: &pass.Banner{
			Class: "billing", Label: "out of credit", Excerpt: "Credit balance is too low",
			Remedy: "Add credit or raise the cap at platform.claude.com.", Buttons: []string{"new-key", "restart"},
		},
	}
}

// somePass has a candidate that fails once, a skip, and CLIs that are not installed.
func somePass(installed, missing []string) pass.Pass {
	scenarios := []pass.Scenario{
		{Name: "out-of-credits", Expected: "billing", Caption: "The check passes, then the API refuses."},
	}
	for name := range strings.FieldsSeq("not-logged-in healthy invalid-key usage-limit rate-limited " +
		"overloaded-recovers quoted-error killed stall") {
		scenarios = append(scenarios, pass.Scenario{Name: name, Expected: "succeeded"})
	}
	columns := []pass.Column{
		{Name: "claude", Harness: "claude", Version: "2.1.294"},
		{Name: "claude-2", Harness: "claude", Version: "2.1.358", Candidate: "/opt/next/claude"},
	}
	for _, name := range append(installed, missing...) {
		columns = append(columns, pass.Column{Name: name, Harness: name, Version: "0.72.0"})
	}
	p := pass.Pass{Began: noon}.Extended(scenarios, columns)
	for i := range p.Cells {
		cell := &p.Cells[i]
		if i%len(columns) >= len(columns)-len(missing) {
			cell.Status = pass.Skipped
			cell.Reason = pass.NotInstalled
			continue
		}
		cell.Status = pass.Passed
		cell.Got = cell.Expected
		cell.Version = columns[i%len(columns)].Version
		cell.Seconds = 1.5 + float64(i%7)/3
		cell.Timeline = []pass.Moment{{Text: "started claude 2.1.294"}, {At: 1.2, Text: "out of credit"}}
		cell.Screens = []pass.Screen{outOfCredit()}
	}
	failed := &p.Row(3)[1]
	failed.Status = pass.Failed
	failed.Got = "billing"
	failed.Reason = "Harness 'claude' could not make a successful API request."
	p.Row(1)[2] = pass.Cell{Summary: pass.Summary{
		Scenario: "not-logged-in", Column: columns[2].Name, Expected: "succeeded",
		Status: pass.Skipped, Reason: "it has no auth check",
	}}
	return p
}

func usualPass() pass.Pass {
	return somePass([]string{"gemini"}, []string{"codex", "copilot", "opencode", "pi", "qwen"})
}

// user sits at a workbench. Its commands are run only by finishes.
type user struct {
	*model
	bench *fakeBench
	last  tea.Cmd
}

func sitAt(t *testing.T, p pass.Pass, width, height int) *user {
	t.Helper()
	folder, err := pass.TemporaryFolder()
	if err != nil {
		t.Fatal(err)
	}
	options := ui.Options{Prefix: 0x1c}
	bench := &fakeBench{Store: pass.NewStore(p, folder, nil, ReportRenderer(options))}
	t.Cleanup(func() { _ = bench.Close() })
	u := &user{model: newModel(bench, paint.NewTheme(false), options), bench: bench}
	u.look.now = noon
	return u.sends(tea.WindowSizeMsg{Width: width, Height: height})
}

func (u *user) sends(msg tea.Msg) *user {
	_, u.last = u.Update(msg)
	return u
}

func (u *user) types(keys string) *user {
	for _, r := range keys {
		press := tea.KeyPressMsg{Code: r}
		if r >= ' ' {
			press.Text = string(r)
		}
		u.sends(press)
	}
	return u
}

// finishes runs the command of the last key, and returns its message.
func (u *user) finishes() tea.Msg {
	if u.last == nil {
		return nil
	}
	msg := u.last()
	u.sends(msg)
	return msg
}

func (u *user) text() string {
	var text strings.Builder
	for row := range strings.SplitSeq(ansi.Strip(u.View().Content), "\n") {
		fmt.Fprintln(&text, strings.TrimRight(row, " "))
	}
	return text.String()
}

func (u *user) sees(t *testing.T, texts ...string) *user {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(u.text(), text) {
			t.Fatalf("no %q on\n%s", text, u.text())
		}
	}
	return u
}
