package lab

import (
	"context"
	"runtime"
	"time"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/pass"
	"tackup/preflight"
)

// Matrix is what a pass can run.
type Matrix struct {
	Scenarios []Scenario
	Columns   []Column
	Pace      Pace
	Base      driver.Options // the user's environment, and the check's timeout
	Version   string         // tackup's, and so the stand-in's
}

// Column is a CLI as it is installed, or a candidate for its place.
type Column struct {
	Name      string
	Harness   harnesses.Harness
	Candidate string // the program's path, if it is one
}

// Extend adds the matrix's rows and columns to a pass, which may be empty.
func (m Matrix) Extend(saved pass.Pass) pass.Pass {
	var rows []pass.Scenario
	for _, s := range m.Scenarios {
		rows = append(rows, pass.Scenario{Name: s.Name, Caption: s.Caption, Expected: s.Want.String()})
	}
	var columns []pass.Column
	for _, c := range m.Columns {
		columns = append(columns, pass.Column{Name: c.Name, Harness: c.Harness.Name, Candidate: c.Candidate})
	}
	p := saved.Extended(rows, columns)
	p.Tackup = m.Version
	p.System = runtime.GOOS + "/" + runtime.GOARCH
	if p.Began.IsZero() {
		p.Began = time.Now().Truncate(time.Second)
	}
	return p
}

// inspect finds a CLI, its version, and whether it has a check. Like a trial, it runs in a sandbox.
func (m Matrix) inspect(ctx context.Context, harness harnesses.Harness) preflight.Inspection {
	if harness.Name == StandInName {
		return preflight.Inspection{Installed: true, Version: m.Version}
	}
	healthy, _ := Find("healthy")
	trial, err := NewTrial(Plan{Scenario: healthy, Harness: harness, Base: m.Base})
	if err != nil {
		return preflight.Inspection{Installed: true} // each cell gets the same error, and shows it
	}
	defer trial.Close()
	inspector := preflight.Inspector{
		Env:      trial.env,
		Timeout:  m.Base.Preflight.CheckTimeout,
		Releases: m.Base.Preflight.Releases,
		Version:  true,
		Check:    true,
	}
	return inspector.Inspect(ctx, harness)
}
