package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tackup/internal/event"
	"tackup/internal/history"
	"tackup/internal/plain"
)

const historyHelp = `History lists your runs, the newest first. On a terminal you can browse the list, and resume a run
from it. With an ID, or its first letters, or "last", it explains that run.`

func newHistoryCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "history [ID|last]",
		Short:             "List past runs, or explain one",
		Long:              historyHelp,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRun(a),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return explainRun(a, args[0], asJSON)
			}
			return listRuns(cmd.Context(), a, asJSON)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	a.settings.BindFlags(cmd.Flags(), "headless")
	return cmd
}

func loadHistory(a *app) (history.Listing, error) {
	store, err := history.Locate(a.env)
	if err != nil {
		return history.Listing{}, err
	}
	return store.Read()
}

// readHistory is loadHistory, and says on stderr what the listing lacks.
func readHistory(a *app) (history.Listing, error) {
	listing, err := loadHistory(a)
	if !a.settings.History {
		listing.Problems = append(listing.Problems, "history = false, so no run is being recorded")
	}
	for _, problem := range listing.Problems {
		say(problem)
	}
	return listing, err
}

func say(text string) { fmt.Fprintln(os.Stderr, "tackup:", plain.Text(text)) }

func runDescriber(a *app) history.Describer {
	return history.Describer{Now: time.Now(), Home: a.env.Get("HOME")}
}

func listRuns(ctx context.Context, a *app, asJSON bool) error {
	listing, err := readHistory(a)
	switch {
	case err != nil:
		return err
	case asJSON:
		return history.WriteJSON(a.stdout, listing.Records)
	case len(listing.Records) == 0:
		say(history.ErrEmpty.Error())
		return nil
	}
	if screen := a.terminal(); screen != nil && !a.settings.Headless {
		return browseRuns(ctx, a, *screen, listing)
	}
	return runDescriber(a).WriteTable(a.stdout, listing.Records)
}

func explainRun(a *app, id string, asJSON bool) error {
	listing, err := readHistory(a)
	if err != nil {
		return err
	}
	record, err := listing.Find(id)
	if err != nil {
		return err
	}
	if asJSON {
		return event.NewEncoder(a.stdout).Encode(record)
	}
	var notes []string
	if _, err := reopen(a, record); err == nil {
		notes = append(notes, "To go on with it: tackup resume "+record.ID)
	}
	return printTable(a.stdout, runDescriber(a).Explain(record), notes)
}

// completeRun offers the newest runs.
func completeRun(a *app) cobra.CompletionFunc {
	const most = 20
	return func(_ *cobra.Command, args []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		listing, _ := loadHistory(a) // "last" completes all the same
		describer := runDescriber(a)
		ids := []cobra.Completion{history.Last}
		for _, record := range listing.Records {
			if strings.HasPrefix(record.ID, start) && len(ids) <= most {
				row := describer.Row(record)
				ids = append(ids, cobra.CompletionWithDesc(row[0], strings.Join(row[1:], "  ")))
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}
