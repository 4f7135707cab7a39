package pass

import (
	"time"

	"tackup/internal/plain"
)

// Status is how a cell has turned out.
type Status string

// A cell that did not run is Skipped, never Passed.
const (
	Pending Status = "pending"
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// The reasons for a skip that have nothing to do with the scenario.
const (
	Cancelled    = "cancelled"
	NotInstalled = "not installed"
)

// MaxNote is the length of a note, in characters.
const MaxNote = 500

// Cell is one scenario on one column.
type Cell struct {
	Summary
	Evidence

	// Queued and RunningSince say that a new result is on its way. Until it comes, the cell keeps its last.
	Queued       bool      `json:"-"`
	RunningSince time.Time `json:"-"`
}

// Summary is what `matrix --json` prints of a cell.
type Summary struct {
	Scenario string  `json:"scenario"`
	Column   string  `json:"harness"`
	Version  string  `json:"version,omitempty"`
	Status   Status  `json:"status"`
	Expected string  `json:"expected"`
	Got      string  `json:"got,omitempty"`
	Seconds  float64 `json:"seconds"`
	// Reason is why it was skipped, or the verdict's message.
	Reason string `json:"reason,omitempty"`
	// Class and Wording are those of the first failure, even if the run recovered. Wording may also be a dialog's.
	Class   string   `json:"class,omitempty"`
	Wording string   `json:"wording,omitempty"`
	Mark    *Mark    `json:"mark,omitempty"`
	Changes []Change `json:"changes,omitempty"`
}

// Evidence is what a person needs to judge a cell.
type Evidence struct {
	Timeline []Moment `json:"timeline,omitempty"`
	Screens  []Screen `json:"screens,omitempty"`
	Recorded bool     `json:"recorded,omitempty"`
}

// Moment is an entry of a timeline.
type Moment struct {
	At   float64 `json:"at"` // seconds since the harness first started
	Text string  `json:"text"`
}

// Mark is a person's judgement of a cell.
type Mark struct {
	Status Status    `json:"status"`
	Note   string    `json:"note,omitempty"`
	Time   time.Time `json:"time"`
	// Got is the result that was judged.
	Got string `json:"got,omitempty"`
}

// IsMarked reports whether a person has judged the present result. A mark on an earlier one is kept for its note.
func (c Cell) IsMarked() bool { return c.Mark != nil && c.Mark.Got == c.Got }

// Outcome is the status that counts: a person's, or else the lab's.
func (c Cell) Outcome() Status {
	if c.IsMarked() {
		return c.Mark.Status
	}
	return c.Status
}

// HasRun reports whether the cell holds the result of a trial.
func (c Cell) HasRun() bool { return c.Status == Passed || c.Status == Failed }

// IsBusy reports whether the cell is running, or waits for its turn.
func (c Cell) IsBusy() bool { return c.Queued || !c.RunningSince.IsZero() }

// IsCancelled reports whether the cell was cut short.
func (c Cell) IsCancelled() bool { return c.Outcome() == Skipped && c.Reason == Cancelled }

// DescribeMark is a sentence about the mark, or nothing.
func (c Cell) DescribeMark() string {
	if c.Mark == nil {
		return ""
	}
	text := "marked " + string(c.Mark.Status)
	if !c.IsMarked() {
		text = "an earlier result was " + text
	}
	if c.Mark.Note == "" {
		return text
	}
	return text + ": " + c.Mark.Note
}

// makePlain is for a cell that has just come from a file or a trial, and that nobody else holds.
func (c *Cell) makePlain() {
	toPlainLines(&c.Version, &c.Expected, &c.Got, &c.Class, &c.Wording)
	c.Reason = plain.Text(c.Reason)
	c.Changes = nil
	for i := range c.Timeline {
		toPlainLines(&c.Timeline[i].Text)
	}
	for i := range c.Screens {
		c.Screens[i].makePlain()
	}
	if c.Mark != nil {
		toPlainLines(&c.Mark.Note, &c.Mark.Got)
	}
}

func toPlainLines(texts ...*string) {
	for _, text := range texts {
		*text = plain.OneLine(plain.Text(*text))
	}
}
