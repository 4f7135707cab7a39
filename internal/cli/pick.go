package cli

import (
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"tackup/internal/driver"
	"tackup/internal/lab"
	"tackup/ui"
)

// pick offers the harnesses, with their state, and the demos.
func (a *app) pick(cmd *cobra.Command) error {
	screen := a.terminal()
	if screen == nil || a.settings.Headless {
		cmd.SetOut(a.stderr)
		a.exitCode = exitUsage
		return cmd.Help()
	}
	ctx, stop := cancelOnSignal(cmd.Context())
	defer stop()
	inspector := driver.Inspector{Env: a.env, Timeout: a.settings.CheckTimeout, Check: !a.settings.NoPreflight}
	var choices []ui.Choice
	var checking sync.WaitGroup
	for _, harness := range a.settings.Harnesses {
		inspect := sync.OnceValue(func() driver.Inspection { return inspector.Inspect(ctx, harness) })
		checking.Go(func() { inspect() })
		choices = append(choices, ui.Choice{
			Section: "Harnesses", Name: harness.Name, Mark: ui.Pending, Note: "checking",
			Inspect: func() (ui.Mark, string) { return describeChoice(inspect()) },
		})
	}
	scenarios := lab.Scenarios()
	for _, scenario := range scenarios {
		choices = append(choices, ui.Choice{Section: "Demos, with no account", Name: scenario.Name, Note: scenario.Caption})
	}
	index, chosen, err := ui.Pick(ctx, *screen, choices)
	if !chosen {
		stop()
	}
	checking.Wait() // two checks of one login must not overlap
	switch demo := index - len(a.settings.Harnesses); {
	case err != nil:
		return internalError{err}
	case !chosen:
		return nil
	case demo >= 0:
		return a.playDemos(ctx, lab.StandIn(), scenarios[demo])
	}
	return a.run(ctx, a.settings.Harnesses[index], nil)
}

func describeChoice(found driver.Inspection) (ui.Mark, string) {
	mark, note := ui.Good, found.Summary()
	switch {
	case !found.Installed:
		mark, note = ui.Absent, note+". "+found.Remedy
	case found.Check == "":
		note = "installed"
	case found.ExitCode() != 0:
		mark = ui.Bad
	case found.Credential != "":
		note += ": " + found.Credential
	}
	return mark, strings.TrimSuffix(note+". "+found.Warning, ". ")
}
