package console

import (
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"time"

	"tackup/internal/event"
	"tackup/internal/outlet"
)

// runnerLag is ample for the runner, which reads the two streams apart, to catch up with one of them.
const runnerLag = 300 * time.Millisecond

// Actions speaks to the runner of GitHub Actions, always on stderr. A nil Actions says nothing.
type Actions struct{}

// holdsCommand reports whether the runner might obey something in text.
func holdsCommand(text string) bool {
	return strings.Contains(text, "::") || strings.Contains(text, "##[")
}

// pause returns the workflow commands that turn the others off, and on again.
func pause() (stop, resume string) {
	token := rand.Text()
	return "::stop-commands::" + token + "\n", "::" + token + "::\n"
}

// Inert makes a harness's words safe to print on stderr, by turning workflow commands off around them.
func (a *Actions) Inert(text string) string {
	if a == nil || !holdsCommand(text) {
		return text
	}
	stop, resume := pause()
	return stop + strings.TrimSuffix(text, "\n") + "\n" + resume
}

// Annotation returns the command that makes an annotation of a failure, or of warnings.
func (a *Actions) Annotation(verdict *event.Verdict) string {
	if a == nil || verdict.Outcome == event.Cancelled {
		return ""
	}
	if verdict.Outcome == event.Succeeded {
		return "::warning title=tackup::" + strings.Join(verdict.Warnings, ", and ") + "\n"
	}
	title := string(verdict.Outcome)
	message := verdict.Message
	if verdict.Failure != nil {
		title = string(verdict.Class)
		message += "\n" + verdict.Failure.Remedy
	}
	escaped := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(message)
	return fmt.Sprintf("::error title=tackup%%3A %s::%s\n", title, escaped)
}

// GuardedTranscript writes a transcript to stdout unchanged. From the first line that could be a
// workflow command until Flush, commands are turned off through stderr.
type GuardedTranscript struct {
	Stdout, Stderr *outlet.Queue
	resume         string // empty while commands are on
}

func (g *GuardedTranscript) Write(lines []byte) (int, error) {
	if g.resume == "" && holdsCommand(string(lines)) {
		var stop string
		stop, g.resume = pause()
		_, _ = io.WriteString(g.Stderr, stop) // a runner that cannot be told is not listening
		g.letRunnerRead(g.Stderr)
	}
	return g.Stdout.Write(lines)
}

// Flush waits until all is written, and turns commands on again.
func (g *GuardedTranscript) Flush() error {
	if g.resume != "" {
		g.letRunnerRead(g.Stdout)
		_, _ = io.WriteString(g.Stderr, g.resume)
		g.resume = ""
	}
	return g.Stdout.Flush()
}

func (g *GuardedTranscript) letRunnerRead(stream *outlet.Queue) {
	if g.Stdout != g.Stderr {
		_ = stream.Flush() // the queue keeps its error
		time.Sleep(runnerLag)
	}
}
