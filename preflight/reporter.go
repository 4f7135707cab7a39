package preflight

import (
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"tackup/harnesses"
)

// addReporter sets up a harness's plugin, if it has one, and returns the variables that load it and its pipe.
// Without it the harness still runs, and is watched less well.
func (s *Steps) addReporter(harness harnesses.Harness, setting harnesses.Setting) (harnesses.Env, string) {
	if harness.Reporter == nil {
		return nil, ""
	}
	var err error
	if s.reporter == nil {
		s.reporter, err = newPrivateFolder()
	}
	if err != nil {
		return nil, ""
	}
	folder := s.reporter.folder.Name()
	pipe := filepath.Join(folder, "reports")
	err = syscall.Mkfifo(pipe, 0o600)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, ""
	}
	loading, err := harness.Reporter(folder, pipe, setting)
	if err != nil {
		return nil, ""
	}
	return loading, pipe
}
