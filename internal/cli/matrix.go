package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tackup/internal/event"
	"tackup/internal/lab"
	"tackup/ui"
	"tackup/ui/menu"
)

const matrixHelp = "" +
	`Matrix runs the scenarios of "tackup demo" on the stand-in and on each real CLI that is installed, and
compares each verdict with what is expected. It uses no account. The exit code is 1 on a mismatch,
or if nothing ran.`

type matrixOptions struct {
	harnesses, scenarios   []string
	json, markdown, slowly bool
}

func newMatrixCommand(a *app) *cobra.Command {
	var options matrixOptions
	cmd := &cobra.Command{
		Use:   "matrix",
		Short: "Run every scenario on every installed harness, against mock APIs",
		Long:  matrixHelp,
		Args:  cobra.NoArgs,
		RunE: a.withSettings(func(cmd *cobra.Command, _ []string) error {
			return runMatrix(cmd.Context(), a, options)
		}),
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
	completeWith(cmd, "scenario", lab.ScenarioNames()...)
	return cmd
}

func runMatrix(ctx context.Context, a *app, options matrixOptions) error {
	matrix := lab.Matrix{Pace: lab.Brisk(), Base: labOptions(a), Version: version()}
	if options.slowly {
		matrix.Pace = lab.Watchable()
	}
	err := matrix.Select(options.scenarios, options.harnesses, a.settings.Harness)
	if err != nil {
		return err
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	var cells [][]lab.Cell
	screen := a.terminal()
	if screen == nil || options.json || options.markdown || a.settings.Headless {
		cells = matrix.Run(ctx)
	} else {
		cells, err = showMatrix(ctx, *screen, matrix)
	}
	if err != nil {
		return internalError(err)
	}
	if err := printMatrix(a.stdout, cells, options); err != nil {
		return err
	}
	all := slices.Concat(cells...)
	tally := lab.Count(all)
	switch {
	case tally.Failed == 0 && slices.ContainsFunc(all, lab.Cell.Cancelled):
		return interrupted(ctx)
	case tally.Failed > 0, tally.Passed == 0:
		return exitWith(exitMismatch)
	}
	return nil
}

func printMatrix(out io.Writer, cells [][]lab.Cell, options matrixOptions) error {
	all := slices.Concat(cells...)
	tally := lab.Count(all)
	switch {
	case options.json:
		return event.NewEncoder(out).Encode(struct {
			lab.Tally
			Cells []lab.Cell `json:"cells"`
		}{tally, all})
	case options.markdown:
		_, err := fmt.Fprint(out, lab.Markdown(cells))
		return err
	}
	rows, notes := lab.Table(cells)
	return printTable(out, rows, append(notes, tally.String()))
}

// showMatrix runs the matrix behind a live grid. Leaving the grid cancels what is left.
func showMatrix(ctx context.Context, screen ui.Terminal, matrix lab.Matrix) ([][]lab.Cell, error) {
	var grid menu.Grid
	for _, scenario := range matrix.Scenarios {
		grid.Scenarios = append(grid.Scenarios, scenario.Name)
		grid.Expected = append(grid.Expected, scenario.Want.String())
	}
	for _, harness := range matrix.Harnesses {
		grid.Harnesses = append(grid.Harnesses, harness.Name)
	}
	updates := make(chan menu.GridCell, 2*len(grid.Scenarios)*len(grid.Harnesses))
	matrix.Progress = func(row, column int, cell lab.Cell) { updates <- gridCell(row, column, cell) }
	running, cancel := context.WithCancel(ctx)
	finished := make(chan [][]lab.Cell, 1)
	go func() {
		defer close(updates)
		finished <- matrix.Run(running)
	}()
	err := menu.ShowGrid(ctx, screen, grid, updates)
	cancel()
	return <-finished, err
}

var statusMarks = map[lab.Status]menu.Mark{
	lab.Running: menu.Pending,
	lab.Passed:  menu.Good,
	lab.Failed:  menu.Bad,
	lab.Skipped: menu.Absent,
}

func gridCell(row, column int, cell lab.Cell) menu.GridCell {
	shown := menu.GridCell{
		Row:     row,
		Column:  column,
		Mark:    statusMarks[cell.Status],
		Text:    cell.Got,
		Seconds: cell.Seconds,
		Version: cell.Version,
		Screen:  cell.Screen,
		Detail:  "Expected " + cell.Expected + ". " + cell.Reason,
	}
	if cell.Got == "" {
		shown.Text = string(cell.Status)
	}
	if cell.Status == lab.Skipped {
		shown.Detail = "Skipped: " + cell.Reason + "."
	}
	return shown
}
