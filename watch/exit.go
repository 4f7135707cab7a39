package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Exit is how a harness ended.
type Exit struct {
	Code int
	// Stopped says that tackup ended the harness, so that the code means nothing.
	Stopped bool
	// OutputOpen says that another process still holds the output, so that more may come.
	OutputOpen bool
}

const (
	signalBase = 128
	lastSignal = 64

	manyDenials         = 3
	denial      Pattern = `(?i)permission denied|\bEACCES\b|\bEPERM\b`
)

// Signal returns the signal that an exit code stands for, or zero. Harnesses catch
// a signal and exit with 128 + n, so the code is all there is to go by.
func (r *Rules) Signal(code int) int {
	if _, reserved := r.Exits[code]; reserved || code <= signalBase || code > signalBase+lastSignal {
		return 0
	}
	return code - signalBase
}

// Exit takes the last look. screen is empty in print mode.
func (w *Watcher) Exit(now time.Duration, exit Exit, screen Screen) {
	if len(w.stream.partial) > 0 || w.stream.overlong {
		w.endLine(now, w.stream.partial)
	}
	seen := w.rules.read(screen)
	w.settle(now, seen, true)
	w.retries, w.scanner.confirming = retries{}, false
	if exit.Stopped || w.unresolved != nil && w.unresolved.Class != Other {
		return
	}
	failure := w.lastLook(exit, screen, seen)
	if w.unresolved == nil {
		w.explainScreen(seen, failure)
	}
	// A standing failure beats the exit, which can only give it a better name.
	if failure != nil && (w.unresolved == nil || failure.Class != Other && failure.Class != Signal) {
		w.note(Note{Counted: true, Text: failure.Text, Why: "the last look, as the harness ended"}, seen.failure == nil)
		w.fail(now, *failure)
	}
}

func (w *Watcher) lastLook(exit Exit, screen Screen, seen reading) *Failure {
	if signal := w.rules.Signal(exit.Code); signal != 0 {
		return &Failure{Class: Signal, Evidence: ByExit, Pattern: fmt.Sprint("signal ", signal), Signal: signal}
	}
	if match := w.screenMatch(screen, seen, ByExit); match != nil {
		return match
	}
	unfinished := w.options.JSON && !w.stream.finished && !exit.OutputOpen
	if exit.Code == 0 && !unfinished && w.unresolved == nil {
		return nil
	}
	failure := w.explainExit(exit.Code, seen)
	if exit.Code == 0 {
		failure.Text = cmp.Or(failure.Text, "the output ended before the turn's final event")
	}
	failure.Evidence, failure.Pattern = ByExit, cmp.Or(failure.Pattern, fmt.Sprint("exit ", exit.Code))
	return &failure
}

// env: 'node': No such file or directory
const launchError Pattern = `(?i)no such file or directory|not found|permission denied|cannot execute|error while loading`

// couldNotStart recognises what a shell, env or the dynamic loader leaves when it cannot run a program.
func couldNotStart(code int, lastWords string) bool {
	const cannotExecute, notFound = 126, 127
	return (code == cannotExecute || code == notFound) && launchError.Matches(lastWords)
}

// explainExit finds the reason for a failed exit among the harness's own words.
func (w *Watcher) explainExit(code int, seen reading) Failure {
	s := &w.stream
	answer := w.rules.Stream.ownLines(s.plain.lines(), s.plain.cut)
	diagnostics := w.rules.Stream.ownLines(s.stderr.lines(), s.stderr.cut)
	lines := slices.Concat(answer, diagnostics)
	if w.rules.Stream.marksErrors(s.plain.lines()) { // both streams in one, and ownLines has dropped the answer
		answer, diagnostics = nil, lines
	}
	if w.options.PatternsOnly {
		if !w.options.Print {
			return Failure{Class: Other}
		}
		return *cmp.Or(ScreenOf(strings.Join(lines, "\n")).findOnAnyRow(w.anyRow, ByExit), &Failure{Class: Other})
	}
	if !w.options.Print {
		if seen.failure != nil && !w.status.vouches() && !w.options.Resumed {
			return *seen.failure
		}
		if seen.box.State == NoBox && seen.dialog == "" && !w.status.vouches() { // it failed before it drew anything
			lines = slices.DeleteFunc(strings.Split(seen.unclaimed(), "\n"), isBlank)
			diagnostics = lines
		}
	}
	failure, isMessage := w.rules.lastWords(answer, diagnostics)
	if couldNotStart(code, failure.Text) && w.unresolved == nil && !w.status.heard && s.events == 0 {
		return Failure{Class: Setup, Text: failure.Text}
	}
	switch byCode := w.rules.Exits[code]; {
	case w.unresolved != nil && !w.rules.Stream.isVague(w.unresolved.Text):
		failure = *w.unresolved // it has given its reason, and other lines cannot change that
	case s.warning != nil && (s.warning.Class != Other || failure.Class == Other):
		failure = *s.warning
	case byCode != "" && byCode != failure.Class && (failure.Class == Other || code < signalBase && !isMessage):
		failure.Class, failure.Pattern = byCode, ""
	}
	own := strings.Join(lines, "\n")
	if said := cmp.Or(w.unresolved, s.warning); said != nil {
		own += "\n" + said.Text
	}
	denials := max(s.denials, len(denial.regexp().FindAllString(own, manyDenials)))
	if failure.Class == Other && denials >= manyDenials {
		failure.Class, failure.Pattern = ToolPermission, "permission denied"
	}
	return failure
}
