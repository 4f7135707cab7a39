package pass

import "slices"

// Extended adds the rows and columns that a pass lacks, with pending cells. Nothing is taken out, but a scenario
// that now expects something else loses its results.
func (p Pass) Extended(scenarios []Scenario, columns []Column) Pass {
	extended := p
	extended.Scenarios = slices.Clone(p.Scenarios)
	extended.Columns = slices.Clone(p.Columns)
	extended.Cells = nil
	for _, scenario := range scenarios {
		extended.addScenario(scenario)
	}
	for _, column := range columns {
		extended.addColumn(column)
	}
	for _, scenario := range extended.Scenarios {
		for _, column := range extended.Columns {
			extended.Cells = append(extended.Cells, p.cellFor(scenario, column))
		}
	}
	return extended
}

func (p *Pass) addScenario(scenario Scenario) {
	toPlainLines(&scenario.Caption)
	i := slices.IndexFunc(p.Scenarios, func(other Scenario) bool { return other.Name == scenario.Name })
	if i < 0 {
		p.Scenarios = append(p.Scenarios, scenario)
		return
	}
	p.Scenarios[i] = scenario
}

// addColumn puts a candidate beside the other columns of its harness.
func (p *Pass) addColumn(column Column) {
	toPlainLines(&column.Candidate)
	place := len(p.Columns)
	for i, other := range p.Columns {
		if other.Name == column.Name {
			return
		}
		if other.Harness == column.Harness {
			place = i + 1
		}
	}
	p.Columns = slices.Insert(p.Columns, place, column)
}

func (p Pass) cellFor(scenario Scenario, column Column) Cell {
	saved, found := p.Find(scenario.Name, column.Name)
	if found && saved.Expected == scenario.Expected {
		return saved
	}
	return Cell{Summary: Summary{
		Scenario: scenario.Name,
		Column:   column.Name,
		Status:   Pending,
		Expected: scenario.Expected,
		Mark:     saved.Mark,
	}}
}
