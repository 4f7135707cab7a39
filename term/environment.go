package term

import (
	"slices"
	"strings"
)

// Environment returns env as a program in the pane should see it. The variables that name
// the outer terminal stay: programs choose their notifications, their key protocol and their
// editor integration by them, and the keys that arrive are the outer terminal's.
func Environment(env []string) []string {
	kept := make([]string, 0, len(env)+1)
	for _, entry := range env {
		if !misdescribesPane(entry) {
			kept = append(kept, entry)
		}
	}
	if !slices.ContainsFunc(kept, setsTerm) {
		kept = append(kept, "TERM=xterm-256color")
	}
	return kept
}

func misdescribesPane(entry string) bool {
	name, value, _ := strings.Cut(entry, "=")
	switch name {
	case "COLUMNS", "LINES":
		return true
	case "TERM":
		return value == "" || value == "dumb" || value == "unknown"
	}
	return false
}

func setsTerm(entry string) bool {
	return strings.HasPrefix(entry, "TERM=")
}
