package replay

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/cast"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/term"
	"tackup/watch"
)

// Choices are what the user says of a file. They go on top of what a recording says of itself.
type Choices struct {
	Harness    string // empty if they name none
	Timing     watch.Timing
	ScreenOnly bool
	Patterns   []string
	// Find returns a harness by name.
	Find func(name string) (harnesses.Harness, error)
}

// Source says how to play the file. A recording by tackup is watched as it was watched live.
func (f *File) Source(choices Choices) (Source, error) {
	source := Source{Conditions: monitor.Conditions{Mode: monitor.Attended, Timing: choices.Timing}}
	source.Find = choices.Find
	source.Began = time.Now()
	if f.recording != nil {
		header := f.recording.Header
		if header.Timestamp > 0 {
			source.Began = time.Unix(header.Timestamp, 0)
		}
		source.Size = term.Size{Cols: header.Width, Rows: header.Height}
		recorded := source.Conditions
		if json.Unmarshal(header.Tackup, &recorded) == nil && recorded.Timing.Valid() {
			source.Conditions = recorded
		}
	}
	conditions := &source.Conditions
	choices.applyTo(conditions)
	if f.holdsEvents { // no rule is applied to them, so the harness need not be known
		conditions.Harness = harnessOfEvents(f.head)
		conditions.Bare = true
	}
	var err error
	switch {
	case conditions.Harness == "":
		err = errors.New("say whose output it is with --harness, such as --harness claude")
	case conditions.Bare:
		source.Harness = harnesses.Bare([]string{plain.Text(conditions.Harness)})
	default:
		source.Harness, err = choices.Find(conditions.Harness)
	}
	return source, err
}

func (c Choices) applyTo(conditions *monitor.Conditions) {
	isSame := strings.EqualFold(c.Harness, conditions.Harness)
	if c.Harness != "" && (conditions.Bare || !isSame) {
		conditions.Harness = c.Harness
		_, err := c.Find(c.Harness)
		conditions.Bare = isSame && err != nil // the user has only repeated the command's name
		conditions.Unscanned = conditions.Bare
	}
	if c.Timing.Window != watch.DefaultTiming().Window {
		conditions.Timing.Window = c.Timing.Window
	}
	conditions.ScreenOnly = conditions.ScreenOnly || c.ScreenOnly
	conditions.Patterns = slices.Concat(conditions.Patterns, c.Patterns)
}

// GuessHarness looks for a harness's title in the first output of a recording that tackup did not make.
func (f *File) GuessHarness(events []cast.Event, known []harnesses.Harness) string {
	const firstEvents = 100
	if f.recording.Header.Tackup != nil {
		return ""
	}
	for _, next := range events[:min(len(events), firstEvents)] {
		for _, harness := range known {
			if strings.Contains(next.Data, harness.Title) {
				return harness.Name
			}
		}
	}
	return ""
}
