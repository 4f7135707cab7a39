package preflight

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tackup/harnesses"
	"tackup/internal/plain"
	"tackup/term/proc"
	"tackup/watch"
)

// probeTimeout is how long a CLI may take to describe itself.
const probeTimeout = 10 * time.Second

const (
	// 2.1.358 (Claude Code)
	versionNumber watch.Pattern = `(?P<version>\d+\.\d+[\w.+-]*)`
	// Usage: codex [OPTIONS] [PROMPT]
	helpHeading watch.Pattern = `(?i)\b(?:usage|options|commands):`
)

// prober asks an installed CLI about itself.
type prober struct {
	harness harnesses.Harness
	env     harnesses.Env
	dir     string
	timeout time.Duration
}

func (p prober) command(args ...string) proc.Command {
	return proc.Command{Argv: slices.Concat(p.harness.Command, args), Env: p.env, Dir: p.dir}
}

// release returns what is known of the CLI. It asks only if the cache does not know this very program.
func (p prober) release(ctx context.Context, cache ReleaseCache) harnesses.Release {
	if p.harness.Probe == (harnesses.Probe{}) {
		return harnesses.Release{}
	}
	program, err := identify(p.command())
	if err != nil {
		return harnesses.Release{}
	}
	if release, isKnown := cache.read(program, p.harness.Probe.Help); isKnown {
		return release
	}
	release, isWhole := p.ask(ctx, program)
	if isWhole {
		cache.write(program, release, p.harness.Probe.Help)
	}
	return release
}

func (p prober) ask(ctx context.Context, program identity) (release harnesses.Release, isWhole bool) {
	var versionErr, helpErr error
	var asking sync.WaitGroup
	release.Version = p.packageVersion(program.Path)
	if release.Version == "" {
		asking.Go(func() { release.Version, versionErr = p.askVersion(ctx) })
	}
	if p.harness.Probe.Help {
		release.Help, helpErr = p.capture(ctx, "--help")
	}
	asking.Wait()
	if !helpHeading.Matches(release.Help) {
		release.Help = ""
	}
	return release, versionErr == nil && helpErr == nil
}

func (p prober) askVersion(ctx context.Context) (string, error) {
	output, err := p.capture(ctx, "--version")
	return versionNumber.Group(output, "version"), err
}

func (p prober) capture(ctx context.Context, flag string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, min(p.timeout, probeTimeout))
	defer cancel()
	output, err := proc.Capture(ctx, p.command(flag))
	return plain.Text(output), err
}

// packageVersion reads the version of the npm package whose command the program is. That spares a
// start of Node, which takes seconds for some CLIs.
func (p prober) packageVersion(program string) string {
	const deepest = 3 // dist/src/index.js
	folder := program
	for range deepest {
		folder = filepath.Dir(folder)
		manifest := gjson.ParseBytes(readFile(filepath.Join(folder, "package.json")))
		command := manifest.Get("bin").Map()[p.harness.Name].Str
		if command != "" && filepath.Join(folder, command) == program {
			return versionNumber.Group(manifest.Get("version").Str, "version")
		}
	}
	return ""
}
