package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tackup/internal/config"
	"tackup/internal/event"
)

func newConfigCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show the settings file, each value, and where it comes from",
		Args:  cobra.NoArgs,
		RunE:  a.withSettings(func(*cobra.Command, []string) error { return showSettings(a, asJSON) }),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	a.settings.BindFlags(cmd.Flags())
	return cmd
}

type shownSettings struct {
	File      string         `json:"file"`
	Found     bool           `json:"found"`
	Settings  []config.Entry `json:"settings"`
	Harnesses []string       `json:"harnesses"`
}

func showSettings(a *app, asJSON bool) error {
	shown := shownSettings{
		File:      a.settings.Path,
		Found:     a.settings.Found,
		Settings:  a.settings.Entries(),
		Harnesses: a.settings.HarnessNames(),
	}
	rows := [][]string{{"KEY", "VALUE", "FROM"}}
	for i := range shown.Settings {
		entry := &shown.Settings[i]
		if entry.Source != "default" {
			entry.Value = a.masker.Mask(entry.Value)
		}
		rows = append(rows, []string{entry.Key, entry.Value, entry.Source})
	}
	if asJSON {
		return event.NewEncoder(a.stdout).Encode(shown)
	}
	if !shown.Found {
		shown.File += " (does not exist yet)"
	}
	fmt.Fprintf(a.stdout, "Settings file: %s\nHarnesses: %s\n\n", shown.File, strings.Join(shown.Harnesses, ", "))
	return printTable(a.stdout, rows, nil)
}
