package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"tackup/internal/driver"
	"tackup/internal/lab"
	"tackup/ui"
)

type matrixOptions struct {
	harnesses, scenarios   []string
	json, markdown, slowly bool
}

func (a *app) matrixCommand() *cobra.Command {
	var options matrixOptions
	cmd := &cobra.Command{
		Use: "matrix", Short: "Run every scenario on every installed harness, against mock APIs", Args: cobra.NoArgs,
		Long: "Matrix runs the scenarios of `tackup demo` on the stand-in and on each real CLI that is installed, and\n" +
			"compares each verdict with what is expected. It uses no account. The exit code is 1 on a mismatch,\n" +
			"or if nothing ran.",
		RunE: a.withSettings(func(cmd *cobra.Command, _ []string) error { return a.runMatrix(cmd.Context(), options) }),
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&options.harnesses, "harness", lab.Names(), "run only on these harnesses")
	flags.StringSliceVar(&options.scenarios, "scenario", nil, "run only these scenarios")
	flags.BoolVar(&options.json, "json", false, "print JSON")
	flags.BoolVar(&options.markdown, "markdown", false, "print Markdown")
	flags.BoolVar(&options.slowly, "slow", false, "use the scanner's real schedule, not a short one")
	a.settings.BindFlags(flags, "headless")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	completeWith(cmd, "harness", lab.Names()...)
	completeWith(cmd, "scenario", scenarioNames()...)
	return cmd
}

func (a *app) planMatrix(options matrixOptions) (lab.Matrix, error) {
	matrix := lab.Matrix{Pace: lab.Brisk(), Base: a.labOptions(), Version: version()}
	if options.slowly {
		matrix.Pace = lab.Watchable()
	}
	if len(options.scenarios) == 0 {
		options.scenarios = scenarioNames()
	}
	for _, name := range options.scenarios {
		scenario, err := lab.Find(name)
		if err != nil {
			return matrix, err
		}
		matrix.Scenarios = append(matrix.Scenarios, scenario)
	}
	for _, name := range options.harnesses {
		harness, err := a.labHarness(name)
		if err != nil {
			return matrix, err
		}
		matrix.Harnesses = append(matrix.Harnesses, harness)
	}
	if len(matrix.Harnesses) == 0 {
		return matrix, errors.New("--harness needs a name")
	}
	return matrix, nil
}

func (a *app) runMatrix(ctx context.Context, options matrixOptions) error {
	matrix, err := a.planMatrix(options)
	if err != nil {
		return err
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	var cells [][]lab.Cell
	if screen := a.terminal(); screen == nil || options.json || options.markdown || a.settings.Headless {
		cells = matrix.Run(ctx)
	} else if cells, err = showMatrix(ctx, *screen, matrix); err != nil {
		return internalError{err}
	}
	all := slices.Concat(cells...)
	tally := lab.Count(all)
	switch {
	case tally.Failed > 0:
		a.exitCode = exitMismatch
	case slices.ContainsFunc(all, lab.Cell.Cancelled):
		signalled, _ := errors.AsType[driver.Signalled](context.Cause(ctx))
		a.exitCode = 128 + int(cmp.Or(signalled.Signal, syscall.SIGINT))
	case tally.Passed == 0: // nothing was validated
		a.exitCode = exitMismatch
	}
	switch {
	case options.json:
		return newEncoder(a.stdout).Encode(struct {
			lab.Tally
			Cells []lab.Cell `json:"cells"`
		}{tally, all})
	case options.markdown:
		_, err = fmt.Fprint(a.stdout, lab.Markdown(cells))
		return err
	}
	rows, notes := lab.Table(cells)
	return printTable(a.stdout, rows, append(notes, tally.String()))
}

// showMatrix runs the matrix behind a live grid. Leaving the grid cancels what is left.
func showMatrix(ctx context.Context, screen ui.Terminal, matrix lab.Matrix) ([][]lab.Cell, error) {
	var grid ui.Grid
	for _, scenario := range matrix.Scenarios {
		grid.Scenarios, grid.Expected = append(grid.Scenarios, scenario.Name), append(grid.Expected, scenario.Want.String())
	}
	for _, harness := range matrix.Harnesses {
		grid.Harnesses = append(grid.Harnesses, harness.Name)
	}
	updates := make(chan ui.GridCell, 2*len(grid.Scenarios)*len(grid.Harnesses))
	matrix.Progress = func(row, column int, cell lab.Cell) { updates <- gridCell(row, column, cell) }
	running, cancel := context.WithCancel(ctx)
	finished := make(chan [][]lab.Cell, 1)
	go func() {
		defer close(updates)
		finished <- matrix.Run(running)
	}()
	err := ui.ShowGrid(ctx, screen, grid, updates)
	cancel()
	return <-finished, err
}

func gridCell(row, column int, cell lab.Cell) ui.GridCell {
	marks := map[lab.Status]ui.Mark{lab.Running: ui.Pending, lab.Passed: ui.Good, lab.Failed: ui.Bad, lab.Skipped: ui.Absent}
	shown := ui.GridCell{
		Row: row, Column: column, Mark: marks[cell.Status], Text: cell.Got, Seconds: cell.Seconds, Version: cell.Version, Screen: cell.Screen,
		Detail: "Expected " + cell.Expected + ". " + cell.Reason,
	}
	if cell.Got == "" {
		shown.Text = string(cell.Status)
	}
	if cell.Status == lab.Skipped {
		shown.Detail = "Skipped: " + cell.Reason + "."
	}
	return shown
}
