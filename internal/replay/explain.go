package replay

import (
	"fmt"
	"io"

	"tackup/internal/event"
)

const maxExplainedEvents = 200

// Explainer is a sink that keeps a playback's events, to explain its verdict to a person.
type Explainer struct{ lines []string }

// Send implements event.Sink.
func (e *Explainer) Send(next event.Event) {
	switch next := next.(type) {
	case *event.Retrying:
		e.add(next.Header, "retrying: "+next.Describe())
	case *event.Failure:
		text := fmt.Sprintf("failure: %s, by %s evidence, matching %q", next.Class, next.Evidence, next.Pattern)
		e.add(next.Header, text)
	case *event.Recovered:
		e.add(next.Header, "recovered: a later turn succeeded")
	case *event.Restarted:
		e.add(next.Header, "restarted")
	}
}

func (e *Explainer) add(header event.Header, text string) {
	if len(e.lines) < maxExplainedEvents {
		e.lines = append(e.lines, fmt.Sprintf("%8s  %s", header.Time(), text))
	}
}

// Explain prints the events, what matched and what was set aside, and the verdict.
func (e *Explainer) Explain(out io.Writer, judgement Judgement) {
	for _, line := range e.lines {
		fmt.Fprintln(out, line)
	}
	for _, note := range judgement.Notes {
		label := "set aside"
		if note.Counted {
			label = "matched"
		}
		fmt.Fprintf(out, "%9s  \"%s\"\n%9s  because %s\n", label, note.Text, "", note.Why)
	}
	verdict := judgement.Verdict
	if verdict.SkippedLines > 0 {
		fmt.Fprintf(out, "Skipped %d malformed or cut-off lines.\n", verdict.SkippedLines)
	}
	for _, warning := range verdict.Warnings {
		fmt.Fprintf(out, "Warning: %s.\n", warning)
	}
	if verdict.Outcome == event.Succeeded {
		fmt.Fprintln(out, "Verdict: no unresolved failure.")
		return
	}
	fmt.Fprintf(out, "Verdict: %s, class %s, exit code %d.\n", verdict.Outcome, verdict.Class, verdict.ExitCode)
	fmt.Fprintln(out, verdict.Message)
	if verdict.Failure != nil {
		fmt.Fprintln(out, verdict.Failure.Remedy)
	}
}
