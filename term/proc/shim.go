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

	"tackup/term/proc/leader"
)

// A shim is a script on PATH, named like a harness, that calls tackup. Most are known by their
// text. For the others, tackup leaves a note in the environment of each script that it starts,
// so that the tackup behind the shim knows that it has been called in a loop.
const (
	callerVariable = "TACKUP_CALLER"
	// maxShimDepth allows for the session leader, and for shells that do not exec.
	maxShimDepth = 4
	maxRounds    = 4
)

// exec /usr/local/bin/tackup claude "$@"
var (
	namesTackup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:[^#\n]*[\s/"'=-])?tackup(?:[\s"';)}]|$)`)
	})
	passesArguments = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{?[@*]|argv`) })
)

func isShim(path string) bool {
	start := leader.ScriptStart(path)
	return bytes.Contains(start, []byte("tackup")) && namesTackup().Match(start) && passesArguments().Match(start)
}

// caller is the note: which tackup started which script, and with what arguments.
type caller struct {
	pid      int
	rounds   int // how many tackups in a row have done so
	argCount int
	argsHash uint64
	path     string
}

const callerFormat = "%d %d %d %d %q"

func hashOf(args []string) uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, strconv.Quote(strings.Join(args, "\x00"))) // a hash takes any write
	return hash.Sum64()
}

// caller returns the note, if a tackup close above this one has started a script. Otherwise it is zero.
func (c Command) caller() caller {
	var note caller
	text := c.variable(callerVariable)
	_, err := fmt.Sscanf(text, callerFormat, &note.pid, &note.rounds, &note.argCount, &note.argsHash, &note.path)
	if err != nil || note.argCount < 0 || !isNearAncestor(note.pid) {
		return caller{}
	}
	return note
}

// gave reports whether args hold those that the script was given. A shim may add its own at either end.
func (n caller) gave(args []string) bool {
	for start := 0; start+n.argCount <= len(args); start++ {
		if hashOf(args[start:start+n.argCount]) == n.argsHash {
			return true
		}
	}
	return false
}

// envFor returns the environment in which the program at path runs.
func (c Command) envFor(path string) []string {
	env := c.envWithout(callerVariable)
	if leader.ScriptStart(path) == nil {
		return env
	}
	args := c.Argv[1:]
	rounds := 1
	if last := c.caller(); last.path == path {
		rounds = last.rounds + 1
	}
	note := fmt.Sprintf(callerFormat, os.Getpid(), rounds, len(args), hashOf(args), path)
	return append(env, callerVariable+"="+note)
}

// ErrOnlyShim says that the command's name leads back to tackup, and to nothing else.
var ErrOnlyShim = errors.New("it is a script that calls tackup, and PATH has no other program of that name")

// BehindShim returns the real program if another tackup has just started this very command, and
// reached this one through a shim. Otherwise it returns nothing.
func (c Command) BehindShim() (path string, err error) {
	note := c.caller()
	if note.path == "" || !note.gave(c.Argv[1:]) {
		return "", nil
	}
	found := c.candidates()
	shim := slices.Index(found, note.path)
	switch {
	case shim < 0:
		return "", nil
	case shim+1 < len(found):
		return found[shim+1], nil
	case note.rounds < maxRounds: // it may be the real CLI, whose agent runs another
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
