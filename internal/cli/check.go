package cli

import (
	"cmp"
	"context"
	"io"
	"math"

	"github.com/spf13/cobra"

	"tackup/internal/event"
	"tackup/preflight"
)

const checkHelp = `Check runs each harness's auth check, all at once. A credential that is found may still be refused:
the checks send no request. The exit code is 77 if a check fails, 78 if a harness cannot start, and
127 if a harness that you name is missing, or if none is installed.`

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
	if asJSON {
		err = event.NewEncoder(a.stdout).Encode(found)
	} else {
		err = printInspections(a.stdout, found)
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return interrupted(ctx)
	}
	return exitWith(preflight.ExitCode(found, len(names) > 0))
}

func printInspections(out io.Writer, found []preflight.Inspection) error {
	rows := [][]string{{"HARNESS", "VERSION", "STATE", "CREDENTIAL"}}
	var notes []string
	for _, i := range found {
		rows = append(rows, []string{i.Harness, cmp.Or(i.Version, "-"), i.Summary(), cmp.Or(i.Credential, "-")})
		if i.Warning != "" {
			notes = append(notes, i.Harness+": warning: "+i.Warning)
		}
		if i.Check == preflight.CannotStart {
			notes = append(notes, i.Harness+": "+i.Output)
		}
		if i.Remedy != "" {
			notes = append(notes, i.Harness+": "+i.Remedy)
		}
	}
	return printTable(out, rows, notes)
}
