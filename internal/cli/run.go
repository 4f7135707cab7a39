package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	xterm "golang.org/x/term"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/report"
	"tackup/term"
	"tackup/ui"
)

func (a *app) runNamed(ctx context.Context, name string, args []string) error {
	harness, err := a.settings.Harness(name)
	if err != nil {
		return fmt.Errorf("%w. For any other command, use `tackup -- %s`", err, name)
	}
	return a.run(ctx, harness, args)
}

func (a *app) run(ctx context.Context, harness harnesses.Harness, args []string) error {
	call := harness.Call(args, harnesses.Setting{Env: a.env})
	path, missing := term.Command{Argv: call.Argv, Env: a.env}.Path()
	if call.Kind == harnesses.PassThrough && missing == nil {
		return fmt.Errorf("run %s: %w", path, syscall.Exec(path, call.Argv, a.env))
	}
	options, err := a.runOptions(harness, args)
	if err != nil {
		return err
	}
	var screen *ui.Terminal
	if call.Kind == harnesses.Interactive && missing == nil && !a.settings.Headless {
		screen = a.terminal()
	}
	if options.Attended = screen != nil; options.Attended && screen.In == os.Stdin {
		options.Stdio.In = nil
	}
	ctx, stop := cancelOnSignal(ctx)
	defer stop()
	outputs, err := a.openOutputs(&options, call.Kind == harnesses.Print)
	if err != nil {
		return err
	}
	defer outputs.close()

	run := driver.New(options)
	result, err := a.present(ctx, screen, run, ui.Options{})
	if err != nil {
		return err
	}
	a.leave(run, result.Verdict, outputs, options.Attended)
	a.exitCode = result.Verdict.ExitCode
	return nil
}

func (a *app) runOptions(harness harnesses.Harness, args []string) (options driver.Options, err error) {
	s := a.settings
	options = driver.Options{
		Harness: harness, Args: args, Env: a.env, Secrets: []string{tokenVariable + "=" + a.token}, JobControl: true,
		Isolate: s.Isolate, Setup: s.Setup, NoPreflight: s.NoPreflight, CheckTimeout: s.CheckTimeout,
		Patterns: s.Patterns, ScreenOnly: s.Evidence == "screen", Timing: s.Timing, KeepOnFailure: s.OnFailure == "keep",
		IdleOnComplete: s.IdleOnComplete, Retries: s.Retries, Stdio: term.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
	}
	if (s.ReportURL == "") != (s.TaskID == "") {
		return options, errors.New("--report-url and --task-id go together")
	}
	if s.ReportURL != "" {
		options.Reporter, err = report.New(report.Server{URL: s.ReportURL, TaskID: s.TaskID, Token: a.token, Version: version()})
	}
	return options, err
}

func isTerminal(file *os.File) bool { return xterm.IsTerminal(int(file.Fd())) }

// terminal returns the user's terminal, or nil if there is none to draw on.
func (a *app) terminal() *ui.Terminal {
	if !isTerminal(os.Stdout) {
		return nil
	}
	screen := &ui.Terminal{In: os.Stdin, Out: os.Stdout, NoColor: a.env.Get("NO_COLOR") != "", InTmux: a.env.Get("TMUX") != ""}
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
func (a *app) present(ctx context.Context, screen *ui.Terminal, session ui.Session, options ui.Options) (ui.Result, error) {
	if screen == nil {
		return ui.Result{Verdict: session.Execute(ctx)}, nil
	}
	options.Prefix = byte(a.settings.Prefix)
	result, err := ui.Show(ctx, *screen, session, options)
	if err != nil {
		return result, internalError{err}
	}
	return result, nil
}

// leave puts the harness's last screen, and then our last word, where the user will find them.
func (a *app) leave(run *driver.Run, verdict *driver.Verdict, outputs *outputs, attended bool) {
	text := run.Transcript
	if attended {
		text = func() string { return strings.Join(run.LastScreen(), ansi.ResetStyle+"\n") }
	}
	if screen := text(); screen != "" {
		a.printForeign(a.stdout, screen+"\n")
	}
	outputs.flushNotices()
	isPlainExit := verdict.Failure != nil && verdict.Failure.Excerpt == "" && verdict.Class == "other"
	if verdict.Outcome == driver.Succeeded || attended && isPlainExit ||
		verdict.Outcome == driver.Cancelled && (attended || verdict.ExitCode == 128+int(syscall.SIGPIPE)) {
		return
	}
	message, remedy := verdict.Message, ""
	if verdict.Failure != nil {
		if remedy = verdict.Failure.Remedy; outputs.echoed { // the detail has been shown already
			message = verdict.Failure.Message
		}
	}
	a.printForeign(a.stderr, "tackup: "+strings.Join(slices.DeleteFunc([]string{message, remedy}, func(s string) bool { return s == "" }), "\ntackup: ")+"\n")
	a.annotate(verdict)
}
