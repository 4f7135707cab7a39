package preflight

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/term/proc"
	"tackup/watch"
)

// DefaultTimeout is how long an auth check may take.
const DefaultTimeout = 30 * time.Second

// Verdict is the result of an auth check.
type Verdict string

// A credential that is Found may still be refused: the checks send no request.
const (
	NoCheck     Verdict = "no_check"
	Found       Verdict = "credential_found"
	NotFound    Verdict = "failed"
	CannotStart Verdict = "cannot_start"
	TimedOut    Verdict = "timed_out"
	Cancelled   Verdict = "cancelled"
)

const (
	notFoundMessage = "Harness '%s' authentication check failed: login credentials are invalid or expired. " +
		"Verify that the authentication secret configured for this harness is correct."
	timedOutMessage    = "Harness '%s' authentication check timed out after %s, so its login could not be verified."
	cannotStartMessage = "Harness '%s' could not be started."
)

// Not logged in
// {"loggedIn":false}
const aboutLogin watch.Pattern = `(?i)logged|log ?in\b|sign.?in\b|api.key|credential|unauthori|authenticat`

// error: unknown option '--json'
const unknownCommand watch.Pattern = `(?i)error: (?:unknown (?:option|command)|unrecognized subcommand)`

// checker runs auth checks as blocks of a group.
type checker struct {
	group   *blocks.Group
	dir     string
	timeout time.Duration
}

type checkResult struct {
	verdict    Verdict
	credential harnesses.Credential
	fault      *event.Fault // nil if the harness may start
}

// check passes on exit code 0 alone. It also names the credential, with the help of the check's output.
func (c checker) check(ctx context.Context, h harnesses.Harness, call harnesses.Call, env harnesses.Env) checkResult {
	result := checkResult{verdict: NoCheck}
	title := strings.Join(call.Check, " ")
	output := ""
	if len(call.Check) > 0 {
		command := proc.Command{Argv: call.Check, Env: env, Dir: c.dir, OnlyStdio: true}
		block := c.group.Run(ctx, title, command, c.timeout)
		output = block.Output()
		result.verdict = c.verdictOf(ctx, block, h, env)
	}
	if h.Credential != nil {
		result.credential = h.Credential(call, env, output)
	}
	result.fault = c.faultOf(result.verdict, h, result.credential)
	if result.fault != nil {
		result.fault.Step = event.CheckStep
		result.fault.Pattern = title
		result.fault.Output = output
	}
	return result
}

func (c checker) verdictOf(ctx context.Context, block blocks.Block, h harnesses.Harness, env harnesses.Env) Verdict {
	switch {
	case block.Status == blocks.Passed:
		return Found
	case block.Status == blocks.TimedOut:
		return TimedOut
	case block.Status == blocks.Cancelled:
		return Cancelled
	case h.Probe.Help && unknownCommand.Matches(block.Output()):
		return NoCheck
	case c.neverRan(ctx, block, h, env):
		return CannotStart
	}
	return NotFound
}

// neverRan tells a CLI that is broken from one that has looked for a login, and found none.
func (c checker) neverRan(ctx context.Context, failed blocks.Block, h harnesses.Harness, env harnesses.Env) bool {
	const firstOfShell = 126 // the codes from here up say that a program could not be run, or was killed
	const lastOfShell = 128 + 64
	output := failed.Output()
	switch {
	case firstOfShell <= failed.ExitCode && failed.ExitCode <= lastOfShell, h.BrokenSetup.Matches(output):
		return true
	case output == "", aboutLogin.Matches(output):
		return false
	}
	_, err := prober{harness: h, env: env, dir: c.dir, timeout: c.timeout}.askVersion(ctx)
	return err != nil && !errors.Is(err, context.DeadlineExceeded)
}

func (c checker) faultOf(verdict Verdict, h harnesses.Harness, credential harnesses.Credential) *event.Fault {
	switch verdict {
	case NotFound:
		remedy := h.Remedy(watch.Failure{Class: watch.Auth}, credential)
		if credential.Warning != "" {
			remedy.Text += " " + credential.Warning + "."
		}
		message := fmt.Sprintf(notFoundMessage, h.Name)
		return &event.Fault{Class: watch.Auth, Label: "not logged in", Message: message, Remedy: remedy}
	case TimedOut:
		remedy := harnesses.Remedy{Text: "Try again, or start without the check (--no-preflight)."}
		message := fmt.Sprintf(timedOutMessage, h.Name, c.timeout)
		return &event.Fault{Class: watch.Auth, Label: "check timed out", Message: message, Remedy: remedy}
	case CannotStart:
		return StartFault(h, "")
	default:
		return nil
	}
}

// StartFault says that a harness is installed, but cannot be run.
func StartFault(h harnesses.Harness, output string) *event.Fault {
	return &event.Fault{
		Class:   watch.Setup,
		Label:   "cannot start",
		Pattern: "start",
		Message: fmt.Sprintf(cannotStartMessage, h.Name),
		Remedy:  harnesses.Remedy{Text: h.RepairAdvice()},
		Output:  output,
	}
}
