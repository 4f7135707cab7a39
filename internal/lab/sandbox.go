package lab

import (
	"errors"
	"os"
	"path/filepath"

	"tackup/harnesses"
)

// inherited is all that a trial takes from the user's environment.
var inherited = []string{"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "COLORTERM", "NO_COLOR"}

// sandbox is a throwaway home and project.
type sandbox struct {
	root, project string
	env           harnesses.Env
}

// newSandbox sends every request but those for loopback to proxy.
func newSandbox(user harnesses.Env, proxy string) (sandbox, error) {
	root, err := os.MkdirTemp("", "tackup-lab-")
	if err != nil {
		return sandbox{}, err
	}
	// The CLIs record trust under the real path, and macOS keeps its temporary folders behind a link.
	resolved, err := filepath.EvalSymlinks(root)
	if err != nil {
		return sandbox{}, errors.Join(err, os.Remove(root))
	}
	s := sandbox{root: root, project: filepath.Join(resolved, "project")}
	home := filepath.Join(resolved, "home")
	temp := filepath.Join(resolved, "tmp")
	for _, folder := range []string{s.project, home, temp} {
		err = errors.Join(err, os.Mkdir(folder, 0o700))
	}
	notesPath := filepath.Join(s.project, notesFile)
	err = errors.Join(err, os.WriteFile(notesPath, []byte(notes), 0o600))
	if err != nil {
		return sandbox{}, errors.Join(err, s.remove())
	}
	s.env = sandboxEnv(user, home, temp, proxy)
	return s, nil
}

func sandboxEnv(user harnesses.Env, home, temp, proxy string) harnesses.Env {
	env := harnesses.Env{
		"HOME=" + home,
		"TMPDIR=" + temp,
		"SHELL=/bin/sh",
		"DO_NOT_TRACK=1",
		"NO_PROXY=127.0.0.1",
		"no_proxy=127.0.0.1",
	}
	for _, name := range inherited {
		if value := user.Get(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"} {
		env = append(env, name+"="+proxy)
	}
	return env
}

func (s sandbox) remove() error { return os.RemoveAll(s.root) }
