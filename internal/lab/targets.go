package lab

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/preflight"
	"tackup/term/proc"
)

// target is how to point a real CLI at the mock, with a dummy key, no telemetry and short retries.
type target struct {
	harness func() harnesses.Harness
	api     api
	env     func(s Scenario, url string) harnesses.Env
	args    func(s Scenario, watched bool) []string
	// checkFrom is the first release that has an auth check.
	checkFrom string
	// titleFrom is the first release that is known to show its turns in its title.
	titleFrom string
	// sessionFrom is the first that is known to name its session outside print mode.
	sessionFrom string
	// startTime is more than it takes to show anything, even on a busy machine.
	startTime time.Duration
	// isBusy says that it takes most of a core for as long as a turn lasts.
	isBusy bool
	// configFile is the file, written by --isolate, that configure adds to.
	configFile string
	configure  func(config, url string) string
	// files, if set, returns files that replace those of --isolate.
	files func(url string) map[string]string
	// lacks, if set, says what the CLI lacks for a scenario.
	lacks func(Scenario) string
}

// targets holds each real CLI that the lab can run. Each target_*.go file adds one.
var targets []target

func findTarget(name string) (target, bool) {
	i := slices.IndexFunc(targets, func(t target) bool { return t.harness().Name == name })
	if i < 0 {
		return target{}, false
	}
	return targets[i], true
}

// Names lists the harnesses that the lab can run. The stand-in is the first.
func Names() []string {
	names := []string{StandInName}
	for _, t := range targets {
		names = append(names, t.harness().Name)
	}
	return names
}

// FindHarness returns a harness that the lab can run. find gives a real one, as the user's settings have it.
func FindHarness(name string, find func(string) (harnesses.Harness, error)) (harnesses.Harness, error) {
	name = strings.ToLower(name)
	switch {
	case name == StandInName:
		return StandIn(), nil
	case !slices.Contains(Names(), name):
		return harnesses.Harness{}, unknownHarness(name)
	}
	return find(name)
}

func unknownHarness(name string) error {
	return fmt.Errorf("unknown harness %q: the lab runs %s", name, strings.Join(Names(), ", "))
}

// IsInstalled reports whether a harness can be found.
func IsInstalled(harness harnesses.Harness, env harnesses.Env) bool {
	_, err := proc.Command{Argv: harness.Command, Env: env}.Path()
	return err == nil || harness.Name == StandInName
}

// WhyNot says why a scenario cannot be run on a harness, or nothing if it can.
func (s Scenario) WhyNot(harness string) string {
	if harness == StandInName {
		return ""
	}
	t, found := findTarget(harness)
	if !found {
		return fmt.Sprintf("the lab has no mock for it, only for %s", strings.Join(Names(), ", "))
	}
	return t.whyNot(s)
}

// whyNot compares what a scenario needs with what the CLI and its API can do.
func (t target) whyNot(s Scenario) string {
	harness := t.harness()
	for _, reply := range s.Script {
		if _, known := t.api.refusals(reply)[reply.Fault]; reply.Fault != "" && !known {
			return fmt.Sprintf("its API is not known to refuse a request for %q", reply.Fault)
		}
	}
	switch {
	case (s.LoggedOut || s.CheckHangs) && len(harness.AuthCheck) == 0:
		return "it has no auth check"
	case s.CheckHangs:
		return "its check makes no request for the mock to hold"
	case s.Silent && len(harness.Rules.Layout.Rows) == 0:
		return "its screen does not tell its errors from what it quotes, so it is never scanned"
	case t.lacks != nil:
		return t.lacks(s)
	}
	return ""
}

func (s Scenario) asksPermission() bool { return s.Want.Outcome == event.Blocked }

// Each dummy key holds the first mark, and a spare one the second in its place.
const (
	keyMark      = "for-the-lab"
	spareKeyMark = "of-the-spare"
)

// spareOf returns a fallback with another key.
func spareOf(h harnesses.Harness, env harnesses.Env) driver.Choice {
	spare := driver.Choice{Harness: h.Extended("spare")}
	for _, entry := range env {
		spare.Env = append(spare.Env, strings.Replace(entry, keyMark, spareKeyMark, 1))
	}
	return spare
}

// whyNotOnRelease says why the installed release of a harness cannot run a scenario, or nothing if it can.
func (s Scenario) whyNotOnRelease(cli preflight.Inspection) string {
	t, _ := findTarget(cli.Harness)
	release := harnesses.Release{Version: cli.Version}
	switch {
	case s.LoggedOut && release.IsBefore(t.checkFrom):
		return "this release has no auth check"
	case s.FollowUp != "" && release.IsBefore(t.titleFrom):
		return "this release has no title and no status reports, so nothing shows a failure after the watch window"
	case s.Want.Resumes && s.Budget.Retries == 0 && release.IsBefore(t.sessionFrom):
		return "this release names its session only in its JSON events"
	}
	return ""
}

// adapt returns the harness as the lab runs it.
func (t target) adapt(h harnesses.Harness, s Scenario, url string) harnesses.Harness {
	h.Login = nil // a real login would use an account
	h.Scan = h.Scan || s.Silent
	isolate := h.Isolate
	h.Isolate = func(folder string, call harnesses.Call, setting harnesses.Setting) (harnesses.Env, error) {
		selectors, err := isolate(folder, call, setting)
		if t.files != nil {
			for name, content := range t.files(url) {
				err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
			}
		}
		if err != nil || t.configure == nil {
			return selectors, err
		}
		path := filepath.Join(folder, t.configFile)
		config, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		configured := t.configure(string(config), url)
		return selectors, os.WriteFile(path, []byte(configured), 0o600)
	}
	return h
}
