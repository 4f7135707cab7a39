package harnesses

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Release is what an installed CLI says of itself. Either part is empty if it is not known.
type Release struct {
	Version string `json:"version"`
	Help    string `json:"help"`
}

// hasFlag reports whether the help lists a flag.
func (r Release) hasFlag(flag string) bool { return slices.Contains(wordsOf(r.Help), flag) }

// lacksCommand reports whether the help has a list of commands, and no such command in it.
func (r Release) lacksCommand(name string) bool {
	_, commands, isListed := strings.Cut(r.Help, "Commands:")
	for line := range strings.Lines(commands) {
		isDescription := strings.HasPrefix(line, "      ")
		words := wordsOf(line)
		if !isDescription && len(words) > 0 && words[0] == name {
			return false
		}
	}
	return isListed
}

// IsBefore is false of an unknown version.
func (r Release) IsBefore(version string) bool {
	return semver.IsValid("v"+r.Version) && semver.Compare("v"+r.Version, "v"+version) < 0
}

func wordsOf(help string) []string {
	return strings.FieldsFunc(help, func(r rune) bool { return r <= ' ' || strings.ContainsRune(",;|=[]", r) })
}
