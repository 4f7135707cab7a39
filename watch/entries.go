package watch

import (
	"slices"
	"strings"

	"tackup/internal/plain"
)

// entry is one utterance on the screen: a first row that a rule claims, and those that continue it.
type entry struct {
	voice Voice  // empty if its first row has scrolled off
	text  string // its first paragraph, with the row breaks
	rest  string // its later paragraphs

	glyphColor, textColor Color // of its first row
}

func (v Voice) canFail() bool { return v == Error || v == Own || v == Doubtful }

// isSpeech is true of what the model, a tool or the user says.
func (v Voice) isSpeech() bool { return v == Prompt || v == Prose || v == ToolCall || v == ToolOutput }

func (r *Rules) entries(rows []Row) []entry {
	entries := []entry{{}}
	continuedAt := 0
	for y, row := range rows {
		last := &entries[len(entries)-1]
		next, starts := r.known.startEntry(&r.Layout, row, last.voice)
		// The harness hangs its own row right under the prose. After a gap it is a quotation.
		isQuoted := next.voice == Doubtful && y > 0 && rows[y-1].isBlank()
		if starts && !isQuoted {
			last.continueWith(rows[continuedAt:y])
			entries = append(entries, next)
			continuedAt = y + 1
		}
	}
	entries[len(entries)-1].continueWith(rows[continuedAt:])
	inColor := false
	for i := range entries {
		e := &entries[i]
		e.text = strings.TrimSpace(e.text)
		inColor = inColor || e.glyphColor != 0
		e.voice = r.finalVoice(*e, inColor)
	}
	return entries
}

// continueWith takes all the rows under the entry's first.
func (e *entry) continueWith(rows []Row) {
	if e.text == "" {
		rows = fromFirstText(rows)
	}
	if e.text == "" && e.voice == "" {
		e.textColor = sharedTint(rows)
	}
	gap := slices.IndexFunc(rows, Row.isBlank)
	if gap < 0 {
		gap = len(rows)
	}
	e.text = joinRows(e.text, rows[:gap])
	e.rest = joinRows("", rows[gap:])
}

func fromFirstText(rows []Row) []Row {
	for len(rows) > 0 && rows[0].isBlank() {
		rows = rows[1:]
	}
	return rows
}

// joinRows puts a line break before each row, and leaves out the blank ones.
func joinRows(start string, rows []Row) string {
	lines := make([]string, 1, 64) // which stays off the heap for a usual screen
	lines[0] = start
	for _, row := range rows {
		if !row.isBlank() {
			lines = append(lines, row.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// sharedTint is the colour that all the rows with text share, if they do. The first must have text.
func sharedTint(rows []Row) Color {
	differs := func(row Row) bool { return !row.isBlank() && row.GlyphColor != rows[0].GlyphColor }
	if len(rows) == 0 || slices.ContainsFunc(rows, differs) {
		return 0
	}
	return rows[0].GlyphColor
}

func (l *Layout) startEntry(row Row, above Voice) (entry, bool) {
	if above == "" {
		above = Prose // the least that can be assumed of rows with no start in sight
	}
	for _, rule := range l.Rows {
		if rule.Under != "" && rule.Under != above {
			continue
		}
		text, leads := rule.Lead.cut(row.Text)
		if leads && (rule.Says == "" || rule.Says.Matches(text)) {
			return entry{voice: rule.Voice, text: text, glyphColor: row.GlyphColor, textColor: row.TextColor}, true
		}
	}
	return entry{}, false
}

// finalVoice corrects the voice that an entry's first row gave it, by its whole text and its colours.
func (r *Rules) finalVoice(e entry, inColor bool) Voice {
	colors := r.Layout.OwnColors
	switch {
	case e.voice == Own && len(colors) > 0 && !slices.Contains(colors, e.glyphColor):
		return ToolOutput
	case e.voice == Prose && r.Layout.ProseError != "":
		return r.voiceOfProse(e)
	case e.voice.canFail() && r.Layout.Aside.Matches(plain.OneLine(e.text)):
		return Notice
	case e.voice == Doubtful && e.textColor != 0 && e.textColor != e.glyphColor:
		return Own
	case e.voice == Doubtful && inColor && e.textColor == e.glyphColor:
		return Prose
	}
	return e.voice
}

// voiceOfProse finds an error that is drawn with the bullet of prose. In every theme its text has
// the bullet's colour, where prose has the terminal's own. Without colours only the words can tell.
func (r *Rules) voiceOfProse(e entry) Voice {
	text := plain.OneLine(e.text)
	switch {
	case e.glyphColor != e.textColor:
		return Prose
	case e.glyphColor != 0 && r.startsAsError(e.text):
		return Own
	case e.glyphColor != 0, !isBlank(e.rest):
		return Prose
	case r.Layout.PlainError.Matches(text) && r.classify(text).class != Other:
		return Own
	case r.Layout.ProseError.Matches(text) && r.startsAsError(e.text):
		return Doubtful
	}
	return Prose
}
