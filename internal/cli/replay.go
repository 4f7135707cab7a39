package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tackup/internal/cast"
	"tackup/internal/driver"
	"tackup/ui"
)

// maxReplay is the most output that a replay holds in memory for seeking. Scan has no limit.
const maxReplay = 256 << 20

func (a *app) replayCommand() *cobra.Command {
	var (
		harness string
		speed   float64
	)
	cmd := &cobra.Command{
		Use: "replay FILE.cast", Short: "Play a recording in the UI, with the watcher running", Args: cobra.ExactArgs(1),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if speed < driver.Slowest || speed > driver.Fastest {
				return fmt.Errorf("--speed must be from %g to %g", driver.Slowest, driver.Fastest)
			}
			return a.replay(cmd.Context(), args[0], harness, speed)
		}),
	}
	cmd.Flags().StringVar(&harness, "harness", "", "apply the rules of `NAME` (a recording by tackup names its own)")
	cmd.Flags().Float64Var(&speed, "speed", 1, "play `N` times as fast")
	a.settings.BindFlags(cmd.Flags(), "evidence", "pattern")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("harness", a.completeHarness(2)))
	return cmd
}

func (a *app) replay(ctx context.Context, path, harness string, speed float64) error {
	input, err := openEvidence(path)
	if err != nil {
		return err
	}
	defer input.close()
	if input.recording == nil {
		return fmt.Errorf("%s is %w", path, cast.ErrNotCast)
	}
	var steps []driver.Step
	size := 0
	for step := range input.steps() {
		if steps, size = append(steps, step), size+len(step.Output); size > maxReplay {
			return fmt.Errorf("%s holds over %d MiB of output, which is too much to replay: use `tackup scan`", path, maxReplay>>20)
		}
	}
	source, err := a.sourceFor(input, a.guessHarness(harness, input, steps))
	if err = errors.Join(err, input.recording.Err()); err != nil {
		return err
	}
	screen := a.terminal()
	if screen == nil {
		return errors.New("replay needs a terminal: for the verdict alone, use `tackup scan`")
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	_, err = a.present(ctx, screen, driver.NewReplay(source, steps, speed), ui.Options{})
	return err
}

// guessHarness looks for a harness's title among the first output of a recording that tackup did not make.
func (a *app) guessHarness(named string, input *evidence, steps []driver.Step) string {
	const firstSteps = 100
	if named != "" || input.recording.Header.Tackup != nil {
		return named
	}
	for _, step := range steps[:min(len(steps), firstSteps)] {
		for _, harness := range a.settings.Harnesses {
			if strings.Contains(step.Output, harness.Title) {
				return harness.Name
			}
		}
	}
	return ""
}
