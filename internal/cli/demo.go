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
	"tackup/preflight"
	"tackup/term/proc"
	"tackup/ui"
)

func (a *app) demoCommand() *cobra.Command {
	var (
		harnessName string
		list        bool
	)
	cmd := &cobra.Command{
		Use: "demo [SCENARIO]", Short: "Watch a failure being caught, with no account",
		Long: "Demo plays a scenario on a stand-in harness that is built into tackup or, with --harness, on the real\n" +
			"CLI against a mock API. It uses no account and no network. The exit code is 0 if it went as scripted.",
		Args: cobra.MaximumNArgs(1), ValidArgs: scenarioNames(),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if list {
				return a.listScenarios()
			}
			harness, err := a.labHarness(harnessName)
			if err != nil {
				return err
			}
			scenario := playable(harness.Name)[0]
			if len(args) > 0 {
				if scenario, err = lab.Find(args[0]); err != nil {
					return err
				}
			}
			ctx, stop := cancelOnSignal(cmd.Context())
			defer stop()
			return a.playDemos(ctx, harness, scenario)
		}),
	}
	cmd.Flags().StringVar(&harnessName, "harness", lab.StandInName, "play it on the real `NAME`: claude, codex or gemini")
	cmd.Flags().BoolVar(&list, "list", false, "list the scenarios")
	a.settings.BindFlags(cmd.Flags(), "headless", "events", "record", "on-failure")
	completeWith(cmd, "harness", lab.Names()...)
	return cmd
}

func scenarioNames() []string {
	var names []string
	for _, scenario := range lab.Scenarios() {
		names = append(names, scenario.Name)
	}
	return names
}

func playable(harness string) []lab.Scenario {
	return slices.DeleteFunc(lab.Scenarios(), func(s lab.Scenario) bool { return s.WhyNot(harness) != "" })
}

func (a *app) listScenarios() error {
	var rows [][]string
	for _, scenario := range lab.Scenarios() {
		rows = append(rows, []string{scenario.Name, scenario.Caption})
	}
	return printTable(a.stdout, rows, nil)
}

func (a *app) labHarness(name string) (harnesses.Harness, error) {
	switch name = strings.ToLower(name); {
	case name == lab.StandInName:
		return lab.StandIn(), nil
	case !slices.Contains(lab.Names(), name):
		return harnesses.Harness{}, fmt.Errorf("unknown harness %q: the lab runs %s", name, strings.Join(lab.Names(), ", "))
	}
	return a.settings.Harness(name)
}

// labOptions leave out the user's setup, patterns and reports, which belong to their real runs.
func (a *app) labOptions() driver.Options {
	return driver.Options{Env: a.env, CheckTimeout: a.settings.CheckTimeout}
}

// playDemos plays one scenario, and the next for as long as the user asks.
func (a *app) playDemos(ctx context.Context, harness harnesses.Harness, scenario lab.Scenario) error {
	scenarios := playable(harness.Name)
	for {
		next, err := a.playDemo(ctx, harness, scenario)
		if err != nil || !next {
			return err
		}
		at := slices.IndexFunc(scenarios, func(s lab.Scenario) bool { return s.Name == scenario.Name })
		scenario = scenarios[(at+1)%len(scenarios)]
	}
}

func (a *app) playDemo(ctx context.Context, harness harnesses.Harness, scenario lab.Scenario) (next bool, err error) {
	plan := lab.Plan{Scenario: scenario, Harness: harness, Pace: lab.Brisk(), Base: a.labOptions()}
	plan.Base.KeepOnFailure, plan.Base.Stdio = a.settings.OnFailure == "keep", proc.Stdio{Out: os.Stdout, Err: os.Stderr}
	_, found := preflight.Locate(proc.Command{Argv: harness.Command, Env: a.env})
	installed := found || harness.Name == lab.StandInName
	var screen *ui.Terminal
	if installed && !a.settings.Headless {
		screen = a.terminal()
	}
	caption := scenario.Name + ": " + scenario.Caption
	if plan.Watched, plan.Base.Attended = screen != nil, screen != nil; plan.Watched {
		plan.Pace = lab.Watchable()
	}
	outputs, err := a.openOutputs(&plan.Base, false)
	if err != nil {
		return false, err
	}
	defer outputs.close()
	trial, err := lab.NewTrial(plan)
	if err != nil {
		return false, err
	}
	defer trial.Close()
	if !plan.Watched && installed {
		a.say("demo " + caption)
	}
	result, err := a.present(ctx, screen, trial, ui.Options{Caption: caption, HasNext: true})
	if err != nil || result.Next {
		return result.Next && ctx.Err() == nil, err
	}
	a.leave(trial.Run, result.Verdict, outputs, plan.Watched)
	switch got := trial.Got(result.Verdict); {
	case !installed, ctx.Err() != nil:
		a.exitCode = result.Verdict.ExitCode
	case !plan.Watched && got != scenario.Want.String():
		a.say(fmt.Sprintf("the demo should have given %s, and gave %s", scenario.Want, got))
		a.exitCode = exitMismatch
	}
	return false, nil
}
