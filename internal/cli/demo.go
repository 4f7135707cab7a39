package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/lab"
	"tackup/internal/monitor"
	"tackup/preflight"
	"tackup/term/proc"
	"tackup/ui"
)

const demoHelp = `Demo is a tour of the scenarios, from the first or from the one that is named. They play on a stand-in
harness that is built into tackup or, with --harness, on the real CLI against a mock API. It uses no account and no
network. Without a terminal it plays one scenario, or all the rest with --auto, and exits 0 if they went as scripted.`

type demoOptions struct {
	harness string
	list    bool
	auto    bool
}

func newDemoCommand(a *app) *cobra.Command {
	var options demoOptions
	cmd := &cobra.Command{
		Use:       "demo [SCENARIO]",
		Short:     "Watch a failure being caught, with no account",
		Long:      demoHelp,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: lab.ScenarioNames(),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			return demo(cmd.Context(), a, options, args)
		}),
	}
	realNames := strings.Join(lab.Names()[1:], ", ")
	cmd.Flags().StringVar(&options.harness, "harness", lab.StandInName, "play it on the real `NAME`: "+realNames)
	cmd.Flags().BoolVar(&options.list, "list", false, "list the scenarios")
	cmd.Flags().BoolVar(&options.auto, "auto", false, "go on to each next scenario without a key, up to the last")
	a.settings.BindFlags(cmd.Flags(), "headless", "events", "record", "on-failure")
	completeWith(cmd, "harness", lab.Names()...)
	return cmd
}

func demo(ctx context.Context, a *app, options demoOptions, args []string) error {
	if options.list {
		var rows [][]string
		for _, scenario := range lab.Scenarios() {
			rows = append(rows, []string{scenario.Name, scenario.Caption})
		}
		return printTable(a.stdout, rows, nil)
	}
	harness, err := lab.FindHarness(options.harness, a.settings.Harness)
	if err != nil {
		return err
	}
	scenario := lab.Playable(harness.Name)[0]
	if len(args) > 0 {
		scenario, err = lab.Find(args[0])
	}
	if err != nil {
		return err
	}
	return tour{harness: harness, auto: options.auto}.play(ctx, a, scenario)
}

// labOptions leave out the user's setup, patterns and reports, which belong to their real runs.
func labOptions(a *app) driver.Options {
	return driver.Options{
		Env:       a.env,
		Preflight: preflight.Options{CheckTimeout: a.settings.CheckTimeout, Releases: releaseCache()},
		StopGrace: a.settings.StopGrace,
	}
}

// playDemos is the tour, from a scenario on, at the user's own pace.
func playDemos(ctx context.Context, a *app, harness harnesses.Harness, first lab.Scenario) error {
	return tour{harness: harness}.play(ctx, a, first)
}

// tour goes through the scenarios that a harness can play.
type tour struct {
	harness harnesses.Harness
	auto    bool
}

// play goes round from the last to the first, unless the tour plays by itself.
func (t tour) play(ctx context.Context, a *app, scenario lab.Scenario) error {
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	playable := lab.Playable(t.harness.Name)
	count := len(playable)
	at := slices.IndexFunc(playable, func(other lab.Scenario) bool { return other.Name == scenario.Name })
	for {
		place := &ui.Tour{Number: at + 1, Count: count, Name: scenario.Name, Caption: scenario.Caption, Auto: t.auto}
		step, err := playDemo(ctx, a, t.harness, scenario, place)
		if err != nil || step == 0 || t.auto && at+step == count {
			return err
		}
		at = (at + step + count) % count
		scenario = playable[at]
	}
}

// playDemo returns the step to the demo that is to follow, or zero for none.
func playDemo(
	ctx context.Context, a *app, harness harnesses.Harness, scenario lab.Scenario, place *ui.Tour,
) (step int, err error) {
	plan := lab.Plan{Scenario: scenario, Harness: harness, Pace: lab.Brisk(), Base: labOptions(a)}
	plan.Base.KeepOnFailure = a.settings.KeepOnFailure()
	plan.Base.Connection = driver.Connection{
		Mode:  monitor.Unattended,
		Stdio: proc.Stdio{Out: os.Stdout, Err: os.Stderr},
	}
	installed := lab.IsInstalled(harness, a.env)
	var screen *ui.Terminal
	if installed && !a.settings.Headless {
		screen = a.terminal()
	}
	if screen != nil {
		plan.Watched = true
		plan.Pace = lab.Watchable()
		plan.Base.Connection.Mode = monitor.Attended
	}
	outputs, err := openOutputs(a, &plan.Base)
	if err != nil {
		return 0, err
	}
	defer outputs.close()
	trial, err := lab.NewTrial(plan)
	if err != nil {
		return 0, err
	}
	defer trial.Close()
	if !plan.Watched && installed {
		outputs.console.Say("demo " + scenario.Name + ": " + scenario.Caption)
	}
	result, err := a.present(ctx, screen, trial, ui.Options{Tour: place})
	if err != nil {
		return 0, err
	}
	if result.Step != 0 && ctx.Err() == nil {
		return result.Step, nil
	}
	outputs.conclude(trial.Remains(), result.Verdict)
	got := trial.Got(result.Verdict)
	switch {
	case ctx.Err() != nil:
		return 0, interrupted(ctx)
	case !installed:
		return 0, exitFor(result.Verdict)
	case !plan.Watched && got != scenario.Want.String():
		mismatch := fmt.Errorf("the demo should have given %s, and gave %s", scenario.Want, got)
		return 0, exit{code: exitMismatch, cause: mismatch}
	case !plan.Watched && place.Auto:
		return 1, nil
	}
	return 0, nil
}
