package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tackup/internal/event"
	"tackup/internal/lab"
	"tackup/internal/pass"
	"tackup/ui"
	"tackup/ui/workbench"
)

const matrixHelp = "" +
	`Matrix runs the scenarios of "tackup demo" on the stand-in and on each real CLI that is installed, and
compares each verdict with what is expected. It uses no account. On a terminal it is a workbench, where a cell can be
run again, driven by hand, replayed and marked. The exit code is 1 on a mismatch, or if nothing ran. With --against, a
mismatch that the earlier pass also had does not count.`

type matrixOptions struct {
	selection              lab.Selection
	out, against           string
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
			if err := refuseEmptyFlags(cmd, "harness", "set", "out", "against"); err != nil {
				return err
			}
			return runMatrix(cmd.Context(), a, options)
		}),
	}
	flags := cmd.Flags()
	selection := &options.selection
	flags.StringSliceVar(&selection.Harnesses, "harness", nil, "run only on these: "+strings.Join(lab.Names(), ", "))
	flags.StringSliceVar(&selection.Scenarios, "scenario", nil, "run only these scenarios")
	flags.StringVar(&selection.Set, "set", "", "run the set `NAME`: "+strings.Join(lab.SetNames(), ", "))
	flags.StringArrayVar(&selection.Files, "scenario-file", nil, "add the scenarios in a TOML `FILE` (repeats)")
	flags.StringArrayVar(&selection.Commands, "command", nil, "add a column for a candidate, as `NAME=PATH` (repeats)")
	flags.StringVar(&options.out, "out", "", "save the pass in `DIR`, or go on with the one that is there")
	flags.StringVar(&options.against, "against", "", "show what has changed since the pass in `DIR`")
	flags.BoolVar(&options.json, "json", false, "print JSON")
	flags.BoolVar(&options.markdown, "markdown", false, "print Markdown")
	flags.BoolVar(&options.slowly, "slow", false, "use the scanner's real schedule, not a short one")
	a.settings.BindFlags(flags, "headless")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	completeWith(cmd, "harness", lab.Names()...)
	completeWith(cmd, "scenario", lab.ScenarioNames()...)
	completeWith(cmd, "set", lab.SetNames()...)
	cobra.CheckErr(cmd.MarkFlagFilename("scenario-file", "toml"))
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
	cobra.CheckErr(cmd.MarkFlagDirname("against"))
	return cmd
}

// refuseEmptyFlags catches a shell variable that is not set.
func refuseEmptyFlags(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := cmd.Flag(name)
		if flag.Changed && strings.Trim(flag.Value.String(), "[]") == "" {
			return fmt.Errorf("--%s needs a name", name)
		}
	}
	return nil
}

func runMatrix(ctx context.Context, a *app, options matrixOptions) error {
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	b, err := openBench(running, a, options)
	if err != nil {
		return err
	}
	defer b.Close()
	b.runner.Start()
	var screenErr error
	if b.screen != nil {
		screenErr = workbench.Show(ctx, *b.screen, b, a.drawingOptions())
		cancel() // leaving cancels what is left
	}
	b.runner.Wait()
	ended := b.Snapshot()
	var saveErr error
	if ended.Folder != "" {
		saveErr = b.Export(ended.Folder)
	}
	if err := printMatrix(a.stdout, ended.Pass, options); err != nil {
		return err
	}
	if err := errors.Join(screenErr, saveErr); err != nil {
		return internalError(err)
	}
	return exitForPass(ctx, ended.Pass)
}

func (a *app) drawingOptions() ui.Options { return ui.Options{Prefix: byte(a.settings.Prefix)} }

func exitForPass(ctx context.Context, p pass.Pass) error {
	tally := p.Tally()
	mismatches := tally.Failed
	if p.Against != "" {
		mismatches = tally.Regressions
	}
	switch {
	case mismatches > 0:
		return exitWith(exitMismatch)
	case slices.ContainsFunc(p.Cells, pass.Cell.IsCancelled):
		return interrupted(ctx)
	case tally.Passed+tally.Failed == 0:
		return exitWith(exitMismatch)
	}
	return nil
}

func printMatrix(out io.Writer, p pass.Pass, options matrixOptions) error {
	switch {
	case options.json:
		printed := struct {
			pass.Tally
			Cells []pass.Summary `json:"cells"`
		}{Tally: p.Tally()}
		for _, cell := range p.Cells {
			printed.Cells = append(printed.Cells, cell.Summary)
		}
		return event.NewEncoder(out).Encode(printed)
	case options.markdown:
		_, err := fmt.Fprint(out, p.Markdown())
		return err
	}
	return printTable(out, p.Table(), append(p.Notes(), p.Tally().String()))
}
