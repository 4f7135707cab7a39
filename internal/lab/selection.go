package lab

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tackup/harnesses"
	"tackup/internal/pass"
)

// set is a part of the matrix that has a name.
type set struct{ scenarios, harnesses []string }

var sets = map[string]set{
	// A valid key, no key, a bad key and no credit, on the three CLIs: what to check by hand before a release.
	"manual": {
		scenarios: []string{"healthy", "not-logged-in", "invalid-key", "out-of-credits"},
		harnesses: []string{"claude", "codex", "gemini"},
	},
	"recovery": {scenarios: []string{"overloaded-recovers", "late-failure", "resume", "wait", "fallback", "stall"}},
}

// SetNames lists the named sets.
func SetNames() []string { return slices.Sorted(maps.Keys(sets)) }

// Selection is what the user has asked the matrix to run. What it leaves open is as in the saved pass, or else all.
type Selection struct {
	Set                  string
	Scenarios, Harnesses []string
	Commands             []string // such as claude=/opt/next/claude
	Files                []string // of scenarios
}

// Finder gives a real harness, as the user's settings have it.
type Finder = func(name string) (harnesses.Harness, error)

// Select sets the rows and the columns. They include those of the saved pass that can still be run.
func (m *Matrix) Select(selection Selection, saved pass.Pass, find Finder) error {
	selection, err := selection.withSet()
	if err != nil {
		return err
	}
	m.Scenarios, err = selection.scenarios(saved)
	if err != nil {
		return err
	}
	m.Columns, err = selection.installedColumns(saved, find)
	if err != nil {
		return err
	}
	for _, command := range selection.Commands {
		if err := m.addCandidate(command, saved, find); err != nil {
			return fmt.Errorf("--command %s: %w", command, err)
		}
	}
	return nil
}

func (s Selection) withSet() (Selection, error) {
	if s.Set == "" {
		return s, nil
	}
	named, isKnown := sets[strings.ToLower(s.Set)]
	if !isKnown {
		return s, fmt.Errorf("unknown set %q: the sets are %s", s.Set, strings.Join(SetNames(), ", "))
	}
	s.Scenarios = slices.Concat(named.scenarios, s.Scenarios)
	if len(s.Harnesses) == 0 {
		s.Harnesses = named.harnesses
	}
	return s, nil
}

func (s Selection) scenarios(saved pass.Pass) ([]Scenario, error) {
	known := Scenarios()
	builtIn := len(known)
	for _, path := range s.Files {
		added, err := readScenarios(path, namesOf(known))
		if err != nil {
			return nil, err
		}
		known = append(known, added...)
	}
	var names []string
	for _, row := range saved.Scenarios {
		if slices.Contains(namesOf(known), row.Name) {
			names = append(names, row.Name)
		}
	}
	switch {
	case len(s.Scenarios) == 0 && len(saved.Scenarios) == 0:
		names = namesOf(known)
	case len(s.Scenarios) == 0, s.Set != "":
		names = slices.Concat(names, s.Scenarios, namesOf(known[builtIn:]))
	default:
		names = append(names, s.Scenarios...)
	}
	var chosen []Scenario
	for _, name := range withoutRepeats(names) {
		scenario, err := findIn(known, name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, scenario)
	}
	return chosen, nil
}

func (s Selection) installedColumns(saved pass.Pass, find Finder) ([]Column, error) {
	var names []string
	for _, column := range saved.Columns {
		if slices.Contains(Names(), column.Name) {
			names = append(names, column.Name)
		}
	}
	names = append(names, s.Harnesses...)
	if len(s.Harnesses) == 0 && len(saved.Columns) == 0 {
		names = Names()
	}
	var columns []Column
	for _, name := range withoutRepeats(names) {
		harness, err := FindHarness(name, find)
		if err != nil {
			return nil, err
		}
		columns = append(columns, Column{Name: harness.Name, Harness: harness})
	}
	return columns, nil
}

func withoutRepeats(names []string) []string {
	var distinct []string
	for _, name := range names {
		name = asWord(name)
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}
