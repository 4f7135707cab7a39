package driver

import (
	"context"
	"slices"
	"sync"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/redact"
	"tackup/preflight"
	"tackup/term/proc"
	"tackup/watch"
)

const versionNumber watch.Pattern = `(?P<version>\d+\.\d+[\w.+-]*)`

// Inspection is what can be known of a harness without running an agent.
type Inspection struct {
	Harness    string            `json:"harness"`
	Installed  bool              `json:"installed"`
	Path       string            `json:"path,omitempty"`
	Version    string            `json:"version,omitempty"`
	Check      preflight.Verdict `json:"check,omitempty"`
	Credential string            `json:"credential,omitempty"`
	Warning    string            `json:"warning,omitempty"`
	Remedy     string            `json:"remedy,omitempty"`
	Output     string            `json:"output,omitempty"` // the check's, if it failed
}

// Inspector looks at harnesses.
type Inspector struct {
	Env            harnesses.Env
	Timeout        time.Duration
	Version, Check bool // what to find out
}

// Inspect asks for the version and runs the check side by side.
func (i Inspector) Inspect(ctx context.Context, harness harnesses.Harness) Inspection {
	found := Inspection{Harness: harness.Name}
	if found.Path, found.Installed = preflight.Locate(proc.Command{Argv: harness.Command, Env: i.Env}); !found.Installed {
		found.Remedy = harness.InstallAdvice()
		return found
	}
	group := blocks.NewGroup(hiddenSize, blocks.Hooks{Mask: redact.New(i.Env)})
	defer group.Close()
	var asking sync.WaitGroup
	if i.Version {
		asking.Go(func() {
			command := proc.Command{Argv: slices.Concat(harness.Command, []string{"--version"}), Env: i.Env}
			if block := group.Run(ctx, "version", command, i.Timeout); block.Status == blocks.Passed {
				found.Version = versionNumber.Group(block.Output(), "version")
			}
		})
	}
	if i.Check {
		i.check(ctx, harness, group, &found)
	}
	asking.Wait()
	return found
}

func (i Inspector) check(ctx context.Context, harness harnesses.Harness, group *blocks.Group, found *Inspection) {
	call := harness.Call(nil, harnesses.Setting{Env: i.Env})
	result := preflight.Check(ctx, group, proc.Command{Argv: call.Check, Env: i.Env}, i.Timeout)
	var credential harnesses.Credential
	if harness.Credential != nil {
		credential = harness.Credential(call, i.Env, result.Output)
	}
	found.Check, found.Credential, found.Warning = result.Verdict, Plain(credential.Source), Plain(credential.Warning)
	if result.Verdict == preflight.NotFound || result.Verdict == preflight.TimedOut {
		found.Output = detailOf(result.Output)
	}
	if result.Verdict == preflight.NotFound {
		found.Remedy = Plain(harness.Remedy(watch.Failure{Class: watch.Auth}, credential).Text)
	}
}

// ExitCode is the code with which a run of the harness would end before it started, or zero.
func (i Inspection) ExitCode() int {
	switch {
	case !i.Installed:
		return exitNotFound
	case i.Check == preflight.Found, i.Check == preflight.NoCheck:
		return 0
	case i.Check == preflight.Cancelled:
		return 128 + int(syscall.SIGINT)
	}
	return watch.Auth.Policy().ExitCode
}

// Summary is the state in a few words.
func (i Inspection) Summary() string {
	if !i.Installed {
		return "not installed"
	}
	return map[preflight.Verdict]string{
		preflight.Found: "credential found", preflight.NotFound: "not logged in", preflight.NoCheck: "no check",
		preflight.TimedOut: "check timed out", preflight.Cancelled: "cancelled",
	}[i.Check]
}
