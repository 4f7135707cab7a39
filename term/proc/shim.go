package proc

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A shim is a script on PATH, named like a harness, that calls tackup. Most are known by their
// text. For the others, tackup leaves a note in the environment of each script that it starts,
// so that the tackup behind the shim knows that it has been called in a loop.
const (
	callerVariable = "TACKUP_CALLER"
	maxShimBytes   = 4 << 10
	// maxShimDepth allows for the session leader, and for shells that do not exec.
	maxShimDepth = 4
)

// exec /usr/local/bin/tackup claude "$@"
var shimLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:[^#\n]*[\s/"'])?tackup["']?\s.*\$\{?(?:[@*]|argv)`)
})

// scriptStart returns the start of a script, or nothing for any other program.
func scriptStart(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, maxShimBytes)) // what cannot be read is no shim
	if bytes.IndexByte(start, 0) >= 0 {
		return nil
	}
	return start
}

func isShim(path string) bool {
	start := scriptStart(path)
	return bytes.Contains(start, []byte("tackup")) && shimLine().Match(start)
}

// caller is the note: which tackup started which script, and with what arguments.
type caller struct {
	pid      int
	argCount int
	argsHash uint64
	path     string
}

const callerFormat = "%d %d %d %q"

func hashOf(args []string) uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, strconv.Quote(strings.Join(args, "\x00"))) // a hash takes any write
	return hash.Sum64()
}

// envFor returns the environment in which the program at path runs.
func (c Command) envFor(path string) []string {
	env := c.envWithout(callerVariable)
	if scriptStart(path) == nil {
		return env
	}
	args := c.Argv[1:]
	note := fmt.Sprintf(callerFormat, os.Getpid(), len(args), hashOf(args), path)
	return append(env, callerVariable+"="+note)
}

// ErrOnlyShim says that the command's name leads back to tackup, and to nothing else.
var ErrOnlyShim = errors.New("it is a script that calls tackup, and PATH has no other program of that name")

// BehindShim returns the real program if another tackup has just started this very command, and
// reached this one through a shim. Otherwise it returns nothing.
func (c Command) BehindShim() (path string, err error) {
	var note caller
	_, err = fmt.Sscanf(c.variable(callerVariable), callerFormat, &note.pid, &note.argCount, &note.argsHash, &note.path)
	args := c.Argv[1:]
	if err != nil || note.argCount < 0 || note.argCount > len(args) {
		return "", nil //nolint:nilerr // there is no note, which is the usual case
	}
	added := len(args) - note.argCount // a shim may put arguments of its own first
	found := c.candidates()
	shim := slices.Index(found, note.path)
	if shim < 0 || hashOf(args[added:]) != note.argsHash || !isNearAncestor(note.pid) {
		return "", nil
	}
	if shim+1 < len(found) {
		return found[shim+1], nil
	}
	if added > 0 && note.argCount == 0 { // more likely an agent that runs another
		return "", nil
	}
	return "", fmt.Errorf("%s: %w", note.path, ErrOnlyShim)
}

func isNearAncestor(pid int) bool {
	ancestor := os.Getpid() // after an exec, the caller is this process
	for range maxShimDepth {
		if ancestor == pid {
			return true
		}
		info, _ := readProcess(ancestor)
		ancestor = info.parent
	}
	return ancestor == pid
}
