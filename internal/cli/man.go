package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newManCommand makes one page from the help. Cobra's own generator makes one for each command,
// and loses the flags' placeholders.
func newManCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "man", Short: "Print the man page", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			root := cmd.Root()
			fmt.Fprintf(a.stdout, ".TH TACKUP 1 \"\" %q\n.SH NAME\ntackup \\- %s\n.SH SYNOPSIS\n%s\n.SH DESCRIPTION\n",
				"tackup "+version(), root.Short, roff(root.UseLine()))
			describeCommand(a.stdout, root)
			fmt.Fprintln(a.stdout, ".SH COMMANDS")
			for _, sub := range root.Commands() {
				if sub.IsAvailableCommand() {
					fmt.Fprintf(a.stdout, ".SS %s\n", roff(sub.UseLine()))
					describeCommand(a.stdout, sub)
				}
			}
			fmt.Fprintf(a.stdout, ".SH EXAMPLES\n%s\n.SH ENVIRONMENT\n%s\n", roff(root.Example), roff(environmentHelp))
		},
	}
}

const environmentHelp = "Each key that `tackup config` lists is also a variable, such as TACKUP_RETRIES. " +
	"TACKUP_CONFIG names the settings file, and " + tokenVariable + " is the task server's token."

func describeCommand(out io.Writer, cmd *cobra.Command) {
	text := cmd.Long
	if text == "" {
		text = cmd.Short + "."
	}
	fmt.Fprintln(out, roff(strings.TrimSpace(text)))
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if cmd.Name() == "config" && flag.Name != "json" { // the rest are the run flags again
			return
		}
		placeholder, usage := pflag.UnquoteUsage(flag)
		fmt.Fprintf(out, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff("--"+flag.Name), placeholder, roff(usage))
	})
}

func roff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace(text)
}
