// Package runs is the list of past runs, from which the user can have one explained, or choose one to resume.
// All text that it is given must be plain.
package runs

import (
	"context"
	"strings"

	"tackup/ui/outer"
	"tackup/ui/paint"
)

// Mark is the sign beside a run.
type Mark uint8

// Stopped is for a run that neither succeeded nor failed.
const (
	Stopped Mark = iota
	Running
	Good
	Bad
)

// Run is one row of the list.
type Run struct {
	Mark  Mark
	Cells []string
	// Explain returns pairs of a name and a text.
	Explain func() [][]string
	// CheckResume says why the run cannot be resumed. It may look at the disk.
	CheckResume func() error
}

// Table is all that the list shows. In a narrow window the first column is left out, and the last is cut.
type Table struct {
	Columns []string
	Runs    []Run
	Note    string
}

// Browse shows the list, until the user leaves it or chooses a run to resume.
func Browse(ctx context.Context, terminal outer.Terminal, table Table) (index int, chosen bool, err error) {
	b := newBrowser(table, paint.NewTheme(terminal.NoColor))
	err = terminal.Run(ctx, b)
	return b.choice, b.chosen, err
}

// item is a run as the list holds it.
type item struct {
	Run
	index int
}

func (i item) FilterValue() string { return strings.Join(i.Cells, " ") }
