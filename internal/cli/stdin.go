package cli

import (
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// pipeWait is how long a program before us may take to write its first byte. A scheduler's pipe stays empty for ever.
const pipeWait = time.Second

// hasPipedInput reports whether stdin is a file or a pipe with something in it.
func hasPipedInput(wait time.Duration) bool {
	info, err := os.Stdin.Stat()
	if err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return err == nil && info.Mode().IsRegular() && info.Size() > 0
	}
	stdin := []unix.PollFd{{Events: unix.POLLIN}}
	_, _ = unix.Poll(stdin, int(wait.Milliseconds())) // on an error nothing is ready
	return stdin[0].Revents&unix.POLLIN != 0
}
