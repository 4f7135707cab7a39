// Package proc starts, signals and stops processes, on a pty or on pipes.
//
// A child gets every descriptor that tackup inherited. Nothing is signalled when a child exits by
// itself, and a process that moved to a session of its own is never signalled.
package proc

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command says what to run. Env is the whole environment.
type Command struct {
	Argv []string
	Env  []string
	Dir  string
	// OnlyStdio keeps the inherited descriptors from it. A pipe among them can be read only once.
	OnlyStdio bool
	// Replaced are files to pass on in place of inherited descriptors, by number.
	Replaced map[int]*os.File
}

// Path finds the program on the command's own PATH, passing over shims that only call tackup again.
func (c Command) Path() (string, error) {
	name := c.Argv[0]
	if strings.Contains(name, "/") {
		return exec.LookPath(name)
	}
	found := c.candidates()
	if len(found) == 0 {
		return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
	}
	last := len(found) - 1
	for _, path := range found[:last] {
		if !isShim(path) {
			return path, nil
		}
	}
	return found[last], nil
}

// candidates returns each program of the command's name once, in PATH's order. As in package exec,
// a relative entry does not count, or a project could supply its own "claude".
func (c Command) candidates() []string {
	var found []string
	var files []os.FileInfo
	for _, folder := range filepath.SplitList(c.variable("PATH")) {
		path, err := exec.LookPath(filepath.Join(folder, c.Argv[0]))
		if err != nil || !filepath.IsAbs(folder) {
			continue
		}
		file, err := os.Stat(path)
		isSame := func(other os.FileInfo) bool { return os.SameFile(file, other) }
		if err == nil && !slices.ContainsFunc(files, isSame) {
			found = append(found, path)
			files = append(files, file)
		}
	}
	return found
}

func (c Command) variable(name string) string {
	for _, entry := range slices.Backward(c.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func (c Command) envWithout(name string) []string {
	return slices.DeleteFunc(slices.Clone(c.Env), func(entry string) bool {
		return strings.HasPrefix(entry, name+"=")
	})
}
