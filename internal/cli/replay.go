package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tackup/internal/replay"
	"tackup/ui"
)

type replayOptions struct {
	harness string
	speed   float64
}

func newReplayCommand(a *app) *cobra.Command {
	var options replayOptions
	cmd := &cobra.Command{
		Use:   "replay FILE.cast",
		Short: "Play a recording in the UI, with the watcher running",
		Args:  cobra.ExactArgs(1),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			return view(cmd.Context(), a, args[0], options)
		}),
	}
	cmd.Flags().StringVar(&options.harness, "harness", "", harnessFlagHelp)
	cmd.Flags().Float64Var(&options.speed, "speed", 1, "play `N` times as fast")
	a.settings.BindFlags(cmd.Flags(), "evidence", "pattern")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("harness", completeHarness(a, 2)))
	return cmd
}

func view(ctx context.Context, a *app, path string, options replayOptions) error {
	if options.speed < replay.Slowest || options.speed > replay.Fastest {
		return fmt.Errorf("--speed must be from %g to %g", replay.Slowest, replay.Fastest)
	}
	file, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	events, err := file.ReadAll()
	if err != nil {
		return err
	}
	source, err := sourceOf(a, file, cmp.Or(options.harness, file.GuessHarness(events, a.settings.Harnesses)))
	if err != nil {
		return err
	}
	screen := a.terminal()
	if screen == nil {
		return errors.New("replay needs a terminal: for the verdict alone, use `tackup scan`")
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	_, err = a.present(ctx, screen, replay.NewViewer(source, events, options.speed), ui.Options{})
	return err
}
