package proc

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAProgramInTheWorkingDirectoryIsNotFound(t *testing.T) {
	t.Chdir(t.TempDir())
	equal(t, os.WriteFile("claude", []byte("#!/bin/sh\n"), 0o700), nil)
	path, err := Command{Argv: []string{"claude"}, Env: []string{"PATH=.:"}}.Path()
	if err == nil {
		t.Errorf("found %s", path)
	}
}

func TestOnlyAScriptThatHandsItsArgumentsToTackupIsPassedOver(t *testing.T) {
	for script, passedOver := range map[string]bool{
		`exec tackup claude "$@"`:                       true,
		`"$HOME/go/bin/tackup" --retries 2 claude "$@"`: true,
		"exec tackup \\\n claude \"$@\" --model opus":   true,
		`T=tackup; exec $T claude "$@"`:                 true,
		`tackup claude $argv`:                           true,
		`# not tackup claude "$@"`:                      false,
		`exec /opt/tackup-clis/claude "$@"`:             false,
		`tackup claude -p inner`:                        false,
	} {
		first, second := t.TempDir(), t.TempDir()
		for _, folder := range []string{first, second} {
			equal(t, os.WriteFile(filepath.Join(folder, "claude"), []byte("#!/bin/sh\n"+script+"\n"), 0o700), nil)
		}
		path, _ := Command{Argv: []string{"claude"}, Env: []string{"PATH=" + first + ":" + second}}.Path()
		if (filepath.Dir(path) == second) != passedOver {
			t.Errorf("%q: found %s", script, path)
		}
	}
}
