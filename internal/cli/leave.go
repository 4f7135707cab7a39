package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/watch"
)

// leave puts the harness's last screen, and then our last word, where the user will find them.
func (a *app) leave(run *driver.Run, verdict *driver.Verdict, outputs *outputs, attended bool) {
	if attended {
		if lines := run.LastScreen(); len(lines) > 0 {
			fmt.Fprintln(a.stdout, strings.Join(lines, "\n")+ansi.ResetStyle)
		}
	} else if transcript := run.Transcript(); transcript != "" {
		if _, err := fmt.Fprint(a.stdout, a.inert(transcript+"\n")); err != nil && !errors.Is(err, syscall.EPIPE) {
			a.say("the transcript is lost: " + err.Error())
			a.exitCode = cmp.Or(a.exitCode, 1)
		}
	}
	outputs.flushNotices()
	if !isWorthSaying(verdict, attended) {
		return
	}
	if run.EndedMidLine() {
		fmt.Fprintln(a.stderr)
	}
	if failure := verdict.Failure; failure != nil && outputs.echoed {
		outputs.line(failure.Message) // its detail has been shown already
	} else {
		outputs.line(verdict.Message)
	}
	if verdict.Failure != nil {
		outputs.line(verdict.Failure.Remedy)
	}
	a.annotate(verdict)
}

// isWorthSaying keeps quiet about what the user did, or has just seen for themselves.
func isWorthSaying(verdict *driver.Verdict, attended bool) bool {
	switch verdict.Outcome {
	case driver.Succeeded:
		return false
	case driver.Cancelled:
		return !attended && verdict.ExitCode != 128+int(syscall.SIGPIPE)
	default:
		return !attended || verdict.Class != watch.Other || verdict.Failure.Excerpt != ""
	}
}
