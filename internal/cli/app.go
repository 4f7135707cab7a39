package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"tackup/harnesses"
	"tackup/internal/config"
	"tackup/internal/event"
	"tackup/internal/plain"
	"tackup/internal/redact"
	"tackup/ui"
)

const tokenVariable = "TACKUP_REPORT_TOKEN"

// app is what the commands share.
type app struct {
	settings   *config.Settings
	configPath string
	env        harnesses.Env // without the token, which no child gets
	token      string
	masker     redact.Masker
	stdout     io.Writer
}

func newApp(env harnesses.Env) *app {
	return &app{
		settings: config.New(),
		env:      env.Without(tokenVariable),
		token:    env.Get(tokenVariable),
		masker:   redact.New(env),
		stdout:   os.Stdout,
	}
}

type runFunc = func(cmd *cobra.Command, args []string) error

// withSettings refuses bad settings before anything runs.
func (a *app) withSettings(run runFunc) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		if err := a.settings.Load(a.configPath, a.env); err != nil {
			return err
		}
		return run(cmd, args)
	}
}

func isTerminal(file *os.File) bool { return xterm.IsTerminal(int(file.Fd())) }

// terminal returns the user's terminal, or nil if there is none to draw on.
func (a *app) terminal() *ui.Terminal {
	if !isTerminal(os.Stdout) || a.env.Get("TERM") == "dumb" {
		return nil
	}
	screen := &ui.Terminal{
		In:      os.Stdin,
		Out:     os.Stdout,
		NoColor: a.env.Get("NO_COLOR") != "",
		InTmux:  a.env.Get("TMUX") != "",
	}
	if !isTerminal(os.Stdin) { // the pipe is the harness's
		keys, err := os.Open("/dev/tty")
		if err != nil {
			return nil
		}
		screen.In = keys
	}
	return screen
}

// present executes a session, on the screen if there is one.
func (a *app) present(
	ctx context.Context, screen *ui.Terminal, session ui.Session, options ui.Options,
) (ui.Result, error) {
	if screen == nil {
		return ui.Result{Verdict: session.Execute(ctx)}, nil
	}
	options.Prefix = byte(a.settings.Prefix)
	result, err := ui.Show(ctx, *screen, session, options)
	if err != nil {
		return result, internalError(err)
	}
	return result, nil
}

// exitFor returns nil for success.
func exitFor(verdict *event.Verdict) error {
	if verdict.ExitCode == 0 {
		return nil
	}
	return exit{code: verdict.ExitCode, cancellation: verdict.Cancellation}
}

// printTable prints aligned columns, and any notes below them.
func printTable(out io.Writer, rows [][]string, notes []string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, plain.Text(strings.Join(row, "\t")))
	}
	if len(notes) > 0 {
		fmt.Fprintln(table, "\n"+plain.Text(strings.Join(notes, "\n")))
	}
	return table.Flush()
}
