package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tackup/harnesses"
	"tackup/internal/config"
	"tackup/internal/notify"
)

const rootHelp = `tackup runs a coding-agent CLI (a harness) in a pane. It checks the login first.
When the API refuses the agent, it says so at once, says why, and offers the fix.

  tackup                      choose a harness or a demo
  tackup [flags] HARNESS ...  run %s, or your own
  tackup [flags] -- COMMAND   run any command (--pattern rules only)

Everything after HARNESS is passed to it unchanged.
In the pane, Ctrl+\ then ? shows the keys.

Exit codes: 0 success, 2 usage, 69 credit or usage limit, 75 temporary error,
77 login or access, 78 setup failed or blocked, 127 not installed, 128+n signal.
Any other is the harness's own.`

const rootExamples = `  tackup demo
  alias claude='tackup claude'
  tackup --headless --retries 2 codex 'fix the failing test'`

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:                   "tackup [flags] HARNESS [args...]",
		Short:                 "Run a coding agent, and learn at once why it fails",
		Long:                  fmt.Sprintf(rootHelp, strings.Join(a.settings.HarnessNames(), ", ")),
		Example:               rootExamples,
		Version:               version(),
		Args:                  cobra.ArbitraryArgs,
		SilenceErrors:         true,
		SilenceUsage:          true,
		TraverseChildren:      true,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     completeHarness(a, 1),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return pick(cmd, a)
			case args[0] == harnessFollows:
				return runNamed(cmd.Context(), a, args[1], args[2:])
			}
			return runHarness(cmd.Context(), a, harnesses.Bare(args), nil)
		}),
	}
	root.Flags().SortFlags = false
	root.Flags().SetInterspersed(false)
	a.settings.BindFlags(root.Flags())
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "read the settings from `FILE`")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	root.SetOut(a.stdout)
	root.AddCommand(
		newCheckCommand(a),
		newHistoryCommand(a),
		newResumeCommand(a),
		newDemoCommand(a),
		newMatrixCommand(a),
		newScanCommand(a),
		newReplayCommand(a),
		newConfigCommand(a),
		newManCommand(a),
		newCourierCommand(a),
	)
	for _, cmd := range append(root.Commands(), root) {
		completeWith(cmd, "on-failure", "stop", "keep")
		completeWith(cmd, "evidence", "all", "screen")
	}
	return root
}

// harnessFollows marks a harness's name after "--". No real argument can hold a NUL.
const harnessFollows = "\x00"

// commandLine hides a harness and its arguments behind "--". Cobra would otherwise
// find a command of ours among them, as in `tackup claude config`.
func commandLine(root *cobra.Command, args []string) []string {
	probe := pflag.NewFlagSet("", pflag.ContinueOnError)
	probe.SetOutput(io.Discard)
	probe.SetInterspersed(false)
	probe.AddFlagSet(root.Flags())
	probe.AddFlagSet(root.PersistentFlags())
	var configPath string
	err := probe.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if flag.Name == "config" {
			configPath = value
		}
		return nil
	})
	if err != nil || probe.NArg() == 0 {
		return args
	}
	rest := probe.Args()
	hasDashes := probe.ArgsLenAtDash() >= 0
	if !hasDashes && isOurCommand(rest[0], configPath) {
		return args
	}
	root.ResetCommands()
	root.CompletionOptions.DisableDefaultCmd = true
	root.TraverseChildren = false
	if hasDashes {
		return args
	}
	return slices.Concat(args[:len(args)-len(rest)], []string{"--", harnessFollows}, rest)
}

// isOurCommand lets a harness in the settings keep the name "history" or "resume". Those commands came after the
// first release, and a script that started such a harness must not come to do something else.
func isOurCommand(name, configPath string) bool {
	if name == "history" || name == "resume" {
		return !definesHarness(configPath, name)
	}
	isHidden := name == notify.CourierArgument || strings.HasPrefix(name, "__complete")
	return isHidden || slices.Contains(config.ReservedNames, name)
}

func definesHarness(configPath, name string) bool {
	env := harnesses.Env(os.Environ())
	file, err := os.Stat(cmp.Or(configPath, env.Get("TACKUP_CONFIG")))
	if err == nil && !file.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	settings := config.New()
	_ = settings.Load(configPath, env) // the command will report any error
	_, err = settings.Harness(name)
	return err == nil
}

// completeHarness completes harness names, for the first most arguments.
func completeHarness(a *app, most int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= most {
			return nil, cobra.ShellCompDirectiveDefault
		}
		_ = a.settings.Load(a.configPath, a.env) // the built-in harnesses complete all the same
		var names []cobra.Completion
		for _, h := range a.settings.Harnesses {
			names = append(names, cobra.CompletionWithDesc(h.Name, h.Title))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	if cmd.Flags().Lookup(flag) == nil {
		return
	}
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}
