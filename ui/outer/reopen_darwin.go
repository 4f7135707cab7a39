package outer

import (
	"os"

	"github.com/muesli/cancelreader"
)

func openKeys(terminal *os.File) (cancelreader.CancelReader, error) {
	return cancelreader.NewReader(terminal)
}

// reopen has no counterpart here: /dev/fd only duplicates a descriptor, and kqueue refuses /dev/tty.
func reopen(*os.File, int) (descriptor int, ok bool) { return 0, false }
