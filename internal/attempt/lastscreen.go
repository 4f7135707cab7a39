package attempt

import (
	"slices"
	"strings"

	"tackup/term"
)

const maxFarewell = 8

// LastScreen is what an attempt on a pty leaves for the user to read.
type LastScreen struct {
	transcript *term.Transcript
	farewell   []string // what a harness that was stopped wrote as it left
}

// Lines returns the scrollback and the screen as they were drawn.
func (s LastScreen) Lines() []string {
	if s.transcript == nil {
		return nil
	}
	lines := s.transcript.Lines(term.Line.Render)
	if len(s.farewell) == 0 {
		return lines
	}
	return slices.Concat(lines, []string{""}, s.farewell)
}

// farewell returns the last lines written in after that are new, such as the resume hint.
func farewell(before, after *term.Transcript, exitCommand string) []string {
	const screenful = 200
	old := strings.Split(before.Tail(screenful), "\n")
	var added []string
	for _, line := range slices.Backward(strings.Split(after.LastWritten(screenful), "\n")) {
		if line == "" {
			continue
		}
		if slices.Contains(old, line) || len(added) == maxFarewell || showsCommand(line, exitCommand) {
			break
		}
		added = append(added, line)
	}
	slices.Reverse(added)
	return added
}

// showsCommand recognises the exit command that tackup typed, and the menu that it opened.
func showsCommand(line, command string) bool {
	return command != "" && (strings.Contains(line, command) || strings.HasPrefix(strings.TrimSpace(line), "/"))
}
