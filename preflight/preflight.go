// Package preflight checks that a harness is installed and has a credential.
package preflight

import (
	"context"
	"strings"
	"time"

	"tackup/blocks"
)

// DefaultTimeout is how long an auth check may take.
const DefaultTimeout = 30 * time.Second

// Verdict is the result of an auth check.
type Verdict string

// A credential that is Found may still be refused: the checks send no request.
const (
	NoCheck   Verdict = "no_check"
	Found     Verdict = "credential_found"
	NotFound  Verdict = "failed"
	TimedOut  Verdict = "timed_out"
	Cancelled Verdict = "cancelled"
)

// Result is a verdict, and the masked output of the check.
type Result struct {
	Verdict Verdict
	Output  string
}

// Locate returns the path of a command's program.
func Locate(command blocks.Command) (path string, installed bool) {
	path, err := command.Path()
	return path, err == nil
}

// Check runs an auth check as a block of group. It goes by the exit code alone.
func Check(ctx context.Context, group *blocks.Group, check blocks.Command, timeout time.Duration) Result {
	if len(check.Argv) == 0 {
		return Result{Verdict: NoCheck}
	}
	block := group.Run(ctx, strings.Join(check.Argv, " "), check, timeout)
	verdicts := map[blocks.Status]Verdict{
		blocks.Passed: Found, blocks.Failed: NotFound, blocks.TimedOut: TimedOut, blocks.Cancelled: Cancelled,
	}
	return Result{Verdict: verdicts[block.Status], Output: block.Output()}
}
