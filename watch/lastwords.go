package watch

import (
	"slices"
	"strings"
)

const (
	// Error: Reached max turns (3)
	// [API Error: 429 Too Many Requests]
	errorStart Pattern = `^\[?(?:[A-Z]\w* )?\w*Error\b|^(?i:error|fatal):`

	// Usage: codex [OPTIONS] [PROMPT]
	usageStart Pattern = `^(?i:usage):`

	// Your credit balance is too low
	shortLead Pattern = "^(?:[^\\s\"'`]+\\s){0,3}$"
)

// lastWords returns the reason that a harness gave as it failed. answer is its standard output,
// which may hold the agent's own words, and diagnostics is its standard error.
// isMessage says that the reason starts as a known message does.
func (r *Rules) lastWords(answer, diagnostics []string) (failure Failure, isMessage bool) {
	diagnostics = withoutUsage(diagnostics)
	for _, lines := range [][]string{diagnostics, answer} {
		if failure, found := r.lastErrorIn(lines); found {
			return failure, failure.Class != Other && r.startsAsError(failure.Text)
		}
	}
	for _, line := range slices.Backward(diagnostics) {
		said := r.failureOf(line, ByExit)
		if said.Class != Other {
			return said, false
		}
	}
	const shown = 3 // a message may be wrapped
	lines := slices.Concat(answer, diagnostics)
	failure = r.failureOf(strings.Join(lines[max(len(lines)-shown, 0):], "\n"), ByExit)
	if len(answer) > 0 && !opensWithPattern(failure) {
		return Failure{Class: Other, Evidence: ByExit, Text: failure.Text}, false
	}
	return failure, false
}

// withoutUsage drops the help that follows a usage error, so that the cause is last.
func withoutUsage(lines []string) []string {
	if start := slices.IndexFunc(lines, usageStart.Matches); start > 0 {
		return lines[:start]
	}
	return lines
}

// lastErrorIn finds the last line that starts as an error does. The lines after it may give its cause.
func (r *Rules) lastErrorIn(lines []string) (failure Failure, found bool) {
	for i, line := range slices.Backward(lines) {
		said := r.failureOf(line, ByExit)
		switch {
		case said.Class != Other && (r.startsAsError(line) || errorStart.Matches(line)):
			return said, true
		case errorStart.Matches(line):
			end := min(i+maxErrorLines, len(lines))
			return r.failureOf(strings.Join(lines[i:end], "\n"), ByExit), true
		}
	}
	return Failure{}, false
}

// opensWithPattern tells a message from prose that mentions one.
func opensWithPattern(failure Failure) bool {
	text := fold(failure.Text)
	start, _, found := text.find(failure.Pattern)
	return found && shortLead.Matches(string(text[:start]))
}
