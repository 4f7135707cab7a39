package stdin

import (
	"os"
	"regexp"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// --mcp-config=/dev/fd/63
var descriptorPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/fd/(\d{1,4})$`) })

// Pipes are the inputs that arguments such as <(command) stand for, by descriptor.
type Pipes map[int]Input

// PipesIn returns a repeatable input for each inherited pipe that an argument names.
func PipesIn(args []string) Pipes {
	pipes := Pipes{}
	for _, arg := range args {
		number, isPipe := pipeNamedBy(arg)
		if isPipe && pipes[number] == nil {
			pipes[number] = Repeatable(os.NewFile(uintptr(number), arg))
		}
	}
	return pipes
}

func pipeNamedBy(arg string) (number int, isPipe bool) {
	const firstExtra = 3
	if len(arg) == 0 || arg[len(arg)-1] > '9' {
		return 0, false
	}
	match := descriptorPath().FindStringSubmatch(arg)
	if match == nil {
		return 0, false
	}
	number, _ = strconv.Atoi(match[1])
	var file unix.Stat_t
	mode, _ := unix.FcntlInt(uintptr(number), unix.F_GETFL, 0)
	flags, _ := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0)
	isInherited := number >= firstExtra && unix.Fstat(number, &file) == nil && flags&unix.FD_CLOEXEC == 0
	return number, isInherited && file.Mode&unix.S_IFMT == unix.S_IFIFO && mode&unix.O_ACCMODE == unix.O_RDONLY
}

// Open opens each for one attempt. Call started once the harness has its own copies.
func (p Pipes) Open() (files map[int]*os.File, started func(), err error) {
	files = map[int]*os.File{}
	var closers []func()
	started = func() {
		for _, closeOurs := range closers {
			closeOurs()
		}
	}
	for number, input := range p {
		file, closeOurs, err := input.Open()
		if err != nil {
			started()
			return nil, nil, err
		}
		files[number] = file
		closers = append(closers, closeOurs)
	}
	return files, started, nil
}

// Close ends the attempt's use of them.
func (p Pipes) Close() {
	for _, input := range p {
		input.Close()
	}
}

// CanRepeat reports whether Open can give them all again.
func (p Pipes) CanRepeat() bool {
	for _, input := range p {
		if !input.CanRepeat() {
			return false
		}
	}
	return true
}

// IsOpen reports whether a file is a pipe or a socket whose writer has not closed it.
func IsOpen(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || !isStream(info) {
		return false
	}
	state := []unix.PollFd{{Fd: int32(descriptorOf(file)), Events: unix.POLLIN}}
	_, err = unix.Poll(state, 0)
	return err == nil && state[0].Revents == 0
}
