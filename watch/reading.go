package watch

import (
	"slices"
	"strconv"
	"strings"
)

// entry is one utterance on the screen: a first row that a rule claims, and those that continue it.
type entry struct {
	voice Voice  // empty if its first row has scrolled off
	text  string // its first paragraph, with the row breaks
	rest  string // its later paragraphs
	ended bool   // a blank row has ended the first paragraph
}

// reading is what one screen says.
type reading struct {
	entries  []entry
	box      InputBox
	dialog   string // the question of an open dialog
	busy     bool
	retry    *Retry
	answered bool // the newest turn has ended, and not in an error

	failure *Failure
	culprit int // the failure's entry, or -1
}

func (r *Rules) read(screen Screen) reading {
	layout := &r.Layout
	lines := screen.lines()
	found := layout.split(lines)
	out := reading{entries: r.entries(found.transcript), box: found.box, culprit: -1}
	out.retry = r.retryIn(out.entries)
	out.busy = out.retry != nil || layout.Working.Matches(textOf(found.footer)) || r.spins(out.entries)

	var dialog string
	dialog, out.dialog = dialogText(found.dialog, layout.Choice)
	if !out.busy {
		r.judgeNewestTurn(&out, found.afterFailure)
	}
	for _, known := range layout.Dialogs {
		if out.failure == nil && known.Says.Matches(oneLine(dialog)) {
			failure := r.failureOf(dialog, ByScreen)
			failure.Class, failure.Pattern = known.Class, strings.SplitN(dialog, "\n", 2)[0]
			out.failure, out.answered = &failure, false
		}
	}
	if out.failure != nil {
		out.failure.Continues = layout.Continues.Matches(oneLine(textOf(found.footer))) ||
			slices.ContainsFunc(out.entries[max(out.culprit, 0):], func(e entry) bool { return layout.Continues.Matches(oneLine(e.text)) })
	}
	return out
}

func (r *Rules) entries(rows []Row) []entry {
	l := &r.Layout
	entries := []entry{{}}
	for y, row := range rows {
		last := &entries[len(entries)-1]
		// The harness hangs its own row right under the prose. After a gap it is a quotation.
		next, starts := l.startEntry(row.Text, last.voice)
		if starts && (next.voice != Doubtful || y == 0 || !isBlank(rows[y-1].Text)) {
			entries = append(entries, next)
			continue
		}
		switch {
		case isBlank(row.Text):
			last.ended = last.text != ""
		case last.ended:
			last.rest += "\n" + row.Text
		default:
			last.text += "\n" + row.Text
		}
	}
	for i := range entries {
		e := &entries[i]
		switch e.text = strings.TrimSpace(e.text); {
		case e.voice == Prose && isBlank(e.rest) && l.ProseError.Matches(oneLine(e.text)) && r.startsAsError(e.text):
			e.voice = Doubtful
		case e.voice.canFail() && l.Aside.Matches(oneLine(e.text)):
			e.voice = Notice
		}
	}
	return entries
}

func (l *Layout) startEntry(row string, above Voice) (entry, bool) {
	if above == "" {
		above = Prose // the least that can be assumed of rows with no start in sight
	}
	for _, rule := range l.Rows {
		if rule.Under != "" && rule.Under != above {
			continue
		}
		if text, ok := rule.Lead.cut(row); ok && (rule.Says == "" || rule.Says.Matches(text)) {
			return entry{voice: rule.Voice, text: text}, true
		}
	}
	return entry{}, false
}

func (v Voice) canFail() bool { return v == Error || v == Own || v == Doubtful }

// judgeNewestTurn reads upwards from the input box. An error counts only if
// nothing that the model, a tool or the user said has come after it.
func (r *Rules) judgeNewestTurn(out *reading, afterFailure bool) {
	ended := false
	for i, e := range slices.Backward(out.entries) {
		switch {
		case e.voice == Notice, e.voice == Command:
		case e.voice == TurnEnd:
			ended = true
		case e.voice == "" && afterFailure && e.text != "": // in a small pane the error's first row has scrolled off
			failure := r.failureOf(e.text+e.rest, ByScreen)
			out.failure, out.culprit = &failure, i
			return
		case !e.voice.canFail():
			out.answered = e.voice == Prose || e.voice == GoodEnd || ended && e.voice != Prompt
			return
		case r.Layout.Interrupted.Matches(oneLine(e.text)), out.dialog != "" && e.voice != Error: // a turn that asks is alive
			return
		case e.voice == Doubtful && ended:
			out.answered = true
			return
		case e.voice == Error, afterFailure && e.voice == Own, r.startsAsError(e.text):
			failure := r.failureOf(e.text, ByScreen)
			out.failure, out.culprit = &failure, i
			return
		}
	}
}

// spins reports whether there is a spinner that nothing has followed.
func (r *Rules) spins(entries []entry) bool {
	for _, e := range slices.Backward(entries) {
		if e.voice != Notice && e.voice != Own || e.voice == Own && r.startsAsError(e.text) {
			return e.voice == Busy
		}
	}
	return false
}

// retryIn reads the harness's last word, if that is a retry.
func (r *Rules) retryIn(entries []entry) *Retry {
	for _, e := range slices.Backward(entries) {
		if !slices.Contains([]Voice{Busy, Notice, Own, Error}, e.voice) {
			return nil
		}
		if retry := retryOf(r.Layout.Retry, e.text); retry != nil {
			return retry
		}
		if e.voice == Error || e.voice == Own && r.startsAsError(e.text) {
			return nil
		}
	}
	return nil
}

func retryOf(pattern Pattern, text string) *Retry {
	if text = oneLine(text); !pattern.Matches(text) {
		return nil
	}
	retry := Retry{Cause: pattern.Group(text, "cause")}
	retry.Attempt, _ = strconv.Atoi(pattern.Group(text, "attempt"))
	retry.Max, _ = strconv.Atoi(pattern.Group(text, "max"))
	return &retry
}

// progress is the newest thing that the model, a tool or the user said.
func (r reading) progress() string {
	for _, e := range slices.Backward(r.entries) {
		if slices.Contains([]Voice{Prompt, Prose, ToolCall, ToolOutput}, e.voice) {
			return e.text + e.rest
		}
	}
	return ""
}

// unclaimed returns the last rows above the input box, if their start is not in sight.
func (r reading) unclaimed() string {
	if len(r.entries) == 0 || r.entries[len(r.entries)-1].voice != "" {
		return ""
	}
	last := r.entries[len(r.entries)-1]
	return last.text + last.rest
}
