package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/preflight"
	"tackup/watch"
)

const exitNotFound = 127

// prepare takes the steps before the harness starts. It reports false if one fails or the run is cancelled.
func (r *Run) prepare(ctx context.Context, action Action) bool {
	previous := r.failure
	r.failure = nil
	r.update(func(s *State) { s.Phase, s.Failure, s.Actions, s.Kept, s.Notice = Preparing, nil, nil, "", "" })
	switch action {
	case UnsetVariable:
		r.env, r.unset = r.env.Without(previous.Unset), previous.Unset
	case Restart:
		if r.unset != "" && previous != nil && previous.check { // there was no login to fall back on
			r.env, r.unset = r.env.With(r.unset+"="+r.options.Env.Get(r.unset)), ""
		}
	case LogIn:
		r.logIn(ctx)
	default:
	}
	if !r.locate() || !r.isolate() || !r.runSetup(ctx) {
		return false
	}
	r.readCall()
	return r.check(ctx, action != StartAnyway && !r.options.NoPreflight) && ctx.Err() == nil
}

func (r *Run) locate() bool {
	if _, installed := preflight.Locate(r.command(r.harness.Command)); installed {
		return true
	}
	return r.failStep(&Failure{
		Class: watch.Setup, Label: "not installed", Pattern: "not found", Remedy: r.harness.InstallAdvice(), exit: exitNotFound,
		Message: fmt.Sprintf("Harness '%s' is not installed: '%s' was not found, or cannot be run.", r.harness.Name, r.safe(r.harness.Command[0])),
	}, "")
}

func (r *Run) isolate() bool {
	if !r.options.Isolate || r.private != "" {
		return true
	}
	r.step = IsolateStep
	block := r.group.Do("Write a private config", func() (string, error) {
		if r.harness.Isolate == nil {
			return "", errors.New("--isolate works only with the built-in harnesses")
		}
		folder, err := os.MkdirTemp("", "tackup-config-")
		if err != nil {
			return "", err
		}
		selectors, err := r.harness.Isolate(folder, r.setting())
		if err != nil {
			return "", errors.Join(err, os.RemoveAll(folder))
		}
		r.private, r.env = folder, r.env.With(selectors...)
		return strings.Join(selectors, "\n") + "\nIt is deleted when the run ends.", nil
	})
	return block.Status == blocks.Passed || r.failStep(&Failure{
		Class: watch.Setup, Pattern: "isolate", Remedy: "Mend the cause, or run without --isolate.",
		Message: fmt.Sprintf("A private config for harness '%s' could not be written.", r.harness.Name),
	}, block.Output())
}

// runSetup goes on from the command that failed last time.
func (r *Run) runSetup(ctx context.Context) bool {
	r.step = SetupStep
	for _, script := range r.options.Setup[r.setupsDone:] {
		block := r.group.Run(ctx, oneLine(Plain(script)), r.command([]string{"/bin/sh", "-c", script}), 0)
		if block.Status == blocks.Cancelled {
			return false
		}
		if block.Status != blocks.Passed {
			return r.failStep(&Failure{
				Class: watch.Setup, Pattern: fmt.Sprint("exit ", block.ExitCode), Remedy: "Mend the command, then run it again.",
				Message: fmt.Sprintf("Setup command '%s' failed with exit code %d.", cut(block.Title, maxExcerpt), block.ExitCode),
			}, block.Output())
		}
		r.setupsDone++
	}
	return true
}

// check also names the credential, with the check's help if it is wanted.
func (r *Run) check(ctx context.Context, wanted bool) bool {
	result := preflight.Result{Verdict: preflight.NoCheck}
	if r.step = CheckStep; wanted {
		result = preflight.Check(ctx, r.group, r.command(r.call.Check), r.options.CheckTimeout)
	}
	if r.harness.Credential != nil && (wanted || r.attempts == 0) {
		r.credential = r.harness.Credential(r.call, r.env, result.Output)
	}
	failure := &Failure{Class: watch.Auth, check: true, Pattern: r.safe(strings.Join(r.call.Check, " "))}
	switch result.Verdict {
	case preflight.NotFound:
		failure.Label, failure.Message = "not logged in", checkFailedMessage(r.harness.Name)
		failure.advise(r.harness.Remedy(watch.Failure{Class: watch.Auth}, r.credential))
		if r.unset != "" {
			failure.Remedy += " Or restart, which sets " + r.unset + " again."
		} else if r.credential.Warning != "" {
			failure.Remedy += " " + r.credential.Warning + "."
		}
	case preflight.TimedOut:
		failure.Label, failure.Message = "check timed out", checkTimedOutMessage(r.harness.Name, r.options.CheckTimeout)
		failure.advise(harnesses.Remedy{Text: "Try again, or start without the check (--no-preflight)."})
	default:
		r.update(func(s *State) { s.Credential = r.describeCredential(result.Verdict) })
		return true
	}
	return r.failStep(failure, result.Output)
}

func (r *Run) describeCredential(verdict preflight.Verdict) string {
	switch {
	case r.credential.Warning != "" && r.credential.Source != "":
		return Plain(r.credential.Warning)
	case verdict != preflight.Found:
		return ""
	case r.credential.Source == "":
		return "credential found"
	}
	return "credential found: " + Plain(r.credential.Source)
}

// failStep returns false, so that a step can return it.
func (r *Run) failStep(failure *Failure, output string) bool {
	detail := detailOf(r.safe(output))
	failure.Evidence, failure.Detail, failure.Excerpt = watch.ByExit, detail, excerptOf(detail, "")
	if failure.ours = true; failure.Label == "" {
		failure.Label = failure.Class.Policy().Label
	}
	r.fail(r.elapsed(), failure)
	r.update(func(s *State) { s.Phase, s.Terminal, s.Credential, r.keyboard = Halted, nil, "", keyboard{} })
	r.announce("")
	return false
}

// logIn leaves it to the check that follows to say how it went.
func (r *Run) logIn(ctx context.Context) {
	r.step = LoginStep
	r.update(func(s *State) { s.Grouped = true })
	r.group.Converse(ctx, strings.Join(r.harness.Login, " "), r.command(r.harness.Login), r.attachLogin)
	r.detach(Preparing)
}

func (r *Run) blockUpdated(block blocks.Block) {
	r.emit(&BlockEvent{
		Header: headerOf("block", r.elapsed()), Step: r.step, Name: block.Title, Status: block.Status,
		Seconds: seconds(block.Duration), ExitCode: block.ExitCode,
	})
	wake(r.changed)
}

// cleanUp may be called more than once.
func (r *Run) cleanUp() {
	r.group.Close()
	if err := os.RemoveAll(r.private); err != nil {
		r.notice("the private config could not be deleted: " + err.Error())
	} else if r.private != "" && r.options.Attended && r.attempts > 0 {
		r.notice("the private config is deleted, so this session cannot be resumed")
	}
	r.private = ""
}
