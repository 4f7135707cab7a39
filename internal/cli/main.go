// Package cli is tackup's command line: flags in, exit code out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"tackup/harnesses"
	"tackup/internal/config"
	"tackup/internal/driver"
	"tackup/internal/lab"
	"tackup/term/proc"
)

const (
	exitMismatch = 1
	exitUsage    = 2
	exitInternal = 70

	// tidyUpLimit is ample to stop a harness and report so. Past it, we are stuck writing to something.
	tidyUpLimit = 15 * time.Second

	tokenVariable = "TACKUP_REPORT_TOKEN"
)

// app is what the commands share.
type app struct {
	settings   *config.Settings
	configPath string
	env        harnesses.Env // without the token, which no child gets
	token      string
	exitCode   int

	stdout, stderr io.Writer
}

// internalError is a fault of tackup's or of the terminal, where any other error is one of usage.
type internalError struct{ error }

// Main runs the command line, and returns the exit code.
func Main() int {
	proc.LeadSessionIfAsked()
	lab.StandInIfAsked()

	env := harnesses.Env(os.Environ())
	a := &app{settings: config.New(), env: env.Without(tokenVariable), token: env.Get(tokenVariable), stdout: os.Stdout, stderr: os.Stderr}
	root := a.rootCommand()
	root.SetArgs(commandLine(root, os.Args[1:]))
	err := root.ExecuteContext(context.Background())
	if err == nil {
		return a.exitCode
	}
	a.say(err.Error())
	if _, internal := errors.AsType[internalError](err); internal {
		return exitInternal
	}
	return exitUsage
}

// tokenEntry is the token as a masker takes it.
func (a *app) tokenEntry() string { return tokenVariable + "=" + a.token }

// say writes one of our few lines. They go to stderr, so that stdout stays the harness's.
func (a *app) say(text string) { fmt.Fprintln(a.stderr, "tackup:", driver.Plain(text)) }

// cancelOnSignal returns a context that a signal cancels, with the signal as its cause.
func cancelOnSignal(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	for _, number := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(number) || number == syscall.SIGINT { // nohup is honoured
			signal.Notify(signals, number)
		}
	}
	// A closed pipe must be an error from write. By default it would end us before the harness is stopped.
	pipes := make(chan os.Signal, 1)
	signal.Notify(pipes, syscall.SIGPIPE)
	go func() {
		select {
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			cancel(driver.Signalled{Signal: number})
			time.AfterFunc(tidyUpLimit, func() { os.Exit(128 + int(number)) })
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		cancel(nil)
		signal.Stop(signals)
		signal.Stop(pipes)
	}
}
