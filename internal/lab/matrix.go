package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/plain"
	"tackup/preflight"
	"tackup/term/proc"
)

// trialTimeout ends a trial that hangs, as a failure.
const trialTimeout = 90 * time.Second

// Status is the state of a cell of the matrix.
type Status string

// A cell that did not run is Skipped, never Passed.
const (
	Running Status = "running"
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Cell is one scenario on one harness.
type Cell struct {
	Scenario string  `json:"scenario"`
	Harness  string  `json:"harness"`
	Version  string  `json:"version,omitempty"`
	Status   Status  `json:"status"`
	Expected string  `json:"expected"`
	Got      string  `json:"got,omitempty"`
	Seconds  float64 `json:"seconds"`
	// Reason is why it was skipped, or the verdict's message.
	Reason string   `json:"reason,omitempty"`
	Screen []string `json:"-"`
}

// The reasons for a skip that have nothing to do with the scenario.
const (
	cancelled    = "cancelled"
	notInstalled = "not installed"
)

// Cancelled reports whether the cell was cut short.
func (c Cell) Cancelled() bool { return c.Reason == cancelled }

// Matrix is every scenario on every harness.
type Matrix struct {
	Scenarios []Scenario
	Harnesses []harnesses.Harness
	Pace      Pace
	Base      driver.Options // the user's environment, and the check's timeout
	Version   string         // the stand-in's
	// Progress, if set, is called for each cell as it starts and ends, from any goroutine.
	Progress func(row, column int, cell Cell)
}

// Select sets the scenarios and the harnesses by name. With no scenario named, it takes all.
func (m *Matrix) Select(scenarios, names []string, find func(string) (harnesses.Harness, error)) error {
	if len(names) == 0 {
		return errors.New("--harness needs a name")
	}
	if len(scenarios) == 0 {
		scenarios = ScenarioNames()
	}
	for _, name := range scenarios {
		scenario, err := Find(name)
		if err != nil {
			return err
		}
		m.Scenarios = append(m.Scenarios, scenario)
	}
	for _, name := range names {
		harness, err := FindHarness(name, find)
		if err != nil {
			return err
		}
		m.Harnesses = append(m.Harnesses, harness)
	}
	return nil
}

// Run returns the cells by scenario, then harness.
func (m *Matrix) Run(ctx context.Context) [][]Cell {
	cells := make([][]Cell, len(m.Scenarios))
	inspections := make([]func() preflight.Inspection, len(m.Harnesses))
	for column, harness := range m.Harnesses {
		inspections[column] = sync.OnceValue(func() preflight.Inspection { return m.inspect(ctx, harness) })
	}
	// The real CLIs mostly wait, but starting one takes a core. The stand-in costs next to nothing.
	var realRuns, standInRuns errgroup.Group
	realRuns.SetLimit(2 * runtime.NumCPU())
	var scheduling sync.WaitGroup
	for row := range m.Scenarios {
		cells[row] = make([]Cell, len(m.Harnesses))
	}
	for column, harness := range m.Harnesses {
		runs := &realRuns
		if harness.Name == StandInName {
			runs = &standInRuns
		}
		scheduling.Go(func() {
			for row := range m.Scenarios {
				runs.Go(func() error {
					inspection := inspections[column]()
					cell := m.runCell(ctx, row, column, inspection)
					cells[row][column] = cell
					m.notify(row, column, cell)
					return nil
				})
			}
		})
	}
	scheduling.Wait()
	_ = realRuns.Wait() // each cell holds its own error
	_ = standInRuns.Wait()
	return cells
}

func (m *Matrix) notify(row, column int, cell Cell) {
	if m.Progress != nil {
		m.Progress(row, column, cell)
	}
}

// inspect finds a CLI, its version, and whether it has a check. Like a trial, it runs in a sandbox.
func (m *Matrix) inspect(ctx context.Context, harness harnesses.Harness) preflight.Inspection {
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

func (m *Matrix) runCell(ctx context.Context, row, column int, cli preflight.Inspection) Cell {
	plan := Plan{Scenario: m.Scenarios[row], Harness: m.Harnesses[column], Pace: m.Pace, Base: m.Base}
	cell := Cell{
		Scenario: plan.Scenario.Name,
		Harness:  plan.Harness.Name,
		Version:  cli.Version,
		Expected: plan.Scenario.Want.String(),
		Reason:   reasonToSkip(ctx, plan, cli),
	}
	if cell.Reason != "" {
		cell.Status = Skipped
		return cell
	}
	cell.Status = Running
	m.notify(row, column, cell)

	began := time.Now()
	err := runTrial(ctx, plan, &cell)
	cell.Seconds = float64(time.Since(began).Milliseconds()) / 1000
	if err != nil {
		cell.Got = "error"
		cell.Reason = err.Error()
	}
	switch {
	case cell.Got == cell.Expected:
		cell.Status = Passed
	case ctx.Err() != nil:
		cell.Status = Skipped
		cell.Got = ""
		cell.Reason = cancelled
	default:
		cell.Status = Failed
	}
	return cell
}

// reasonToSkip is empty if the plan can be run.
func reasonToSkip(ctx context.Context, plan Plan, cli preflight.Inspection) string {
	if !cli.Installed {
		return notInstalled
	}
	if reason := plan.Scenario.WhyNot(plan.Harness.Name); reason != "" {
		return reason
	}
	if reason := plan.Scenario.whyNotOnRelease(cli); reason != "" {
		return reason
	}
	if ctx.Err() != nil {
		return cancelled
	}
	return ""
}

// runTrial runs a plan, and writes what happened into cell.
func runTrial(ctx context.Context, plan Plan, cell *Cell) error {
	output, err := os.CreateTemp("", "tackup-lab-output-") // print mode's streams
	if err != nil {
		return err
	}
	defer output.Close()
	if err := os.Remove(output.Name()); err != nil {
		return err
	}
	plan.Base.Connection.Stdio = proc.Stdio{Out: output, Err: output}
	trial, err := NewTrial(plan)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	verdict := trial.Execute(limited)
	cell.Got = trial.Got(verdict)
	cell.Reason = verdict.Message
	cell.Screen = trial.Remains().Screen()
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		cell.Got = "timed out"
		cell.Reason = fmt.Sprintf("There was no verdict within %s.", trialTimeout)
	}
	if cell.Screen == nil {
		cell.Screen = firstLines(output)
	}
	return trial.Close()
}

// firstLines returns the start of a file as plain text.
func firstLines(file *os.File) []string {
	start := make([]byte, 64<<10)
	n, _ := file.ReadAt(start, 0) // a shorter file gives an error, and all that it has
	text := plain.Text(string(start[:n]))
	return strings.Split(text, "\n")
}
