package pass

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tackup/watch"
)

// Aspect is what can change about a cell.
type Aspect string

// The aspects.
const (
	OfResult  Aspect = "result"
	OfClass   Aspect = "class"
	OfWording Aspect = "wording"
	OfTime    Aspect = "time"
)

// Change is one way in which a cell differs from its counterpart.
type Change struct {
	Aspect Aspect `json:"aspect"`
	Was    string `json:"was"`
	Now    string `json:"now"`
	// From is the title of the counterpart's column.
	From       string `json:"from"`
	Regression bool   `json:"regression,omitempty"`
}

// Lines puts two wordings one above the other, and any other change in one sentence.
func (c Change) Lines() []string {
	if c.Aspect == OfWording {
		return []string{"the wording, since " + c.From + ":", "was “" + c.Was + "”", "now “" + c.Now + "”"}
	}
	text := fmt.Sprintf("the %s was %s on %s, and is now %s", c.Aspect, c.Was, c.From, c.Now)
	if c.Regression {
		text = "regression: " + text
	}
	return []string{text}
}

func (c Change) String() string { return strings.Join(c.Lines(), " ") }

// HasRegressed reports whether the cell is worse than in the earlier pass.
func (c Cell) HasRegressed() bool {
	return slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Regression })
}

// Baseline is an earlier pass, and its name for a reader.
type Baseline struct {
	Name string
	Pass Pass
}

// ComparedWith sets each cell's changes since a baseline. If that is nil, a candidate is compared with the
// installed CLI, and nothing counts as a regression.
func (p Pass) ComparedWith(baseline *Baseline) Pass {
	p.Against = ""
	if baseline != nil {
		p.Against = baseline.Name
	}
	p.Cells = slices.Clone(p.Cells)
	for i, cell := range p.Cells {
		column := p.Columns[i%len(p.Columns)]
		switch {
		case cell.wasLeftOut():
			p.Cells[i].Changes = nil
		case baseline != nil:
			p.Cells[i].Changes = changesSince(baseline.Pass, column, cell)
		default:
			p.Cells[i].Changes = p.changesFromInstalled(column, cell)
		}
	}
	return p
}

// wasLeftOut reports whether the cell says nothing about its CLI.
func (c Cell) wasLeftOut() bool {
	outcome := c.Outcome()
	return outcome == Pending || outcome == Skipped && (c.Reason == NotInstalled || c.Reason == Cancelled)
}

func (p Pass) changesFromInstalled(column Column, cell Cell) []Change {
	installed, found := p.Find(cell.Scenario, column.Harness)
	if column.Candidate == "" || !found || installed.wasLeftOut() {
		return nil
	}
	return differences(installed, cell)
}

func changesSince(earlier Pass, column Column, cell Cell) []Change {
	before, found := earlier.counterpart(column, cell.Scenario)
	if !found {
		if cell.Outcome() != Failed {
			return nil
		}
		return []Change{{Aspect: OfResult, Was: "not run", Now: cell.result(), From: column.Name, Regression: true}}
	}
	changes := differences(before, cell)
	isWorse := cell.Outcome() == Failed || before.Outcome() == Passed && cell.Outcome() != Passed
	for i, change := range changes {
		changes[i].Regression = isWorse && change.Aspect == OfResult
	}
	return changes
}

// counterpart prefers the column of the same name, and then takes the first of the same harness.
func (p Pass) counterpart(column Column, scenario string) (cell Cell, found bool) {
	names := []string{column.Name}
	for _, other := range p.Columns {
		if other.Harness == column.Harness {
			names = append(names, other.Name)
		}
	}
	for _, name := range names {
		cell, found = p.Find(scenario, name)
		if found && !cell.wasLeftOut() {
			return cell, true
		}
	}
	return Cell{}, false
}

func differences(before, now Cell) []Change {
	var changes []Change
	add := func(aspect Aspect, was, is string) {
		from := Column{Name: before.Column, Version: before.Version}.Title()
		changes = append(changes, Change{Aspect: aspect, Was: was, Now: is, From: from})
	}
	if before.result() != now.result() {
		add(OfResult, before.result(), now.result())
	}
	if !before.HasRun() || !now.HasRun() {
		return changes
	}
	if before.Class != now.Class {
		add(OfClass, cmp.Or(before.Class, "none"), cmp.Or(now.Class, "none"))
	}
	if isReworded(before.Wording, now.Wording) {
		add(OfWording, before.Wording, now.Wording)
	}
	if isFarOff(before.Seconds, now.Seconds) {
		add(OfTime, fmt.Sprintf("%.1f s", before.Seconds), fmt.Sprintf("%.1f s", now.Seconds))
	}
	return changes
}

// result tells one failure from another.
func (c Cell) result() string {
	if c.Outcome() == Failed && c.Status == Failed {
		return "failed (" + c.Got + ")"
	}
	return string(c.Outcome())
}

// isFarOff allows for a busy machine.
func isFarOff(a, b float64) bool {
	const factor, seconds = 3, 10
	longer := max(a, b)
	shorter := min(a, b)
	return longer >= factor*shorter && longer-shorter >= seconds
}

// volatile is the part of a message that differs from run to run.
const volatile watch.Pattern = `(?i)` +
	`127\.0\.0\.1:\d+` + // the mock's port
	`|tackup-(?:lab|private)-\S+` + // a throwaway folder
	`|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \d+\w*,? (?:\d{4} |at )?` + // Jan 3rd, 2027
	`|\d{4}-\d\d-\d\dT?` + // 2027-01-03
	`|\b\d+(?::\d\d)* ?[ap]m\b|\d+(?::\d\d)+(?:\.\d+)?` + // 3pm, 6:36 AM, 15:04:05
	`|\b(?:\d+(?:\.\d+)? ?(?:ms|[smh]|min|seconds?|minutes?|hours?) ?)+\b` + // 2h59m, 1.5 seconds
	`|\([a-z_]+(?:/[a-z_]+)+\)|\(utc\)` + // (Europe/Paris)
	`|\b\d{10,}\b|\b[0-9a-f-]{32,}\b` // a Unix time, or an id

func isReworded(before, now string) bool {
	if before == now {
		return false
	}
	before, beforeIsCut := strings.CutSuffix(before, "…")
	now, nowIsCut := strings.CutSuffix(now, "…")
	before = volatile.Remove(before)
	now = volatile.Remove(now)
	if beforeIsCut && nowIsCut { // a longer port or folder moves the cut
		return !strings.HasPrefix(before, now) && !strings.HasPrefix(now, before)
	}
	return before != now
}
