package driver

import (
	"fmt"
	"slices"
	"strings"

	"tackup/term"
)

const maxFarewell = 8

// lastScreen is what a run leaves for the user to read.
type lastScreen struct {
	transcript *term.Transcript
	farewell   []string // what a harness that was stopped wrote as it left
}

// farewell returns the lines at the end of after that are new, such as the resume hint.
func farewell(before, after *term.Transcript, exitCommand string) []string {
	const screenful = 200
	old, lines := strings.Split(before.Tail(screenful), "\n"), strings.Split(after.Tail(screenful), "\n")
	var added []string
	for _, line := range slices.Backward(lines) {
		if line == "" {
			continue
		}
		isOurTyping := exitCommand != "" && (strings.Contains(line, exitCommand) || strings.HasPrefix(strings.TrimSpace(line), "/")) // or its menu
		if slices.Contains(old, line) || len(added) == maxFarewell || isOurTyping {
			break
		}
		added = append(added, line)
	}
	slices.Reverse(added)
	return added
}

// keep drops the screen of the attempt before if this one resumed it, and so drew it again.
func (r *Run) keep(screen lastScreen) {
	if r.call.Resumes && r.options.Attended {
		r.screens = r.screens[:max(len(r.screens)-1, 0)]
	}
	r.screens = append(r.screens, screen)
}

// LastScreen returns the harness's final transcript as it was drawn. Call it after Execute.
func (r *Run) LastScreen() []string { return r.screenLines(term.Line.Render) }

// Transcript returns the same as plain, masked text.
func (r *Run) Transcript() string {
	lines := r.screenLines(func(line term.Line) string { return strings.TrimRight(line.Text(), " \u00a0") })
	lines = slices.CompactFunc(lines, func(a, b string) bool { return a == "" && b == "" })
	return r.safe(strings.Join(lines, "\n"))
}

func (r *Run) screenLines(form func(term.Line) string) (lines []string) {
	for _, screen := range r.screens {
		if dropped := screen.transcript.First(); dropped > 0 && !r.options.Attended {
			lines = append(lines, fmt.Sprintf("[%d earlier lines are not kept]", dropped))
		}
		if lines = append(lines, screen.transcript.Lines(form)...); len(screen.farewell) > 0 {
			lines = slices.Concat(lines, []string{""}, screen.farewell)
		}
	}
	return lines
}
