package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/console"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/outlet"
	"tackup/internal/replay"
)

// outputs is where a run's events, recording, transcript and progress go.
type outputs struct {
	set      *outlet.Set
	console  *console.Console
	attended bool
}

// openOutputs connects options to tackup's streams, and to the files that the settings name.
// If it fails, those files are as they were.
func openOutputs(a *app, options *driver.Options) (*outputs, error) {
	set := outlet.NewSet(os.Stdout, os.Stderr)
	var actions *console.Actions
	options.Transcript = set.Stdout
	if a.env.Get("GITHUB_ACTIONS") == "true" {
		actions = new(console.Actions)
	}
	if actions != nil && !outlet.IsRegular(os.Stdout) { // the runner may be reading
		options.Transcript = &console.GuardedTranscript{Stdout: set.Stdout, Stderr: set.Stderr}
	}
	mode := options.Connection.Mode
	o := &outputs{set: set, console: console.New(set.Stderr, mode, actions), attended: mode == monitor.Attended}
	options.Events = o.console
	options.SetupOutput = o.console.SetupOutput
	if err := o.openLogs(a.settings.Events, a.settings.Record, options); err != nil {
		set.Abandon()
		return nil, err
	}
	return o, nil
}

// hurryOnSignal makes a signal cut short the wait for slow readers, until stop is called.
func (o *outputs) hurryOnSignal() (stop func()) {
	signalled, stopCatching := cancelOnSignal(context.Background())
	keepPatience := context.AfterFunc(signalled, o.set.Hurry)
	return func() {
		keepPatience()
		stopCatching()
	}
}

func (o *outputs) openLogs(eventsPath, recordPath string, options *driver.Options) error {
	if eventsPath != "" {
		log, err := o.set.OpenLog("--events", eventsPath)
		if err != nil {
			return err
		}
		options.Events = event.Sinks{event.Log{Out: log}, options.Events}
	}
	if recordPath != "" {
		log, err := o.set.OpenLog("--record", recordPath)
		if err != nil {
			return err
		}
		options.Recorder = replay.NewRecorder(log)
	}
	return o.set.EmptyLogs()
}

// conclude puts the harness's last screen, and then our last word, where the user will find them.
func (o *outputs) conclude(remains driver.Remains, verdict *event.Verdict) {
	if lines := o.lastScreen(remains); len(lines) > 0 {
		_, _ = io.WriteString(o.set.Stdout, strings.Join(lines, "\n")+ansi.ResetStyle+"\n") // the terminal may be gone
	}
	o.console.Conclude(verdict, remains.MidLine)
}

func (o *outputs) lastScreen(remains driver.Remains) []string {
	if !o.attended {
		return nil
	}
	return remains.Screen()
}

// close waits for the readers. A log that fails changes no verdict.
func (o *outputs) close() {
	if err := o.set.CloseLogs(); err != nil {
		o.console.Say("a log is incomplete: " + err.Error())
	}
	_ = o.set.Stdout.Flush() // the run has dealt with a lost transcript
	_ = o.set.Stderr.Flush() // and there is nowhere to report this
}
