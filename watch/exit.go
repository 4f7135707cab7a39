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

	// EACCES: permission denied, open '/etc/hosts'
	denial Pattern = `(?i)permission denied|\bEACCES\b|\bEPERM\b`

	// env: 'node': No such file or directory
	launchError Pattern = `(?i)no such file or directory|not found|permission denied|cannot execute|error while loading`
)

// Signal returns the signal that an exit code stands for, or zero. Harnesses catch
// a signal and exit with 128 + n, so the code is all there is to go by.
func (r *Rules) Signal(code int) int {
	_, isReserved := r.Exits[code]
	if isReserved || code <= signalBase || code > signalBase+lastSignal {
		return 0
	}
	return code - signalBase
}

// Exit takes the last look. screen is empty in print mode.
func (w *Watcher) Exit(now time.Duration, exit Exit, screen Screen) {
	w.endOutput(now)
	seen := w.rules.read(screen)
	w.stream.work.noteScreen(&seen)
	w.settle(now, &seen, true)
	w.retries = retries{}
	w.scanner.confirming = false
	if exit.Stopped || w.unresolved != nil && w.unresolved.Class != Other {
		return
	}
	failure := w.lastLook(exit, screen, &seen)
	if w.unresolved == nil {
		w.explainScreen(&seen, failure)
	}
	// An unresolved failure beats the exit, which can only give it a better name.
	if failure == nil || w.unresolved != nil && (failure.Class == Other || failure.Class == Signal) {
		return
	}
	if seen.failure == nil {
		w.note(Note{Counted: true, Text: failure.Text, Why: "the last look, as the harness ended"})
	}
	w.fail(now, *failure)
}

func (w *Watcher) lastLook(exit Exit, screen Screen, seen *reading) *Failure {
	if signal := w.rules.Signal(exit.Code); signal != 0 {
		return &Failure{Class: Signal, Evidence: ByExit, Pattern: fmt.Sprint("signal ", signal), Signal: signal}
	}
	if match := w.screenMatch(screen, seen, ByExit); match != nil {
		return match
	}
	unfinished := w.isUnfinished() && !exit.OutputOpen
	if exit.Code == 0 && !unfinished && w.unresolved == nil {
		return nil
	}
	failure := w.explainExit(exit.Code, seen)
	if exit.Code == 0 {
		failure.Text = cmp.Or(failure.Text, "the output ended before the turn's final event")
	}
	failure.Evidence = ByExit
	failure.Pattern = cmp.Or(failure.Pattern, fmt.Sprint("exit ", exit.Code))
	return &failure
}

// explainExit finds the reason for a failed exit among the harness's own words.
func (w *Watcher) explainExit(code int, seen *reading) Failure {
	answer, diagnostics := w.lastLines(seen)
	lines := slices.Concat(answer, diagnostics)
	switch {
	case w.options.PatternsOnly && w.options.Print:
		return *cmp.Or(ScreenOf(strings.Join(lines, "\n")).findOnAnyRow(w.anyRow, ByExit), &Failure{Class: Other})
	case w.options.PatternsOnly:
		return Failure{Class: Other}
	case seen.failure != nil && !w.status.vouches() && !w.options.Resumed:
		return *seen.failure
	}
	failure, isMessage := w.rules.lastWords(answer, diagnostics)
	hasSpoken := w.unresolved != nil || w.status.heard || w.stream.events > 0
	if couldNotStart(code, failure.Text) && !hasSpoken {
		return Failure{Class: Setup, Text: failure.Text}
	}
	failure = w.bestReason(failure, isMessage, code)
	if failure.Class == Other && w.denials(lines) >= manyDenials {
		failure.diagnose(diagnosis{class: ToolPermission, pattern: "permission denied"})
	}
	return failure
}

// lastLines returns the end of the output that may be the agent's answer, and of that which cannot be.
func (w *Watcher) lastLines(seen *reading) (answer, diagnostics []string) {
	if !w.options.Print {
		drewNothing := seen.box.State == NoBox && seen.dialog == "" && !w.status.vouches()
		if drewNothing {
			return nil, slices.DeleteFunc(strings.Split(seen.unclaimed(), "\n"), isBlank)
		}
		return nil, nil
	}
	s := &w.stream
	rules := &w.rules.Stream
	stdout := s.plain.lines()
	answer = rules.ownLines(stdout, s.plain.cut)
	diagnostics = rules.ownLines(s.stderr.lines(), s.stderr.cut)
	if w.options.JSON || rules.marksErrors(stdout) { // the answer was in events, or ownLines has dropped it
		return nil, slices.Concat(answer, diagnostics)
	}
	return answer, diagnostics
}

// bestReason ranks the last words against what events and the exit code have said.
func (w *Watcher) bestReason(lastWords Failure, isMessage bool, code int) Failure {
	warning := w.stream.warning
	byCode := w.rules.Exits[code]
	codeDecides := lastWords.Class == Other || code < signalBase && !isMessage
	switch {
	case w.unresolved != nil && !w.rules.Stream.isVague(w.unresolved.Text):
		return *w.unresolved // it has given its reason, and other lines cannot change that
	case warning != nil && (warning.Class != Other || lastWords.Class == Other):
		return *warning
	case byCode != "" && byCode != lastWords.Class && codeDecides:
		lastWords.diagnose(diagnosis{class: byCode})
	}
	return lastWords
}

// denials counts the tools that events say were denied, or the denials in the harness's own words.
func (w *Watcher) denials(lines []string) int {
	own := strings.Join(lines, "\n")
	if said := cmp.Or(w.unresolved, w.stream.warning); said != nil {
		own += "\n" + said.Text
	}
	return max(w.stream.work.denials, len(denial.regexp().FindAllString(own, manyDenials)))
}

// couldNotStart recognises what a shell, env or the dynamic loader leaves when it cannot run a program.
func couldNotStart(code int, lastWords string) bool {
	const cannotExecute = 126
	return (code == cannotExecute || code == ExitNotFound) && launchError.Matches(lastWords)
}
