package cli

import (
	"context"
	"fmt"
	"os"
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

const demoHelp = `Demo plays a scenario on a stand-in harness that is built into tackup or, with --harness, on the real
CLI against a mock API. It uses no account and no network. The exit code is 0 if it went as scripted.`

type demoOptions struct {
	harness string
	list    bool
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
	return playDemos(ctx, a, harness, scenario)
}

// labOptions leave out the user's setup, patterns and reports, which belong to their real runs.
func labOptions(a *app) driver.Options {
	return driver.Options{
		Env:       a.env,
		Preflight: preflight.Options{CheckTimeout: a.settings.CheckTimeout, Releases: releaseCache()},
		StopGrace: a.settings.StopGrace,
	}
}

// playDemos plays one scenario, and the next for as long as the user asks.
func playDemos(ctx context.Context, a *app, harness harnesses.Harness, scenario lab.Scenario) error {
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	for {
		wantsNext, err := playDemo(ctx, a, harness, scenario)
		if err != nil || !wantsNext {
			return err
		}
		scenario = scenario.Next(harness.Name)
	}
}

func playDemo(
	ctx context.Context, a *app, harness harnesses.Harness, scenario lab.Scenario,
) (wantsNext bool, err error) {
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
		return false, err
	}
	defer outputs.close()
	trial, err := lab.NewTrial(plan)
	if err != nil {
		return false, err
	}
	defer trial.Close()
	caption := scenario.Name + ": " + scenario.Caption
	if !plan.Watched && installed {
		outputs.console.Say("demo " + caption)
	}
	result, err := a.present(ctx, screen, trial, ui.Options{Caption: caption, HasNext: true})
	if err != nil || result.Next {
		return result.Next && ctx.Err() == nil, err
	}
	outputs.conclude(trial.Remains(), result.Verdict)
	got := trial.Got(result.Verdict)
	switch {
	case ctx.Err() != nil:
		return false, interrupted(ctx)
	case !installed:
		return false, exitFor(result.Verdict)
	case !plan.Watched && got != scenario.Want.String():
		mismatch := fmt.Errorf("the demo should have given %s, and gave %s", scenario.Want, got)
		return false, exit{code: exitMismatch, cause: mismatch}
	}
	return false, nil
}
