package workbench

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"

	"tackup/internal/pass"
)

// After a change that is meant, `go test ./ui/workbench -update` writes the golden files again.

func runningPass() pass.Pass {
	p := usualPass()
	for row := range p.Scenarios {
		cell := &p.Row(row)[row%2*2]
		if cell.Status == pass.Passed {
			*cell = pass.Pass{}.Extended(p.Scenarios[row:row+1], p.Columns[row%2*2:][:1]).Cells[0]
			cell.Queued = true
		}
	}
	p.Cells[0].Queued = false
	p.Cells[0].RunningSince = noon.Add(-2300 * time.Millisecond)
	return p
}

func widePass() pass.Pass {
	return somePass([]string{"codex", "copilot", "gemini", "opencode", "pi", "qwen", "stand-in"}, nil)
}

var screens = map[string]struct {
	pass func() pass.Pass
	keys string
}{
	"finished":     {usualPass, ""},
	"running":      {runningPass, ""},
	"marked":       {usualPass, "nfThe remedy blames the credit.\r"},
	"skipped":      {usualPass, "jllr"},
	"zoomed":       {usualPass, "\r"},
	"note":         {usualPass, "p"},
	"leaving":      {usualPass, "p\rq"},
	"help":         {usualPass, "?"},
	"nine-columns": {widePass, "lllllllljjjjjjjjj"},
}

func TestScreens(t *testing.T) {
	for name, screen := range screens {
		t.Run(name, func(t *testing.T) {
			var drawn strings.Builder
			for _, size := range [][2]int{{40, 10}, {80, 24}, {140, 40}} {
				u := sitAt(t, screen.pass(), size[0], size[1]).types(screen.keys)
				fmt.Fprintf(&drawn, "-- %dx%d --\n%s", size[0], size[1], u.text())
			}
			golden.RequireEqual(t, drawn.String())
		})
	}
}

func TestColours(t *testing.T) {
	for name, background := range map[string]color.Color{"light": color.White, "dark": pass.Background} {
		t.Run(name, func(t *testing.T) {
			u := sitAt(t, usualPass(), 80, 24)
			u.sends(tea.ColorProfileMsg{Profile: colorprofile.TrueColor})
			u.sends(tea.BackgroundColorMsg{Color: background})
			golden.RequireEqual(t, strings.ReplaceAll(u.View().Content, "\x1b", "␛"))
		})
	}
}

func TestEveryScreenFillsAnyWindowExactly(t *testing.T) {
	for name, screen := range screens {
		u := sitAt(t, screen.pass(), 80, 24).types(screen.keys)
		for _, size := range [][2]int{{1, 1}, {3, 2}, {9, 3}, {25, 5}, {71, 28}, {72, 4}, {300, 90}} {
			u.sends(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			rows := strings.Split(u.View().Content, "\n")
			for _, row := range rows {
				if len(rows) != size[1] || ansi.StringWidth(row) > size[0] {
					t.Fatalf("%s at %v:\n%s", name, size, u.text())
				}
			}
		}
	}
}
