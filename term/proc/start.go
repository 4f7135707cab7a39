package proc

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"tackup/term/proc/leader"
)

// Stdio is a child's standard input, output and error. A nil file is the null device.
type Stdio struct{ In, Out, Err *os.File }

// launch is everything that fork and exec need.
type launch struct {
	path       string
	argv, env  []string
	dir        string
	stdio      Stdio
	extra      []uintptr // the descriptors from 3 up
	attributes syscall.SysProcAttr
}

func (c Command) launch(stdio Stdio) (launch, error) {
	path, err := c.Path()
	if err != nil {
		return launch{}, err
	}
	l := launch{path: path, argv: c.Argv, env: c.envFor(path), dir: c.Dir, stdio: stdio}
	if c.OnlyStdio {
		l.extra = extraDescriptors(nil)
	} else {
		l.extra = extraDescriptors(inherited)
	}
	for number, file := range c.Replaced {
		l.extra[number-firstExtra] = file.Fd()
	}
	leader.DieWithParent(&l.attributes)
	return l, nil
}

// start returns the new process's number, and the source of its wait statuses.
func (l launch) start() (pid int, nextStatus func() syscall.WaitStatus, err error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return 0, nil, err
	}
	defer null.Close()
	var files []uintptr
	for _, file := range []*os.File{l.stdio.In, l.stdio.Out, l.stdio.Err} {
		if file == nil {
			file = null
		}
		files = append(files, file.Fd())
	}
	defer runtime.KeepAlive(l.stdio)
	attributes := &syscall.ProcAttr{Dir: l.dir, Env: l.env, Files: append(files, l.extra...), Sys: &l.attributes}
	return startAndFollow(func() (int, error) { return leader.ForkExec(l.path, l.argv, attributes) })
}

// Replace turns this process into the program at path. It returns only if that fails.
func (c Command) Replace(path string) error {
	err := leader.Exec(path, c.Argv, c.envFor(path))
	return fmt.Errorf("start %s: %w", path, err)
}

// Spawn starts a command in a session of its own, with no terminal.
func Spawn(command Command, stdio Stdio) (*Child, error) { return spawn(command, stdio, true) }

// SpawnInOurGroup starts a command where it would run without tackup: in tackup's process group,
// with tackup's terminal. Ctrl+C, Ctrl+Z and signals to the group reach it and its children directly.
func SpawnInOurGroup(command Command, stdio Stdio) (*Child, error) {
	return spawn(command, stdio, false)
}

func spawn(command Command, stdio Stdio, ownSession bool) (*Child, error) {
	l, err := command.launch(stdio)
	if err != nil {
		return nil, err
	}
	l.attributes.Setsid = ownSession
	pid, nextStatus, err := l.start()
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", command.Argv[0], err)
	}
	session := 0
	if ownSession {
		session = pid
	}
	return newChild(pid, newFamily(pid, session), nextStatus), nil
}

// startCat starts cat, a process small enough to leave behind or to keep waiting.
func startCat(stdio Stdio, attributes syscall.SysProcAttr) (*Child, error) {
	cat := Command{Argv: []string{"cat"}, Env: []string{"PATH=/bin:/usr/bin:" + os.Getenv("PATH")}}
	path, err := cat.Path()
	if err != nil {
		return nil, err
	}
	l := launch{
		path:       path,
		argv:       cat.Argv,
		dir:        "/",
		stdio:      stdio,
		attributes: attributes,
		extra:      extraDescriptors(nil),
	}
	pid, nextStatus, err := l.start()
	if err != nil {
		return nil, err
	}
	return newChild(pid, &family{root: pid}, nextStatus), nil
}
