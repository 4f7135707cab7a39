package cli

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"tackup/harnesses"
	"tackup/internal/lab"
	"tackup/preflight"
	"tackup/ui"
	"tackup/ui/menu"
)

// pick offers the harnesses and the demos, and starts the one that is chosen.
func pick(cmd *cobra.Command, a *app) error {
	screen := a.terminal()
	if screen == nil || a.settings.Headless {
		cmd.SetOut(os.Stderr)
		return errors.Join(exitWith(exitUsage), cmd.Help())
	}
	installed, missing := splitByInstalled(a)
	index, chosen, err := choose(cmd.Context(), a, *screen, installed, missing)
	demo := index - len(installed) - min(len(missing), 1)
	switch {
	case err != nil:
		return internalError(err)
	case !chosen:
		return nil
	case demo >= 0:
		return playDemos(cmd.Context(), a, lab.StandIn(), lab.Scenarios()[demo])
	case index == len(installed):
		return check(cmd.Context(), a, missing, false)
	}
	return runHarness(cmd.Context(), a, installed[index], nil)
}

func splitByInstalled(a *app) (installed []harnesses.Harness, missing []string) {
	for _, harness := range a.settings.Harnesses {
		if lab.IsInstalled(harness, a.env) {
			installed = append(installed, harness)
		} else {
			missing = append(missing, harness.Name)
		}
	}
	return installed, missing
}

// choose lists the harnesses that are installed, one row for the rest, and then the demos.
func choose(
	ctx context.Context, a *app, screen ui.Terminal, installed []harnesses.Harness, missing []string,
) (index int, chosen bool, err error) {
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	inspector := preflight.Inspector{
		Env:      a.env,
		Timeout:  a.settings.CheckTimeout,
		Releases: releaseCache(),
		Check:    !a.settings.NoPreflight,
	}
	limits := sync.OnceValue(func() limits { return readLimits(a) })
	var choices []menu.Choice
	var checking sync.WaitGroup
	for _, harness := range installed {
		inspect := sync.OnceValue(func() preflight.Inspection { return inspector.Inspect(ctx, harness) })
		checking.Go(func() { inspect() })
		choices = append(choices, menu.Choice{
			Section: "Harnesses",
			Name:    harness.Name,
			Mark:    menu.Pending,
			Note:    "checking",
			Inspect: func() (menu.Mark, string) { return describeChoice(limits().standingOf(inspect())) },
		})
	}
	if len(missing) > 0 {
		note := strings.Join(missing, ", ") + ": not installed. Enter says how to get them"
		choices = append(choices, menu.Choice{Section: "Harnesses", Name: "others", Mark: menu.Absent, Note: note})
	}
	for _, scenario := range lab.Scenarios() {
		choices = append(choices, menu.Choice{
			Section: "Demos, with no account",
			Name:    scenario.Name,
			Note:    scenario.Caption,
		})
	}
	index, chosen, err = menu.Pick(ctx, screen, choices)
	if !chosen {
		stop()
	}
	checking.Wait() // two checks of one login must not overlap
	return index, chosen, err
}

func describeChoice(found standing) (menu.Mark, string) {
	mark := menu.Good
	note := found.Summary()
	switch {
	case !found.Installed:
		mark = menu.Absent
		note += ". " + found.Remedy
	case found.Check != "" && found.ExitCode() != 0:
		mark = menu.Bad
	case found.Limit != nil:
		mark = menu.Bad
		note = found.Limit.Describe(time.Now())
	case found.Credential != "":
		note += ": " + found.Credential
	}
	return mark, strings.TrimSuffix(note+". "+found.Warning, ". ")
}
