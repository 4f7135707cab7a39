package watch

import "slices"

// Note says why a piece of text counted, or was set aside.
type Note struct {
	Counted bool
	Text    string
	Why     string
}

// Limits that keep an explanation short, and a long log quick.
const (
	maxNotesAside  = 20
	maxNotes       = 5 * maxNotesAside
	explainedLines = 2000
	explainedBytes = 4 << 10
)

// Notes returns the explanation so far. It needs Options.Explain.
func (w *Watcher) Notes() []Note { return w.notes }

func (w *Watcher) note(note Note) {
	hasRoom := len(w.notes) < maxNotesAside || note.Counted && len(w.notes) < maxNotes
	if w.options.Explain && hasRoom && note.Text != "" && !slices.Contains(w.notes, note) {
		w.notes = append(w.notes, note)
	}
}

// ExplainScreen notes what a screen holds that looks like a failure, and why it is none.
func (w *Watcher) ExplainScreen(screen Screen) {
	seen := w.rules.read(screen)
	w.explainScreen(&seen, w.unresolved)
}

func (w *Watcher) explainScreen(seen *reading, counted *Failure) {
	if !w.options.Explain {
		return
	}
	isOnNoEntry := counted != nil && counted.Evidence == ByScreen && seen.culprit < 0
	if isOnNoEntry && (seen.failure == counted || len(w.anyRow) > 0) {
		w.note(Note{Counted: true, Text: counted.Text, Why: "a dialog, or a pattern that counts on any row"})
	}
	for i, e := range seen.entries {
		switch {
		case i == seen.culprit && counted != nil:
			w.note(Note{Counted: true, Text: e.text, Why: "it is " + string(e.voice) + ", last in the newest turn"})
		case i == seen.culprit || e.voice == Error || w.rules.classify(e.text+e.rest).class != Other:
			w.note(Note{Text: e.text + e.rest, Why: whySetAside(e.voice, i == seen.culprit, seen.busy)})
		}
	}
}

func whySetAside(voice Voice, isLast, busy bool) string {
	switch {
	case isLast:
		const unconfirmed = ", but the harness reports otherwise, or the screen did not hold still in time"
		return "it is " + string(voice) + unconfirmed
	case voice == "":
		return "it does not start with the harness's error glyph"
	case voice.canFail() && busy:
		return "the harness is still working"
	case voice.canFail():
		return "it is not an error that ends the newest turn"
	}
	return "it is " + string(voice)
}

func (w *Watcher) explainEvent(event []byte, kind string) {
	if !w.options.Explain || w.stream.events > explainedLines || len(w.notes) >= maxNotesAside {
		return
	}
	start := fold(string(event[:min(len(event), explainedBytes)]))
	if best, found := search(start, isAny, w.rules.Messages, providerMessages); found {
		w.note(Note{Text: best.pattern, Why: "it is inside a " + kind + " event, which the harness only relays"})
	}
}
