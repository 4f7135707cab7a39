package watch

import (
	"slices"
	"strings"
)

// Submitted says that the user pressed Enter on this screen. After a new prompt, errors are no longer old ones.
func (w *Watcher) Submitted(screen Screen) {
	seen := w.rules.read(screen)
	if seen.box.State != Draft {
		return
	}
	isCommand := strings.HasPrefix(seen.box.Text, "/")
	inTurn := w.turn.open && !w.options.Resumed // the spinner of a conversation that loads is no turn
	w.options.Resumed = isCommand && (w.options.Resumed || mayRecall(seen.box.Text))
	w.turn.prompted = true
	if !isCommand && !inTurn && w.tracksTurns() {
		w.beginTurn()
		w.turn.submitted = seen.gist()
	}
}

// mayRecall reports whether a command, which a menu may have completed, could bring an old conversation to the screen.
func mayRecall(typed string) bool {
	name, _, _ := strings.Cut(typed, " ")
	recalling := []string{"/resume", "/continue", "/fork", "/branch", "/rewind", "/chat", "/restore", "/teleport"}
	return slices.ContainsFunc(recalling, func(command string) bool { return strings.HasPrefix(command, name) })
}
