// Package pass holds one pass through the matrix: its results, a person's marks, what has changed since an
// earlier pass, its reports, and the folder in which all that is saved. It runs nothing.
//
// All text in a pass is plain, apart from the rows of a screen, which are drawn only through a terminal.
package pass

import (
	"slices"
	"strings"
	"time"
)

// Pass is every scenario on every column. Others may hold a copy, so its slices are replaced and never changed.
type Pass struct {
	Began     time.Time  `json:"began"`
	Tackup    string     `json:"tackup"` // the version that last ran it
	System    string     `json:"system"`
	Scenarios []Scenario `json:"scenarios"`
	Columns   []Column   `json:"columns"`
	Cells     []Cell     `json:"cells"` // by scenario, then column
	// Against names the earlier pass with which the cells are compared, if there is one.
	Against string `json:"against,omitempty"`
}

// Scenario is a row.
type Scenario struct {
	Name     string `json:"name"`
	Caption  string `json:"caption,omitempty"`
	Expected string `json:"expected"`
}

// Column is a CLI as it is installed, or a candidate for its place.
type Column struct {
	Name    string `json:"name"`
	Harness string `json:"harness"`
	Version string `json:"version,omitempty"`
	// Candidate is the program's path. It only names the column: a saved pass never decides what is run.
	Candidate string `json:"candidate,omitempty"`
}

// Title is the name and the version.
func (c Column) Title() string { return strings.TrimSpace(c.Name + " " + c.Version) }

// Position is a cell's place in a pass.
type Position struct{ Row, Column int }

// Cell returns the cell at a position.
func (p Pass) Cell(at Position) Cell { return p.Cells[p.index(at)] }

func (p Pass) index(at Position) int { return at.Row*len(p.Columns) + at.Column }

// Row returns a scenario's cells.
func (p Pass) Row(row int) []Cell {
	first := p.index(Position{Row: row})
	return p.Cells[first : first+len(p.Columns)]
}

// Find returns the cell of a scenario in a column, by their names.
func (p Pass) Find(scenario, column string) (cell Cell, found bool) {
	i := slices.IndexFunc(p.Cells, func(c Cell) bool { return c.Scenario == scenario && c.Column == column })
	if i < 0 {
		return Cell{}, false
	}
	return p.Cells[i], true
}

// IsInstalled is false for a column in which nothing could run for want of its CLI.
func (p Pass) IsInstalled(column int) bool {
	for row := range p.Scenarios {
		if p.Cell(Position{Row: row, Column: column}).Reason != NotInstalled {
			return true
		}
	}
	return false
}

// Installed returns the columns that are worth drawing, and the names of the rest.
func (p Pass) Installed() (columns []int, missing []string) {
	for i, column := range p.Columns {
		if p.IsInstalled(i) {
			columns = append(columns, i)
		} else {
			missing = append(missing, column.Name)
		}
	}
	return columns, missing
}
