package preflight

import (
	"context"
	"slices"
	"sync"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/plain"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// leftoverGrace is how long a check that is still running gets to end.
const leftoverGrace = 2 * time.Second

// Inspection is what can be known of a harness without running an agent.
type Inspection struct {
	Harness    string  `json:"harness"`
	Installed  bool    `json:"installed"`
	Path       string  `json:"path,omitempty"`
	Version    string  `json:"version,omitempty"`
	Check      Verdict `json:"check,omitempty"`
	Credential string  `json:"credential,omitempty"`
	Warning    string  `json:"warning,omitempty"`
	Remedy     string  `json:"remedy,omitempty"`
	Output     string  `json:"output,omitempty"` // the check's, if it failed
}

// Inspector looks at harnesses.
type Inspector struct {
	Env            harnesses.Env
	Timeout        time.Duration
	Releases       ReleaseCache
	Version, Check bool // what to find out
}

// InspectAll inspects harnesses side by side.
func (i Inspector) InspectAll(ctx context.Context, all []harnesses.Harness) []Inspection {
	found := make([]Inspection, len(all))
	var inspecting sync.WaitGroup
	for n, harness := range all {
		inspecting.Go(func() { found[n] = i.Inspect(ctx, harness) })
	}
	inspecting.Wait()
	return found
}

// Inspect finds one harness, its version and its credential.
func (i Inspector) Inspect(ctx context.Context, harness harnesses.Harness) Inspection {
	env, expanded, err := harness.Environment(i.Env)
	if err != nil {
		return Inspection{Harness: harness.Name, Installed: true, Check: CannotStart, Remedy: plain.Text(err.Error())}
	}
	masker := redact.New(slices.Concat(i.Env, env))
	masker.Learn(expanded...)
	i.Env = env
	path, err := proc.Command{Argv: harness.Command, Env: i.Env}.Path()
	if err != nil {
		return Inspection{Harness: harness.Name, Remedy: harness.InstallAdvice()}
	}
	found := Inspection{Harness: harness.Name, Installed: true, Path: path}
	group := blocks.NewGroup(term.DefaultSize, blocks.Hooks{Mask: masker})
	defer group.Close(leftoverGrace)
	c := checker{group: group, timeout: i.Timeout}
	asker := prober{harness: harness, env: i.Env, timeout: i.Timeout}
	var asking sync.WaitGroup
	if i.Version && !harness.Probe.Version {
		asking.Go(func() { found.Version, _ = asker.askVersion(ctx) })
	}
	release := asker.release(ctx, i.Releases)
	if i.Version && harness.Probe.Version {
		found.Version = release.Version
	}
	if i.Check {
		call := harness.Adjusted(harness.Parse(nil), harnesses.Setting{Env: i.Env, Release: release})
		found.addCheck(c.check(ctx, harness, call, i.Env))
	}
	asking.Wait()
	return found
}

func (i *Inspection) addCheck(result checkResult) {
	i.Check = result.verdict
	i.Credential = plain.Text(result.credential.Source)
	i.Warning = plain.Text(result.credential.Warning)
	if result.fault != nil {
		i.Output = plain.Tail(result.fault.Output)
		i.Remedy = plain.Text(result.fault.Remedy.Text)
	}
}

// ExitCode is the code with which a run of the harness would end before it started, or zero.
func (i *Inspection) ExitCode() int {
	switch {
	case !i.Installed:
		return watch.ExitNotFound
	case i.Check == Found, i.Check == NoCheck:
		return 0
	case i.Check == Cancelled:
		return 128 + int(syscall.SIGINT)
	case i.Check == CannotStart:
		return watch.Setup.Policy().ExitCode
	}
	return watch.Auth.Policy().ExitCode
}

// ExitCode is the worst of the inspections' codes. A missing harness counts only if the user
// named it, or if none is installed.
func ExitCode(found []Inspection, named bool) int {
	anyInstalled := slices.ContainsFunc(found, func(i Inspection) bool { return i.Installed })
	worst := 0
	for _, inspection := range found {
		if inspection.Installed || named || !anyInstalled {
			worst = max(worst, inspection.ExitCode())
		}
	}
	return worst
}

var summaries = map[Verdict]string{
	"":          "installed",
	Found:       "credential found",
	NotFound:    "not logged in",
	NoCheck:     "no check",
	CannotStart: "cannot start",
	TimedOut:    "check timed out",
	Cancelled:   "cancelled",
}

// Summary is the state in a few words.
func (i *Inspection) Summary() string {
	if !i.Installed {
		return "not installed"
	}
	return summaries[i.Check]
}
