package leader

import (
	"errors"
	"io"
	"os"
	"slices"
	"syscall"
)

// The leader starts and follows its job as package proc does any child, so these steps serve both.

const (
	// Closed marks a descriptor that a child does not get.
	Closed = ^uintptr(0)

	shell          = "/bin/sh"
	scriptReadSize = 4 << 10
)

// CancellingSignals are those that cancel a run.
var CancellingSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// ScriptStart returns the start of a script, or nothing for any other program.
func ScriptStart(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, scriptReadSize)) // what cannot be read is no script
	if slices.Contains(start, 0) {
		return nil
	}
	return start
}

// asAShellWould calls start for a program, and again for /bin/sh if that is a script with no #! line.
func asAShellWould(path string, argv []string, start func(path string, argv []string) error) error {
	err := start(path, argv)
	if errors.Is(err, syscall.ENOEXEC) && ScriptStart(path) != nil {
		return start(shell, slices.Concat([]string{shell, path}, argv[1:]))
	}
	return err
}

// ForkExec starts a program as a shell would.
func ForkExec(path string, argv []string, attributes *syscall.ProcAttr) (pid int, err error) {
	err = asAShellWould(path, argv, func(path string, argv []string) (err error) {
		pid, err = syscall.ForkExec(path, argv, attributes)
		return err
	})
	return pid, err
}

// Exec turns this process into a program, as a shell would. It returns only if that fails.
func Exec(path string, argv, env []string) error {
	return asAShellWould(path, argv, func(path string, argv []string) error { return syscall.Exec(path, argv, env) })
}

// WaitFor waits for a child to pause or end.
func WaitFor(pid int) syscall.WaitStatus {
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil)
		if !errors.Is(err, syscall.EINTR) {
			return status
		}
	}
}

// HasEnded tells an end from a pause.
func HasEnded(status syscall.WaitStatus) bool { return status.Exited() || status.Signaled() }
