package cli

import (
	"context"

	"tackup/internal/lab"
	"tackup/internal/pass"
	"tackup/ui"
	"tackup/ui/workbench"
)

// bench gives the workbench a pass, the lab that runs it, and the screens for a live run and a replay.
type bench struct {
	*pass.Store
	ctx    context.Context
	app    *app
	runner *lab.Runner
	screen *ui.Terminal // nil if there is no workbench
}

func (b *bench) Again(at pass.Position) error { return b.runner.Again(at) }

func (b *bench) CanRun(at pass.Position) error {
	_, err := b.runner.Plan(at)
	return err
}

// Export takes a folder as the user has typed it, with no shell in between.
func (b *bench) Export(folder string) error {
	return b.Store.Export(b.app.env.ExpandHome(folder))
}

func (b *bench) Replay(at pass.Position) error {
	return view(b.ctx, b.app, b.RecordingPath(at), replayOptions{speed: 1})
}

// OpenLive is a tour of the cell's column, which starts at the cell.
func (b *bench) OpenLive(at pass.Position) (workbench.Visit, error) {
	rows := len(b.Snapshot().Scenarios)
	for {
		got, step, err := b.drive(at, rows)
		if err != nil || step == 0 || b.ctx.Err() != nil {
			return workbench.Visit{At: at, Got: got}, err
		}
		for range rows {
			at.Row = (at.Row + step + rows) % rows
			if b.CanRun(at) == nil {
				break
			}
		}
	}
}

func (b *bench) drive(at pass.Position, rows int) (got string, step int, err error) {
	plan, err := b.runner.Plan(at)
	if err != nil {
		return "", 0, err
	}
	plan.Watched = true
	plan.Pace = lab.Watchable()
	trial, err := lab.NewTrial(plan)
	if err != nil {
		return "", 0, err
	}
	defer trial.Close()
	p := b.Snapshot()
	place := &ui.Tour{Number: at.Row + 1, Count: rows, Name: p.Cell(at).Name(), Caption: p.Scenarios[at.Row].Caption}
	result, err := b.app.present(b.ctx, b.screen, trial, ui.Options{Tour: place})
	if err != nil {
		return "", 0, err
	}
	return trial.Got(result.Verdict), result.Step, nil
}
