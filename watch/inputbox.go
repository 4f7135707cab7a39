package watch

import (
	"slices"
	"strings"

	"tackup/internal/plain"
)

// BoxState is what the harness's input box holds.
type BoxState uint8

// Only an Empty box is safe to type into.
const (
	NoBox BoxState = iota // none is recognised, or a dialog has taken its place
	Empty
	Draft
)

// InputBox is the place where a harness takes prompts.
type InputBox struct {
	State   BoxState
	Text    string
	Working bool // a turn is under way
	Dialog  bool // a dialog has taken its place
}

// InputBox reads the input box off a screen.
func (r *Rules) InputBox(screen Screen) InputBox {
	reading := r.read(screen)
	box := reading.box
	box.Working = reading.busy
	box.Dialog = reading.dialog != ""
	return box
}

// │ Do you want to proceed?
const insideDialog Pattern = `^(?:[ │]|$)`

// parts is a screen cut where the transcript ends.
type parts struct {
	transcript, footer []Row
	box                InputBox
	afterFailure       bool
	dialog             []Row
}

// split looks from the bottom up for the input box or a dialog, whichever comes first.
func (l *Layout) split(rows []Row) parts {
	for y, row := range slices.Backward(rows) {
		if l.Choice.Matches(row.Text) {
			top := l.dialogTop(rows, y)
			return parts{transcript: l.aboveBorder(rows[:top]), dialog: rows[top:]}
		}
		if l.BoxEnd.Matches(row.Text) {
			return l.splitAtEnd(rows, y)
		}
		bordered := y > 0 && l.Border.Matches(rows[y-1].Text)
		isClosed := !l.Unmarked || slices.ContainsFunc(rows[y+1:], l.isBorder)
		if !l.Input.Matches(row.Text) || l.Framed && !bordered || !isClosed || l.BoxEnd != "" {
			continue
		}
		// Without a border or a placeholder, it may be an old prompt with a question under it.
		if l.Placeholder == "" && !bordered && !isBlank(textOf(rows[y+1:])) {
			break
		}
		return l.splitAtBox(rows, y)
	}
	return parts{transcript: rows}
}

func (l *Layout) withoutScrollbar(rows []Row) []Row {
	if l.Scrollbar == "" {
		return rows
	}
	for y, row := range rows {
		rows[y].Text = l.Scrollbar.regexp().ReplaceAllString(row.Text, "$kept")
	}
	return rows
}

func (l *Layout) isBorder(row Row) bool { return l.Border.Matches(row.Text) }

func (l *Layout) splitAtEnd(rows []Row, end int) parts {
	top := end
	var typed []string
	for ; top > 0 && l.Input.Matches(rows[top-1].Text); top-- {
		text, _ := l.Input.cut(rows[top-1].Text)
		if top < end {
			typed = append(typed, text)
		}
	}
	slices.Reverse(typed)
	box := InputBox{State: Draft, Text: plain.OneLine(strings.Join(typed, " "))}
	if box.Text == "" || l.Placeholder.Matches(box.Text) {
		box = InputBox{State: Empty}
	}
	box = l.withStash(box, textOf(rows[end:]))
	return parts{transcript: rows[:top], box: box, footer: rows[end:]}
}

func (l *Layout) splitAtBox(rows []Row, top int) parts {
	end := top + 1
	for end < len(rows) && !l.Border.Matches(rows[end].Text) && (l.Framed || !rows[end].isBlank()) {
		end++
	}
	found := parts{transcript: l.aboveBorder(rows[:top]), box: l.readBox(rows[top:end]), footer: rows[end:]}
	beside := textOf(rows[max(top-2, 0):top]) + textOf(found.footer)
	found.box = l.withStash(found.box, beside)
	shown, _ := l.Input.cut(rows[top].Text)
	found.afterFailure = found.box.State == Empty && l.AfterFailure.Matches(unframed(shown))
	return found
}

// withStash takes a box that only looks empty for a draft.
func (l *Layout) withStash(box InputBox, beside string) InputBox {
	if box.State == Empty && l.Stash.Matches(beside) {
		box.State = Draft
	}
	return box
}

func (l *Layout) aboveBorder(rows []Row) []Row {
	last := len(rows) - 1
	if last >= 0 && l.Border.Matches(rows[last].Text) {
		return rows[:last]
	}
	return rows
}

// dialogTop returns the first row of the dialog that holds a choice. A dialog's rows are indented or boxed.
func (l *Layout) dialogTop(rows []Row, choice int) int {
	top := choice
	for top > 0 && (insideDialog.Matches(rows[top-1].Text) || l.Choice.Matches(rows[top-1].Text)) {
		top--
	}
	return top
}

func (l *Layout) readBox(rows []Row) InputBox {
	var text, solid string
	for i, row := range rows {
		if i == 0 {
			row.Text, _ = l.Input.cut(row.Text)
			row.Solid, _ = l.Input.cut(row.Solid)
		}
		text += " " + unframed(row.Text)
		solid += " " + unframed(row.Solid)
	}
	text = plain.OneLine(text)
	// Where an empty box shows a placeholder, a bare one is a draft that starts with a blank line.
	isBare := text == "" && !l.Framed && l.Placeholder != ""
	if !isBare && (isBlank(solid) || l.Placeholder.Matches(text)) {
		return InputBox{State: Empty}
	}
	return InputBox{State: Draft, Text: text}
}

func unframed(row string) string { return strings.Trim(row, " \u00a0│╰╯─") }

// dialogText returns a dialog's words, and the question that it asks.
func dialogText(rows []Row, choice Pattern) (text, question string) {
	var lines []string
	for _, row := range rows {
		if line := unframed(row.Text); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return "", ""
	}
	question = lines[0]
	for _, line := range lines {
		if choice.Matches(line) {
			break
		}
		if before, _, asks := strings.Cut(line, "?"); asks && before != "" {
			question = before + "?"
		}
	}
	return strings.Join(lines, "\n"), question
}
