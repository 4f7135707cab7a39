package cli

import (
	"context"
	"errors"
	"strings"

	"tackup/internal/event"
	"tackup/internal/history"
	"tackup/internal/plain"
	"tackup/ui"
	"tackup/ui/runs"
)

var outcomeMarks = map[event.Outcome]runs.Mark{
	history.Running: runs.Running,
	history.Killed:  runs.Bad,
	event.Succeeded: runs.Good,
	event.Failed:    runs.Bad,
	event.Blocked:   runs.Bad,
}

// browseRuns shows the list, and resumes the run that is chosen.
func browseRuns(ctx context.Context, a *app, screen ui.Terminal, listing history.Listing) error {
	browsing, stop := cancelOnSignal(ctx)
	index, chosen, err := runs.Browse(browsing, screen, tableOfRuns(a, listing))
	stop()
	switch {
	case err != nil:
		return internalError(err)
	case !chosen:
		return nil
	}
	return resume(ctx, a, listing.Records[index], nil)
}

func tableOfRuns(a *app, listing history.Listing) runs.Table {
	describer := runDescriber(a)
	table := runs.Table{Columns: history.Columns, Note: plain.Text(strings.Join(listing.Problems, "\n"))}
	for _, record := range listing.Records {
		table.Runs = append(table.Runs, runs.Run{
			Mark:    outcomeMarks[record.Outcome],
			Cells:   describer.Row(record),
			Explain: func() [][]string { return describer.Explain(record) },
			CheckResume: func() error {
				if _, err := reopen(a, record); err != nil {
					return errors.New(plain.Text(err.Error()))
				}
				return nil
			},
		})
	}
	return table
}
