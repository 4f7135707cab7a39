package cli

import (
	"os"

	"github.com/spf13/cobra"

	"tackup/internal/console"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/history"
	"tackup/internal/notify"
)

// addRunSinks adds the history and --notify, which a demo does not have. Call finish after the verdict.
func addRunSinks(a *app, options *driver.Options, stderr *console.Console) (finish func()) {
	finishHistory := addHistory(a, options)
	finishNotify := addNotify(a, options, stderr)
	return func() {
		finishHistory()
		finishNotify()
	}
}

func addHistory(a *app, options *driver.Options) (finish func()) {
	store, err := history.Locate(a.env)
	if err != nil || !a.settings.History {
		return func() {}
	}
	folder, _ := os.Getwd() // a run in a folder that was removed has none
	recorder := history.NewRecorder(store, history.Record{
		Folder:   folder,
		Mode:     string(options.Connection.Mode),
		Isolated: options.Preflight.Isolate,
		Bare:     options.Harness.Unknown,
		Session:  history.Session{Harness: options.Harness.Name},
	}, options.Masker)
	options.Events = event.Sinks{recorder, options.Events}
	return recorder.Close
}

func addNotify(a *app, options *driver.Options, stderr *console.Console) (finish func()) {
	if a.settings.Notify == "" {
		return func() {}
	}
	warn := func(err error) { stderr.Say("the --notify command has missed events: " + err.Error()) }
	notifier, err := notify.Start(a.settings.Notify, a.settings.ForChildren(a.env))
	if err != nil {
		return func() { warn(err) }
	}
	options.Events = event.Sinks{options.Events, notifier}
	return func() {
		if err := notifier.Close(); err != nil {
			warn(err)
		}
	}
}

// newCourierCommand is the other end of a notify.Notifier.
func newCourierCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    notify.CourierArgument,
		Hidden: true,
		Args:   cobra.NoArgs,
		Run:    func(cmd *cobra.Command, _ []string) { notify.Deliver(cmd.Context(), os.Stdin, a.env) },
	}
}
