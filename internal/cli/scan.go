package cli

import (
	"bufio"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/lab"
	"tackup/internal/replay"
)

const scanHelp = "" +
	`Scan runs the live rules over an asciicast recording, a harness's JSON, a GitHub Actions log or plain text.
Plain text is a still screen or, with --exit-code, the output of print mode. Scan also reads tackup's
own events. FILE may be - for standard input.
The exit code is 0 whenever the file could be read.`

const harnessFlagHelp = "apply the rules of `NAME` (tackup's own files name theirs)"

type scanOptions struct {
	harness  string
	exitCode *int // nil if it is not known
	json     bool
}

func newScanCommand(a *app) *cobra.Command {
	var options scanOptions
	var exitCode int
	cmd := &cobra.Command{
		Use:   "scan --harness NAME FILE",
		Short: "Give the verdict for a recording or a log",
		Long:  scanHelp,
		Args:  cobra.ExactArgs(1),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if exitCode < 0 || exitCode > 255 {
				return errors.New("--exit-code must be from 0 to 255")
			}
			if cmd.Flags().Changed("exit-code") {
				options.exitCode = &exitCode
			}
			return scan(a, args[0], options)
		}),
	}
	cmd.Flags().StringVar(&options.harness, "harness", "", harnessFlagHelp)
	cmd.Flags().IntVar(&exitCode, "exit-code", 0, "the harness exited with `N`")
	cmd.Flags().BoolVar(&options.json, "json", false, "print the events as JSON lines")
	a.settings.BindFlags(cmd.Flags(), "evidence", "pattern", "strict", "watch-window")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("harness", completeHarness(a, 2)))
	return cmd
}

func scan(a *app, path string, options scanOptions) error {
	file, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	source, err := sourceOf(a, file, options.harness)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(a.stdout)
	explainer := new(replay.Explainer)
	source.Explain = !options.json
	source.Events = explainer
	if options.json {
		source.Events = event.Log{Out: out}
	}
	judgement, err := file.Scan(source, options.exitCode)
	if err != nil {
		return err
	}
	if !options.json {
		explainer.Explain(out, judgement)
	}
	return out.Flush()
}

func sourceOf(a *app, file *replay.File, harness string) (replay.Source, error) {
	source, err := file.Source(replay.Choices{
		Harness:    harness,
		Timing:     a.settings.Timing,
		ScreenOnly: a.settings.ScreenOnly(),
		Patterns:   a.settings.Patterns,
		Find: func(name string) (harnesses.Harness, error) {
			if strings.EqualFold(name, lab.StandInName) {
				return lab.StandIn(), nil
			}
			return a.settings.Harness(name)
		},
	})
	source.Masker = a.masker
	source.Strict = a.settings.Strict
	return source, err
}
