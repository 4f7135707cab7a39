package stdin

import (
	"io"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// After returns a pipe that gives lead and then input. The caller may close input at once.
func After(lead string, input *os.File) (*os.File, error) {
	descriptor, err := unix.FcntlInt(uintptr(descriptorOf(input)), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	rest := os.NewFile(uintptr(descriptor), input.Name())
	reader, writer, err := os.Pipe()
	if err != nil {
		_ = rest.Close()
		return nil, err
	}
	go func() {
		defer writer.Close()
		defer rest.Close()
		_, _ = io.Copy(writer, io.MultiReader(strings.NewReader(lead), rest)) // it fails once the harness has gone
	}()
	return reader, nil
}
