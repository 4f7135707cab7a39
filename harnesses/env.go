package harnesses

import (
	"slices"
	"strings"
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
