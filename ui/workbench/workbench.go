// Package workbench shows a pass through the matrix in the whole window: the grid, and the selected cell beside it.
//
// It draws snapshots. All that waits for a disk or a process is a command, so keys are answered while cells run.
package workbench

import (
	"context"

	"github.com/charmbracelet/colorprofile"

	"tackup/internal/driver"
	"tackup/internal/pass"
	"tackup/term"
	"tackup/ui"
	"tackup/ui/outer"
	"tackup/ui/paint"
)

// Bench is a pass, and what can be done to it.
type Bench interface {
	// These do not wait.
	Snapshot() pass.Snapshot
	Changed() <-chan struct{}
	CanRun(at pass.Position) error
	Again(at pass.Position) error
	Mark(at pass.Position, status pass.Status, note string)
	Unmark(at pass.Position)

	// These write to the disk.
	Save() error
	Export(folder string) error

	// These have the terminal until they return.
	OpenLive(at pass.Position) (Visit, error)
	Replay(at pass.Position) error
}

// Visit is how a live run was left. The user may have gone on from one cell to another.
type Visit struct {
	At  pass.Position
	Got string
}

// Show shows a pass until the user leaves it, or ctx ends.
func Show(ctx context.Context, terminal outer.Terminal, bench Bench, options ui.Options) error {
	listening, stopListening := context.WithCancel(ctx)
	defer stopListening()
	m := newModel(bench, paint.NewTheme(terminal.NoColor), options)
	m.done = listening.Done()
	return terminal.Run(ctx, m)
}

// ReportRenderer draws the screens of a report, which are dark.
func ReportRenderer(options ui.Options) pass.Renderer {
	return renderer(paint.NewTheme(false).On(pass.Background, colorprofile.TrueColor), options)
}

func renderer(theme paint.Theme, options ui.Options) pass.Renderer {
	return func(state driver.State, size term.Size) []string { return ui.Render(state, size, theme, options) }
}
