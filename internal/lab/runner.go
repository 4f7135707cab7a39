package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"tackup/internal/pass"
	"tackup/preflight"
)

// Runner runs the cells of a pass in the background, and puts their results in its store.
type Runner struct {
	ctx         context.Context // its end cancels every cell
	matrix      Matrix
	store       *pass.Store
	inspections map[string]func() preflight.Inspection // by column
	queue       queue
	busy        sync.WaitGroup
}

// NewRunner starts nothing. The store's pass must have come from matrix.Extend.
func NewRunner(ctx context.Context, matrix Matrix, store *pass.Store) *Runner {
	r := &Runner{ctx: ctx, matrix: matrix, store: store, inspections: map[string]func() preflight.Inspection{}}
	for _, column := range matrix.Columns {
		r.inspections[column.Name] = sync.OnceValue(func() preflight.Inspection {
			return matrix.inspect(ctx, column.Harness)
		})
	}
	return r
}

// CheckVersions refuses a saved pass whose CLIs have changed, since a column would then mix two releases.
func (r *Runner) CheckVersions() error {
	saved := r.store.Snapshot()
	for _, cell := range saved.Cells {
		inspect, canRun := r.inspections[cell.Column]
		if !canRun || !cell.HasRun() || cell.Column == StandInName {
			continue
		}
		if now := inspect().Version; now != "" && now != cell.Version {
			return fmt.Errorf("%s is a pass of %s %s, which is now %s: name a new folder, and add --against %[1]s",
				saved.Folder, cell.Column, cell.Version, now)
		}
	}
	return nil
}

// Start queues each cell that has no result.
func (r *Runner) Start() {
	p := r.store.Snapshot()
	for column := range p.Columns {
		var due []pass.Position
		for row := range p.Scenarios {
			at := pass.Position{Row: row, Column: column}
			if !p.Cell(at).HasRun() && r.admit(at) {
				due = append(due, at)
			}
		}
		r.busy.Go(func() { r.schedule(column, due, false) })
	}
}

// admit queues a cell, or skips it if it is plain from the start that it cannot run.
func (r *Runner) admit(at pass.Position) bool {
	if _, err := r.Plan(at); err != nil {
		r.store.Skip(at, err.Error())
		return false
	}
	return r.store.Queue(at)
}

// Again runs a cell once more, ahead of those that wait. It does not wait for the result.
func (r *Runner) Again(at pass.Position) error {
	if _, err := r.Plan(at); err != nil {
		return err
	}
	if !r.store.Queue(at) {
		return errors.New("it is on its way already")
	}
	r.busy.Go(func() { r.schedule(at.Column, []pass.Position{at}, true) })
	return nil
}

// Wait returns when no cell runs or waits.
func (r *Runner) Wait() { r.busy.Wait() }

// Plan returns what a cell runs, or why it cannot. The installed release may still lack what it needs.
func (r *Runner) Plan(at pass.Position) (Plan, error) {
	p := r.store.Snapshot()
	wanted := p.Columns[at.Column]
	column := slices.IndexFunc(r.matrix.Columns, func(c Column) bool { return c.Name == wanted.Name })
	switch {
	case column < 0 && wanted.Candidate != "":
		return Plan{}, fmt.Errorf("it needs --command %s=%s", wanted.Harness, wanted.Candidate)
	case column < 0, !IsInstalled(r.matrix.Columns[column].Harness, r.matrix.Base.Env):
		return Plan{}, errors.New(pass.NotInstalled)
	}
	scenario, err := findIn(r.matrix.Scenarios, p.Scenarios[at.Row].Name)
	if err != nil {
		return Plan{}, errors.New("it needs its --scenario-file")
	}
	harness := r.matrix.Columns[column].Harness
	if why := cmp.Or(scenario.whyNotFromFile(harness.Name), scenario.WhyNot(harness.Name)); why != "" {
		return Plan{}, errors.New(why)
	}
	return Plan{Scenario: scenario, Harness: harness, Pace: r.matrix.Pace, Base: r.matrix.Base}, nil
}

// schedule takes cells of one column, which must be queued in the store.
func (r *Runner) schedule(column int, due []pass.Position, urgent bool) {
	var cli preflight.Inspection
	if inspect, canRun := r.inspections[r.store.Snapshot().Columns[column].Name]; canRun {
		cli = inspect()
	}
	if cli.Version != "" {
		r.store.SetVersion(column, cli.Version)
	}
	var jobs []job
	for _, at := range due {
		plan, err := r.Plan(at)
		if err != nil {
			r.store.Skip(at, err.Error())
			continue
		}
		r.busy.Add(1)
		target, _ := findTarget(plan.Harness.Name)
		next := job{length: guessLength(plan), isBusy: target.isBusy, run: func(started func()) {
			defer r.busy.Done()
			r.run(at, plan, cli, started)
		}}
		if urgent {
			next.length = math.MaxInt64
		}
		if plan.Harness.Name == StandInName { // it costs next to nothing
			go next.run(func() {})
		} else {
			jobs = append(jobs, next)
		}
	}
	r.queue.add(jobs...)
}

func (r *Runner) run(at pass.Position, plan Plan, cli preflight.Inspection, started func()) {
	if r.ctx.Err() != nil {
		r.store.Skip(at, pass.Cancelled)
		return
	}
	if why := plan.Scenario.whyNotOnRelease(cli); why != "" {
		r.store.Skip(at, why)
		return
	}
	r.store.Begin(at)
	cell, recording := runCell(r.ctx, plan, started)
	if cell.Status == pass.Failed && r.ctx.Err() != nil {
		r.store.Skip(at, pass.Cancelled)
		return
	}
	cell.Column = r.store.Snapshot().Columns[at.Column].Name
	cell.Version = cli.Version
	r.store.Finish(at, cell, recording)
}
