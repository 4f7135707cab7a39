package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"tackup/harnesses"
	"tackup/internal/history"
)

const resumeHelp = `Resume opens the session of a past run again, in the folder where it ran. With no ID it takes the
newest run that has ended. If the session's id is not known, the harness shows its own list.

The history has no arguments, so give any that you need after the ID. tackup's own flags go before "resume".`

func newResumeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:                   "resume [ID|last [args...]]",
		Short:                 "Open the session of a past run again, in its folder",
		Long:                  resumeHelp,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     completeRun(a),
		RunE: a.withSettings(func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{history.Last}
			}
			record, err := findToResume(a, args[0])
			if err != nil {
				return err
			}
			return resume(cmd.Context(), a, record, args[1:])
		}),
	}
	cmd.Flags().SetInterspersed(false)
	return cmd
}

func findToResume(a *app, id string) (*history.Record, error) {
	listing, err := readHistory(a)
	if err != nil {
		return nil, err
	}
	if id == history.Last {
		return listing.LastToResume()
	}
	return listing.Find(id)
}

func resume(ctx context.Context, a *app, record *history.Record, args []string) error {
	again, err := reopen(a, record)
	if err != nil {
		return err
	}
	if err := enterFolder(a, record.Folder); err != nil {
		return err
	}
	return runHarness(ctx, a, again.harness, slices.Concat(again.args, args))
}

// reopening is the call that opens a run's session again.
type reopening struct {
	harness harnesses.Harness
	args    []string
}

// reopen changes nothing, so it also tells whether a run can be resumed.
func reopen(a *app, record *history.Record) (reopening, error) {
	refuse := func(cause error) (reopening, error) {
		return reopening{}, fmt.Errorf("run %s cannot be resumed: %w", record.ID, cause)
	}
	session, err := record.SessionToResume()
	if err != nil {
		return refuse(err)
	}
	harness, err := a.settings.Harness(session.Harness)
	if err != nil {
		return refuse(err)
	}
	withoutArgs := harness
	withoutArgs.Args = nil // the run adds them
	call, canReopen := withoutArgs.Reopened(session.SessionID)
	if !canReopen {
		return refuse(fmt.Errorf("tackup knows no way to open a session of %s", harness.Title))
	}
	if err := checkFolder(record.Folder); err != nil {
		return refuse(err)
	}
	if a.settings.Isolate {
		return refuse(errors.New("a private config has no sessions. Use `tackup --isolate=false resume`"))
	}
	return reopening{harness: harness, args: call.Argv[len(harness.Command):]}, nil
}

func checkFolder(folder string) error {
	if !filepath.IsAbs(folder) {
		return errors.New("its folder is not known")
	}
	info, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return fmt.Errorf("its folder, %s, is gone", folder)
	}
	return err
}

// enterFolder leaves the logs where the user named them.
func enterFolder(a *app, folder string) error {
	for _, path := range []*string{&a.settings.Events, &a.settings.Record} {
		if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = absolute
		}
	}
	if err := os.Chdir(folder); err != nil {
		return fmt.Errorf("enter the run's folder: %w", err)
	}
	a.env = a.env.With("PWD=" + folder)
	return os.Setenv("PWD", folder) // so that Getwd keeps any links in the path
}
