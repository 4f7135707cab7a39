package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"tackup/internal/pass"
	"tackup/term/proc"
)

// trialTimeout ends a trial that hangs, as a failure. The slowest takes half of it on a busy machine.
const trialTimeout = 3 * time.Minute

// runCell runs a plan with nobody watching. It calls started once the CLI is past its start.
func runCell(ctx context.Context, plan Plan, started func()) (cell pass.Cell, recording []byte) {
	cell.Scenario = plan.Scenario.Name
	cell.Expected = plan.Scenario.Want.String()
	seen := newWitness()
	began := time.Now()
	if err := runTrial(ctx, plan, seen, started, &cell); err != nil {
		cell.Got = "error"
		cell.Reason = err.Error()
	}
	cell.Seconds = float64(time.Since(began).Milliseconds()) / 1000
	cell.Status = pass.Failed
	if cell.Got == cell.Expected {
		cell.Status = pass.Passed
	}
	return cell, seen.recording()
}

// runTrial writes what happened into cell.
func runTrial(ctx context.Context, plan Plan, seen *witness, started func(), cell *pass.Cell) error {
	nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0) // the witness sees print mode's streams too
	if err != nil {
		return err
	}
	defer nowhere.Close()
	plan.Base.Connection.Stdio = proc.Stdio{Out: nowhere, Err: nowhere}
	plan.Base.Recorder = seen
	plan.Base.Events = seen
	trial, err := NewTrial(plan)
	if err != nil {
		return err
	}
	seen.trial = trial
	limited, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	go func() {
		awaitStart(limited, trial)
		started()
	}()
	verdict := trial.Execute(limited)
	cell.Got = trial.Got(verdict)
	cell.Reason = verdict.Message
	seen.describe(cell)
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		cell.Got = "timed out"
		cell.Reason = fmt.Sprintf("There was no verdict within %s.", trialTimeout)
	}
	return trial.Close()
}

// awaitStart gives up on a CLI that hangs, which must not hold up the others.
func awaitStart(ctx context.Context, trial *Trial) {
	cli, _ := findTarget(trial.plan.Harness.Name)
	ctx, cancel := context.WithTimeout(ctx, cli.startTime)
	defer cancel()
	for !trial.hasAsked() && ctx.Err() == nil {
		pause(ctx, poll)
	}
}
