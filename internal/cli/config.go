package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tackup/internal/config"
	"tackup/internal/redact"
)

func (a *app) configCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "config", Short: "Show where the settings are, what is in force, and why", Args: cobra.NoArgs,
		RunE: a.withSettings(func(*cobra.Command, []string) error { return a.showSettings(asJSON) }),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	a.settings.BindFlags(cmd.Flags())
	return cmd
}

func (a *app) showSettings(asJSON bool) error {
	shown := struct {
		File      string         `json:"file"`
		Found     bool           `json:"found"`
		Settings  []config.Entry `json:"settings"`
		Harnesses []string       `json:"harnesses"`
	}{File: a.settings.Path, Found: a.settings.Found, Settings: a.settings.Entries()}
	for _, h := range a.settings.Harnesses {
		shown.Harnesses = append(shown.Harnesses, h.Name)
	}
	masker := redact.New(a.env.With(a.tokenEntry()))
	rows := [][]string{{"KEY", "VALUE", "FROM"}}
	for i := range shown.Settings {
		entry := &shown.Settings[i]
		if entry.Source != "default" {
			entry.Value = masker.Mask(entry.Value)
		}
		rows = append(rows, []string{entry.Key, entry.Value, entry.Source})
	}
	if asJSON {
		return newEncoder(a.stdout).Encode(shown)
	}
	if !shown.Found {
		shown.File += " (not there yet)"
	}
	fmt.Fprintf(a.stdout, "Settings file: %s\nHarnesses: %s\n\n", shown.File, strings.Join(shown.Harnesses, ", "))
	return printTable(a.stdout, rows, nil)
}
