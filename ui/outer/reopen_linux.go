package outer

import (
	"os"
	"strconv"

	"github.com/muesli/cancelreader"
	"golang.org/x/sys/unix"

	"tackup/term/nowait"
)

// openKeys prefers a reader that waits in the runtime's poller. The other holds a thread, which costs more.
func openKeys(terminal *os.File) (cancelreader.CancelReader, error) {
	descriptor, ok := reopen(terminal, unix.O_RDONLY)
	if !ok {
		return cancelreader.NewReader(terminal)
	}
	return nowait.NewInput(descriptor)
}

// reopen returns a non-blocking descriptor for a terminal. The one that tackup was given has to
// stay as it is, because the shell shares it. After su, only the second name can be opened.
func reopen(terminal *os.File, access int) (descriptor int, ok bool) {
	given := int(terminal.Fd())
	device, err := unix.IoctlGetUint32(given, unix.TIOCGDEV)
	if err != nil {
		return 0, false
	}
	for _, path := range []string{"/proc/self/fd/" + strconv.Itoa(given), "/dev/tty"} {
		descriptor, err := unix.Open(path, access|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
		if err != nil {
			continue
		}
		opened, _ := unix.IoctlGetUint32(descriptor, unix.TIOCGDEV)
		if opened == device {
			return descriptor, true
		}
		_ = unix.Close(descriptor)
	}
	return 0, false
}
