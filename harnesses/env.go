package harnesses

import (
	"path/filepath"
	"slices"
	"strings"

	"tackup/watch"
)

// Env is an environment, as NAME=value entries of which the last wins.
type Env []string

// Get returns a variable's value, or nothing.
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// Map returns the values by name.
func (e Env) Map() map[string]string {
	values := make(map[string]string, len(e))
	for _, entry := range e {
		name, value, _ := strings.Cut(entry, "=")
		values[name] = value
	}
	return values
}

// FirstSet returns the first of the names that has a value.
func (e Env) FirstSet(names ...string) string {
	for _, name := range names {
		if e.Get(name) != "" {
			return name
		}
	}
	return ""
}

// Without returns a copy that lacks a variable.
func (e Env) Without(name string) Env {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
}

// With returns a copy in which the entries replace any of the same name.
func (e Env) With(entries ...string) Env {
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry, "=")
		e = append(e.Without(name), entry)
	}
	return e
}

// isOn is false of the values with which people turn a variable off.
func isOn(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value))
}

// ExpandHome reads a leading ~/ as a shell would, for a path that has not come through one.
func (e Env) ExpandHome(path string) string {
	if inHome, hasTilde := strings.CutPrefix(path, "~/"); hasTilde {
		return filepath.Join(e.Get("HOME"), inHome)
	}
	return path
}

// ANTHROPIC_API_KEY
const variableName watch.Pattern = `^[A-Za-z_]\w*$`

// IsVariableName reports whether a shell takes name for a variable's.
func IsVariableName(name string) bool { return variableName.Matches(name) }
