package cli

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tackup/internal/event"
	"tackup/preflight"
)

const checkHelp = `Check runs each harness's auth check, all at once. A credential that is found may still be refused:
the checks send no request. The exit code is 77 if a check fails, 78 if a harness cannot start, and
127 if a harness that you name is missing, or if none is installed. A limit that an earlier run met
is shown until it resets, and does not change the exit code.`

func newCheckCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "check [HARNESS...]",
		Short:             "Show which harnesses are installed and have a credential",
		Long:              checkHelp,
		ValidArgsFunction: completeHarness(a, math.MaxInt),
		RunE: a.withSettings(func(cmd *cobra.Command, names []string) error {
			return check(cmd.Context(), a, names, asJSON)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func check(ctx context.Context, a *app, names []string, asJSON bool) error {
	chosen, err := a.settings.HarnessesNamed(names)
	if err != nil {
		return err
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	inspector := preflight.Inspector{
		Env:      a.env,
		Timeout:  a.settings.CheckTimeout,
		Releases: releaseCache(),
		Version:  true,
		Check:    true,
	}
	found := inspector.InspectAll(ctx, chosen)
	limits := readLimits(a)
	var standings []standing
	for _, inspection := range found {
		standings = append(standings, limits.standingOf(inspection))
	}
	if asJSON {
		err = event.NewEncoder(a.stdout).Encode(standings)
	} else {
		err = printStandings(a.stdout, standings, len(names) > 0)
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return interrupted(ctx)
	}
	return exitWith(preflight.ExitCode(found, len(names) > 0))
}

// printStandings says how to install a harness only if it was named, or if none is installed.
func printStandings(out io.Writer, found []standing, named bool) error {
	isBrief := !named && slices.ContainsFunc(found, func(s standing) bool { return s.Installed })
	rows := [][]string{{"HARNESS", "VERSION", "STATE", "CREDENTIAL"}}
	var notes []string
	for _, i := range found {
		rows = append(rows, []string{i.Harness, cmp.Or(i.Version, "-"), i.Summary(), cmp.Or(i.Credential, "-")})
		if i.Limit != nil {
			notes = append(notes, i.Harness+": "+i.Limit.Describe(time.Now()))
		}
		if i.Warning != "" {
			notes = append(notes, i.Harness+": warning: "+i.Warning)
		}
		if i.Check == preflight.CannotStart {
			notes = append(notes, i.Harness+": "+i.Output)
		}
		if i.Remedy != "" && (i.Installed || !isBrief) {
			notes = append(notes, i.Harness+": "+i.Remedy)
		}
	}
	if isBrief && slices.ContainsFunc(found, func(s standing) bool { return !s.Installed }) {
		notes = append(notes, "`tackup check NAME` says how to install one.")
	}
	return printTable(out, rows, notes)
}
