package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	xterm "golang.org/x/term"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/report"
	"tackup/term/proc"
	"tackup/ui"
	"tackup/watch"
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
	path, missing := proc.Command{Argv: call.Argv, Env: a.env}.Path()
	if call.Kind == harnesses.PassThrough && missing == nil {
		a.say(fmt.Sprintf("%s could not be started: %v", path, syscall.Exec(path, call.Argv, a.env)))
		a.exitCode = watch.ExitConfig
		return nil
	}
	options, err := a.runOptions(harness, args)
	if err != nil {
		return err
	}
	var screen *ui.Terminal
	if call.Kind == harnesses.Interactive && missing == nil {
		screen = a.connect(&options)
		call = harness.Call(args, harnesses.Setting{Env: a.env, InPipeline: options.InPipeline})
	}
	outputs, err := a.openOutputs(&options, call.Kind == harnesses.Print)
	if err != nil {
		return err
	}
	defer outputs.close()
	ctx, stop := cancelOnSignal(ctx)
	defer stop()

	run := driver.New(options)
	result, err := a.present(ctx, screen, run, ui.Options{})
	if err != nil {
		return err
	}
	a.exitCode = result.Verdict.ExitCode
	a.leave(run, result.Verdict, outputs, options.Attended)
	return nil
}

// connect decides whether an interactive call is attended, and what it reads. It returns the terminal, if any.
func (a *app) connect(options *driver.Options) (screen *ui.Terminal) {
	var piped bool
	if a.settings.Headless {
		piped = hasPipedInput(0)
	} else if screen = a.terminal(); screen != nil {
		piped, options.Attended = screen.In != os.Stdin, true
	} else {
		piped = hasPipedInput(pipeWait)
		options.InPipeline = piped
	}
	if !piped {
		options.Stdio.In = nil
	}
	return screen
}

func (a *app) runOptions(harness harnesses.Harness, args []string) (options driver.Options, err error) {
	s := a.settings
	options = driver.Options{
		Harness: harness, Args: args, Env: a.env, Secrets: []string{a.tokenEntry()},
		Isolate: s.Isolate, Setup: s.Setup, NoPreflight: s.NoPreflight, CheckTimeout: s.CheckTimeout,
		Patterns: s.Patterns, ScreenOnly: s.Evidence == "screen", Timing: s.Timing, KeepOnFailure: s.OnFailure == "keep",
		IdleOnComplete: s.IdleOnComplete, Retries: s.Retries, Stdio: proc.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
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
