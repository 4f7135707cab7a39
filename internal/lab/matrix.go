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

// Status is how a cell of the matrix stands.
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
	// Progress, if set, is told of each cell as it starts and ends, from any goroutine.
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
					cells[row][column] = m.runCell(ctx, row, column, inspections[column]())
					m.tell(row, column, cells[row][column])
					return nil
				})
			}
		})
	}
	scheduling.Wait()
	_, _ = realRuns.Wait(), standInRuns.Wait() // a cell holds its own error
	return cells
}

func (m *Matrix) tell(row, column int, cell Cell) {
	if m.Progress != nil {
		m.Progress(row, column, cell)
	}
}

// inspect asks for the version inside a sandbox too.
func (m *Matrix) inspect(ctx context.Context, harness harnesses.Harness) preflight.Inspection {
	if harness.Name == StandInName {
		return preflight.Inspection{Installed: true, Version: m.Version}
	}
	healthy, _ := Find("healthy")
	trial, err := NewTrial(Plan{Scenario: healthy, Harness: harness, Base: m.Base})
	if err != nil {
		return preflight.Inspection{Installed: true} // each cell meets the same error, and shows it
	}
	defer trial.Close()
	inspector := preflight.Inspector{Env: trial.env, Timeout: m.Base.Preflight.CheckTimeout, Version: true}
	return inspector.Inspect(ctx, harness)
}

func (m *Matrix) runCell(ctx context.Context, row, column int, cli preflight.Inspection) Cell {
	scenario, harness := m.Scenarios[row], m.Harnesses[column]
	cell := Cell{Scenario: scenario.Name, Harness: harness.Name, Version: cli.Version, Status: Skipped, Expected: scenario.Want.String()}
	switch cell.Reason = scenario.WhyNot(harness.Name); {
	case !cli.Installed:
		cell.Reason = notInstalled
	case cell.Reason != "":
	case ctx.Err() != nil:
		cell.Reason = cancelled
	default:
		cell.Status = Running
		m.tell(row, column, cell)
		began := time.Now()
		err := m.try(ctx, Plan{Scenario: scenario, Harness: harness, Pace: m.Pace, Base: m.Base}, &cell)
		cell.Seconds = float64(time.Since(began).Milliseconds()) / 1000
		if cell.Status = Passed; err != nil {
			cell.Got, cell.Reason = "error", err.Error()
		}
		if ctx.Err() != nil && cell.Got != cell.Expected {
			cell.Status, cell.Got, cell.Reason = Skipped, "", cancelled
		} else if cell.Got != cell.Expected {
			cell.Status = Failed
		}
	}
	return cell
}

func (m *Matrix) try(ctx context.Context, plan Plan, cell *Cell) error {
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
		cell.Got, cell.Reason = "timed out", fmt.Sprintf("There was no verdict within %s.", trialTimeout)
	}
	if cell.Screen == nil {
		printed := make([]byte, 64<<10)
		n, _ := output.ReadAt(printed, 0) // a short read is all that there is
		cell.Screen = strings.Split(plain.Text(string(printed[:n])), "\n")
	}
	return trial.Close()
}
