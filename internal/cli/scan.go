package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"tackup/internal/driver"
	"tackup/watch"
)

type scanOptions struct {
	harness  string
	exitCode int
	exited   bool
	json     bool
}

func (a *app) scanCommand() *cobra.Command {
	var options scanOptions
	cmd := &cobra.Command{
		Use: "scan --harness NAME FILE", Short: "Give the verdict for a recording or a log", Args: cobra.ExactArgs(1),
		Long: "Scan runs the live rules over an asciicast recording, a harness's JSON lines, or plain text. Plain text is\n" +
			"a still screen or, with --exit-code, the output of print mode. FILE may be - for standard input.\n" +
			"The exit code is 0 whenever the file could be read.",
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if options.exited = cmd.Flags().Changed("exit-code"); options.exitCode < 0 || options.exitCode > 255 {
				return errors.New("--exit-code must be from 0 to 255")
			}
			return a.scan(args[0], options)
		}),
	}
	cmd.Flags().StringVar(&options.harness, "harness", "", "apply the rules of `NAME` (a recording by tackup names its own)")
	cmd.Flags().IntVar(&options.exitCode, "exit-code", 0, "the harness exited with `N`")
	cmd.Flags().BoolVar(&options.json, "json", false, "print the events as JSON lines")
	a.settings.BindFlags(cmd.Flags(), "evidence", "pattern", "watch-window")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("harness", a.completeHarness(2)))
	return cmd
}

func (a *app) scan(path string, options scanOptions) error {
	input, err := openEvidence(path)
	if err != nil {
		return err
	}
	defer input.close()
	source, err := a.sourceFor(input, options.harness)
	if err != nil {
		return err
	}
	var events []driver.Event
	encoder := newEncoder(a.stdout)
	source.Explain = !options.json
	source.Event = func(event driver.Event) {
		if options.json {
			err = encoder.Encode(event)
		} else if len(events) < maxExplainedEvents {
			events = append(events, event)
		}
	}
	playback, skipped, readErr := input.play(source, options)
	if readErr != nil {
		return fmt.Errorf("read %s: %w", path, readErr)
	}
	if verdict := playback.Finish(skipped); !options.json {
		explain(a.stdout, events, playback.Notes(), verdict)
	}
	return err
}

const maxExplainedEvents = 200

func explain(out io.Writer, events []driver.Event, notes []watch.Note, verdict *driver.Verdict) {
	at := func(h driver.Header) string { return fmt.Sprintf("%8s ", time.Duration(h.At*1000)*time.Millisecond) }
	for _, event := range events {
		switch event := event.(type) {
		case *driver.Retrying:
			fmt.Fprintln(out, at(event.Header), "retrying:", driver.DescribeRetry(event.Cause, event.Attempt, event.MaxAttempts))
		case *driver.Failure:
			fmt.Fprintf(out, "%s failure: %s, by %s evidence, matching %q\n", at(event.Header), event.Class, event.Evidence, event.Pattern)
		case *driver.Recovered:
			fmt.Fprintln(out, at(event.Header), "recovered: a later turn succeeded")
		case *driver.Restarted:
			fmt.Fprintln(out, at(event.Header), "restarted")
		}
	}
	for _, note := range notes {
		label := "set aside"
		if note.Counted {
			label = "matched"
		}
		fmt.Fprintf(out, "%9s  \"%s\"\n%9s  because %s\n", label, note.Text, "", note.Why)
	}
	if verdict.SkippedLines > 0 {
		fmt.Fprintf(out, "Passed over %d malformed or cut-off lines.\n", verdict.SkippedLines)
	}
	if verdict.Outcome == driver.Succeeded {
		fmt.Fprintln(out, "Verdict: no failure stands.")
		return
	}
	fmt.Fprintf(out, "Verdict: %s, class %s, exit code %d.\n%s\n", verdict.Outcome, verdict.Class, verdict.ExitCode, verdict.Message)
	if verdict.Failure != nil {
		fmt.Fprintln(out, verdict.Failure.Remedy)
	}
}
