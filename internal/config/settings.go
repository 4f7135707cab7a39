// Package config reads tackup's settings. A flag beats the environment, which beats
// the file. All three go through one table, so they accept and refuse the same values.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/preflight"
	"tackup/watch"
)

// Settings are the values in force.
type Settings struct {
	Setup, Patterns                        []string
	Isolate, NoPreflight, Headless, Strict bool
	OnFailure, Evidence                    string
	IdleOnComplete, CheckTimeout           time.Duration
	StopGrace                              time.Duration
	Retries                                int
	Wait, StallTimeout, Timeout            time.Duration
	Fallback                               []string
	Events, Record, Notify                 string
	History                                bool
	ReportURL, TaskID                      string
	Prefix                                 Prefix
	Timing                                 watch.Timing

	Harnesses []harnesses.Harness
	// Path is the settings file, and Found whether it exists.
	Path  string
	Found bool

	fields         []*field
	harnessEntries []Entry // the file's harness keys, for Entries
}

// Entry is a setting in force, and where it comes from.
type Entry struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// New returns the defaults.
func New() *Settings {
	s := &Settings{
		OnFailure:    "stop",
		Evidence:     "all",
		Prefix:       defaultPrefix,
		History:      true,
		CheckTimeout: preflight.DefaultTimeout,
		Timing:       watch.DefaultTiming(),
		StopGrace:    attempt.DefaultStopGrace,
		Harnesses:    harnesses.Builtin(),
	}
	s.fields = s.table()
	return s
}

// Load adds the environment and the file to any flags that are set. With no path,
// it uses TACKUP_CONFIG or the user's config folder, and never the working directory.
func (s *Settings) Load(path string, env harnesses.Env) error {
	if err := s.loadEnvironment(env); err != nil {
		return err
	}
	asked := cmp.Or(path, env.Get("TACKUP_CONFIG"))
	s.Path = cmp.Or(asked, defaultPath(env))
	if s.Path == "" {
		return nil
	}
	// In a container the home may be /dev/null, or another user's.
	if _, err := os.Stat(s.Path); err != nil && asked == "" {
		return nil
	}
	entries, err := readFile(s.Path)
	if err != nil {
		return err
	}
	s.Found = true
	if env.Get(nestedVariable) != "" {
		entries = slices.DeleteFunc(entries, func(entry fileEntry) bool {
			return slices.Contains(perRunKeys, entry.key())
		})
	}
	return s.apply(entries)
}

func (s *Settings) loadEnvironment(env harnesses.Env) error {
	for _, f := range s.fields {
		name := f.variable()
		value := env.Get(name)
		if value == "" {
			continue
		}
		if err := f.set([]string{value}, source{rank: fromEnvironment, name: name}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func defaultPath(env harnesses.Env) string {
	folder := env.Get("XDG_CONFIG_HOME")
	switch {
	case filepath.IsAbs(folder): // a relative one is ignored, as its specification asks
	case runtime.GOOS == "darwin":
		folder = filepath.Join(env.Get("HOME"), "Library", "Application Support")
	default:
		folder = filepath.Join(env.Get("HOME"), ".config")
	}
	if !filepath.IsAbs(folder) { // with no home there is no file
		return ""
	}
	return filepath.Join(folder, "tackup", "config.toml")
}

func (s *Settings) apply(entries []fileEntry) error {
	var definitions []fileEntry
	for _, entry := range entries {
		if entry.path[0] == "harness" {
			definitions = append(definitions, entry)
			continue
		}
		i := slices.IndexFunc(s.fields, func(f *field) bool { return f.key == entry.key() })
		if i < 0 && entry.kind == table && entry.key() == "scanner" {
			continue
		}
		if i < 0 {
			return entry.wrap(errors.New("unknown key; `tackup config` lists the keys"))
		}
		if err := entry.expect(s.fields[i].kind); err != nil {
			return err
		}
		if err := s.fields[i].set(entry.values, source{rank: fromFile, name: entry.place()}); err != nil {
			return entry.wrap(err)
		}
	}
	return s.defineHarnesses(definitions)
}

// Harness finds a harness by name, in any letter case.
func (s *Settings) Harness(name string) (harnesses.Harness, error) {
	for _, h := range s.Harnesses {
		if strings.EqualFold(h.Name, name) {
			return h, nil
		}
	}
	known := strings.Join(s.HarnessNames(), ", ")
	return harnesses.Harness{}, fmt.Errorf("unknown harness %q: the harnesses are %s", name, known)
}

// HarnessNames lists the harnesses.
func (s *Settings) HarnessNames() []string {
	var names []string
	for _, h := range s.Harnesses {
		names = append(names, h.Name)
	}
	return names
}

// HarnessesNamed returns each named harness once, or all of them if none is named.
func (s *Settings) HarnessesNamed(names []string) ([]harnesses.Harness, error) {
	if len(names) == 0 {
		return s.Harnesses, nil
	}
	var chosen []harnesses.Harness
	for _, name := range names {
		harness, err := s.Harness(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, func(h harnesses.Harness) bool { return h.Name == harness.Name }) {
			chosen = append(chosen, harness)
		}
	}
	return chosen, nil
}

// ScreenOnly reports whether status reports are to be ignored.
func (s *Settings) ScreenOnly() bool { return s.Evidence == "screen" }

// KeepOnFailure reports whether an attended harness is never stopped.
func (s *Settings) KeepOnFailure() bool { return s.OnFailure == "keep" }

// FlagsGiven lists the run flags on the command line.
func (s *Settings) FlagsGiven() []string {
	var flags []string
	for _, f := range s.fields {
		if f.source.rank == fromFlag {
			flags = append(flags, f.source.name)
		}
	}
	return flags
}

// Entries lists what is in force.
func (s *Settings) Entries() []Entry {
	var entries []Entry
	for _, f := range s.fields {
		entries = append(entries, Entry{Key: f.key, Value: f.show(), Source: cmp.Or(f.source.name, "default")})
	}
	return append(entries, s.harnessEntries...)
}
