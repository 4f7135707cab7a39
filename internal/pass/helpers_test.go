package pass

import (
	"testing"

	"tackup/internal/driver"
	"tackup/term"
)

// passOf has one scenario, and a column for each cell.
func passOf(cells ...Summary) Pass {
	p := Pass{Scenarios: []Scenario{{Name: "invalid-key", Expected: "auth"}}}
	for _, summary := range cells {
		summary.Scenario = "invalid-key"
		summary.Expected = "auth"
		column := Column{Name: "claude", Harness: "claude", Version: summary.Version}
		if summary.Column != "" {
			column.Name = summary.Column
			column.Candidate = "/opt/next/claude"
		}
		summary.Column = column.Name
		p.Columns = append(p.Columns, column)
		p.Cells = append(p.Cells, Cell{Summary: summary})
	}
	return p
}

// renderRows stands in for the UI, and draws only the harness's rows.
func renderRows(state driver.State, _ term.Size) []string {
	if state.Terminal == nil {
		return nil
	}
	return state.Terminal.Frame().Rows
}

func storeIn(t *testing.T, path string, p Pass) *Store {
	t.Helper()
	folder, err := OpenFolder(path)
	if err != nil {
		t.Fatal(err)
	}
	return NewStore(folder.Saved.Extended(p.Scenarios, p.Columns), folder, nil, renderRows)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
