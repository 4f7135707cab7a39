package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tackup/harnesses"
	"tackup/internal/attempt"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/report"
	"tackup/internal/stdin"
	"tackup/preflight"
	"tackup/term/proc"
	"tackup/ui"
	"tackup/watch"
)

func runNamed(ctx context.Context, a *app, name string, args []string) error {
	harness, err := a.settings.Harness(name)
	if err != nil {
		return fmt.Errorf("%w. For any other command, use `tackup -- %s`", err, name)
	}
	return runHarness(ctx, a, harness, args)
}

func runHarness(ctx context.Context, a *app, harness harnesses.Harness, args []string) error {
	call := harness.Parse(args)
	first, err := choiceOf(a, harness)
	if err != nil {
		return err
	}
	if err := passThrough(a, harness, call); err != nil {
		return err
	}
	server, err := taskServer(a)
	if err != nil {
		return err
	}
	screen := a.terminal()
	options := runOptions(a, first, call, screen != nil)
	options.Fallbacks, err = fallbacksFor(a, harness)
	if err != nil {
		return err
	}
	if err := options.CheckFallbacks(); err != nil {
		return err
	}
	if options.Connection.Mode != monitor.Attended {
		screen = nil
	}
	outputs, err := openOutputs(a, &options) // a named pipe waits here for its reader, and a signal must end that
	if err != nil {
		return err
	}
	signals, stopCatching := catchSignals(attempt.Signals(options.Connection.Mode)...)
	defer stopCatching()
	options.Signals = signals
	defer outputs.hurryOnSignal()()
	defer outputs.close()
	defer addRunSinks(a, &options, outputs.console)()

	run, finishReports := newReportedRun(options, server)
	result, err := a.present(ctx, screen, run, ui.Options{})
	finishReports()
	if err != nil {
		return err
	}
	outputs.conclude(run.Remains(), result.Verdict)
	return exitFor(result.Verdict)
}

// passThrough turns this process into the CLI, if the call is not one to watch. Otherwise it returns nil.
func passThrough(a *app, harness harnesses.Harness, call harnesses.Call) error {
	env, _, _ := harness.Environment(a.env) // choiceOf has returned any error
	command := proc.Command{Argv: call.Argv, Env: env}
	path, err := command.BehindShim() // if so, the tackup that started the shim is watching
	if err != nil {
		return exit{code: watch.ExitNotFound, cause: err}
	}
	if path == "" && call.Kind == harnesses.PassThrough {
		if flags := a.settings.FlagsGiven(); len(flags) > 0 {
			const refusal = "this call of %s starts no agent for tackup to watch, so %s cannot apply. " +
				"Leave that out; for an alias, put it in the settings file"
			return fmt.Errorf(refusal, harness.Name, strings.Join(flags, " and "))
		}
		path, _ = command.Path() // a run says that it is not installed
	}
	if path == "" {
		return nil
	}
	return exit{code: watch.ExitConfig, cause: command.Replace(path)}
}

func runOptions(a *app, first driver.Choice, call harnesses.Call, canDraw bool) driver.Options {
	settings := a.settings
	_, missing := proc.Command{Argv: call.Argv, Env: first.Env}.Path()
	around := driver.Surroundings{
		Stdio:         proc.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
		Streams:       harnesses.Streams{InIsTerminal: isTerminal(os.Stdin), OutIsTerminal: isTerminal(os.Stdout)},
		ErrIsTerminal: isTerminal(os.Stderr),
		InCarriesData: stdin.CarriesData(os.Stdin),
		CanDraw:       canDraw && missing == nil, // one line says that it is not installed
		Headless:      settings.Headless,
	}
	connection := driver.Connect(first.Harness, call, first.Env, around)
	stallTimeout := settings.StallTimeout
	if connection.Mode == monitor.Attended || connection.Steered { // whoever is there decides how long to wait
		stallTimeout = 0
	}
	return driver.Options{
		Harness:    first.Harness,
		Call:       call,
		Env:        first.Env,
		Masker:     a.masker,
		Connection: connection,
		Preflight: preflight.Options{
			Isolate:      settings.Isolate,
			Setup:        settings.Setup,
			NoCheck:      settings.NoPreflight,
			CheckTimeout: settings.CheckTimeout,
			Releases:     releaseCache(),
		},
		Patterns:       settings.Patterns,
		ScreenOnly:     settings.ScreenOnly(),
		Timing:         settings.Timing,
		KeepOnFailure:  settings.KeepOnFailure(),
		IdleOnComplete: settings.IdleOnComplete,
		Strict:         settings.Strict,
		StallTimeout:   stallTimeout,
		Budget:         driver.Budget{Retries: settings.Retries, Wait: settings.Wait, Timeout: settings.Timeout},
		StopGrace:      settings.StopGrace,
	}
}

// releaseCache is empty if the user has no folder for caches.
func releaseCache() preflight.ReleaseCache {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return preflight.ReleaseCache(filepath.Join(folder, "tackup", "releases"))
}

// taskServer returns nil if the settings name none.
func taskServer(a *app) (*report.Client, error) {
	url, task := a.settings.ReportURL, a.settings.TaskID
	switch {
	case url == "" && task == "":
		return nil, nil
	case url == "" || task == "":
		return nil, errors.New("--report-url and --task-id go together")
	}
	return report.New(report.Server{URL: url, TaskID: task, Token: a.token, Version: version()})
}

// newReportedRun returns a run that tells server, if there is one, how it goes. finish waits for the last report.
func newReportedRun(options driver.Options, server *report.Client) (run *driver.Run, finish func()) {
	if server == nil {
		return driver.New(options), func() {}
	}
	local := options.Events
	task := event.NewTask(server, func(problem string) {
		notice := event.Describer{Masker: options.Masker}.Notice(problem)
		local.Send(notice)
		run.ShowNotice(notice.Text)
	})
	options.Events = event.Sinks{local, task}
	run = driver.New(options)
	task.Begin()
	return run, task.Close
}
