package term

import (
	"slices"
	"strings"
)

// Environment returns env as a program in the pane should see it.
// It names the pane, not the terminal around it: programs choose their key parser by these.
func Environment(env []string) []string {
	outer := []string{"TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "KITTY_WINDOW_ID", "COLUMNS", "LINES"}
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(outer, name)
	})
	return append(env, "TERM=xterm-256color", "TERM_PROGRAM=tackup")
}
