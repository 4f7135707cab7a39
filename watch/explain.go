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
	explainedLines = 2000
	explainedBytes = 4 << 10
)

// Notes returns the explanation so far. It needs Options.Explain.
func (w *Watcher) Notes() []Note { return w.notes }

func (w *Watcher) note(note Note, wanted bool) {
	const maxNotes = 5 * maxNotesAside
	room := len(w.notes) < maxNotesAside || note.Counted && len(w.notes) < maxNotes
	if wanted && w.options.Explain && room && note.Text != "" && !slices.Contains(w.notes, note) {
		w.notes = append(w.notes, note)
	}
}

// ExplainScreen notes what a screen holds that looks like a failure, and why it is none.
func (w *Watcher) ExplainScreen(screen Screen) { w.explainScreen(w.rules.read(screen), w.unresolved) }

func (w *Watcher) explainScreen(seen reading, counted *Failure) {
	if !w.options.Explain {
		return
	}
	if counted != nil && counted.Evidence == ByScreen && seen.culprit < 0 {
		w.note(Note{Counted: true, Text: counted.Text, Why: "a dialog, or a pattern that counts on any row"}, seen.failure == counted || len(w.anyRow) > 0)
	}
	for i, e := range seen.entries {
		text := e.text + e.rest
		if e.voice != Error && i != seen.culprit && w.rules.classify(text).class == Other {
			continue
		}
		note := Note{Text: text, Why: "it is " + string(e.voice)}
		switch {
		case i == seen.culprit && counted != nil:
			note = Note{Counted: true, Text: e.text, Why: note.Why + ", last in the newest turn"}
		case i == seen.culprit:
			note.Why += ", but the harness states otherwise, or the screen did not hold still in time"
		case e.voice == "":
			note.Why = "it does not start with the harness's error glyph"
		case e.voice.canFail() && seen.busy:
			note.Why = "the harness is still working"
		case e.voice.canFail():
			note.Why = "it is not an error that ends the newest turn"
		}
		w.note(note, true)
	}
}

func (w *Watcher) explainEvent(event []byte, kind string) {
	if !w.options.Explain || w.stream.events > explainedLines || len(w.notes) >= maxNotesAside {
		return
	}
	if d, found := search(fold(string(event[:min(len(event), explainedBytes)])), w.rules.Messages, apiMessages); found {
		w.note(Note{Text: d.pattern, Why: "it is inside a " + kind + " event, which the harness only relays"}, true)
	}
}
