package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"tackup/internal/lab"
	"tackup/internal/pass"
	"tackup/ui/workbench"
)

// openBench refuses bad flags and folders before it runs a cell or writes a file. Close the bench afterwards.
func openBench(ctx context.Context, a *app, options matrixOptions) (*bench, error) {
	if isSameFolder(options.out, options.against) {
		return nil, errors.New("--out and --against name the same folder, so nothing could differ")
	}
	baseline, err := loadBaseline(options.against)
	if err != nil {
		return nil, err
	}
	folder, err := openPassFolder(options.out)
	if err != nil {
		return nil, err
	}
	matrix := lab.Matrix{Pace: lab.Brisk(), Base: labOptions(a), Version: version()}
	if options.slowly {
		matrix.Pace = lab.Watchable()
	}
	if err := matrix.Select(options.selection, folder.Saved, a.settings.Harness); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	store := pass.NewStore(matrix.Extend(folder.Saved), folder, baseline, workbench.ReportRenderer(a.drawingOptions()))
	b := &bench{Store: store, ctx: ctx, app: a, runner: lab.NewRunner(ctx, matrix, store)}
	err = b.runner.CheckVersions()
	if err == nil {
		err = store.Save()
	}
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	if !options.json && !options.markdown && !a.settings.Headless {
		b.screen = a.terminal()
	}
	if slices.ContainsFunc(folder.Saved.Cells, pass.Cell.HasRun) {
		say("going on with the pass in " + options.out + ": only cells with no result are run")
	}
	return b, nil
}

func isSameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// loadBaseline returns nil for no folder.
func loadBaseline(folder string) (*pass.Baseline, error) {
	if folder == "" {
		return nil, nil
	}
	earlier, err := pass.Load(folder)
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	return &pass.Baseline{Name: folder, Pass: earlier}, nil
}

func openPassFolder(path string) (*pass.Folder, error) {
	if path == "" {
		return pass.TemporaryFolder()
	}
	folder, err := pass.OpenFolder(path)
	if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	return folder, nil
}
