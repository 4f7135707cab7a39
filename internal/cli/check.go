package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tackup/harnesses"
	"tackup/internal/driver"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "check [HARNESS...]", Short: "Show which harnesses are installed and have a credential",
		Long: "Check runs each harness's auth check, all at once. A credential that is found may still be refused:\n" +
			"the checks send no request. The exit code is 77 if a check fails, and 127 if a harness that you name\n" +
			"is missing, or if none is installed.",
		ValidArgsFunction: a.completeHarness(math.MaxInt),
		RunE: a.withSettings(func(cmd *cobra.Command, names []string) error {
			chosen, err := a.harnessesNamed(names)
			if err != nil {
				return err
			}
			ctx, stop := cancelOnSignal(cmd.Context())
			defer stop()
			inspector := driver.Inspector{Env: a.env, Timeout: a.settings.CheckTimeout, Version: true, Check: true}
			found := make([]driver.Inspection, len(chosen))
			var checking sync.WaitGroup
			for i, harness := range chosen {
				checking.Go(func() { found[i] = inspector.Inspect(ctx, harness) })
			}
			checking.Wait()
			if a.exitCode = checkExitCode(found, len(names) > 0); asJSON {
				return newEncoder(a.stdout).Encode(found)
			}
			return printInspections(a.stdout, found)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// harnessesNamed returns each harness once, since two checks of one login must not overlap.
func (a *app) harnessesNamed(names []string) ([]harnesses.Harness, error) {
	if len(names) == 0 {
		return a.settings.Harnesses, nil
	}
	var chosen []harnesses.Harness
	for _, name := range names {
		harness, err := a.settings.Harness(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, func(h harnesses.Harness) bool { return h.Name == harness.Name }) {
			chosen = append(chosen, harness)
		}
	}
	return chosen, nil
}

// checkExitCode does not hold it against a user that they lack a harness which they did not ask about.
func checkExitCode(found []driver.Inspection, named bool) (code int) {
	anyInstalled := slices.ContainsFunc(found, func(i driver.Inspection) bool { return i.Installed })
	for _, inspection := range found {
		if inspection.Installed || named || !anyInstalled {
			code = max(code, inspection.ExitCode())
		}
	}
	return code
}

func printInspections(out io.Writer, found []driver.Inspection) error {
	rows := [][]string{{"HARNESS", "VERSION", "STATE", "CREDENTIAL"}}
	var notes []string
	for _, i := range found {
		rows = append(rows, []string{i.Harness, cmp.Or(i.Version, "-"), i.Summary(), cmp.Or(i.Credential, "-")})
		if i.Warning != "" {
			notes = append(notes, i.Harness+": warning: "+i.Warning)
		}
		if i.Remedy != "" {
			notes = append(notes, i.Harness+": "+i.Remedy)
		}
	}
	return printTable(out, rows, notes)
}

// printTable prints aligned columns, and any notes below them.
func printTable(out io.Writer, rows [][]string, notes []string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, driver.Plain(strings.Join(row, "\t")))
	}
	if len(notes) > 0 {
		fmt.Fprintln(table, "\n"+driver.Plain(strings.Join(notes, "\n")))
	}
	return table.Flush()
}
