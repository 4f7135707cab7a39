package preflight

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"tackup/harnesses"
	"tackup/term/proc"
)

// cacheLife bounds the harm of a launcher, such as a version manager's shim, that stays the same while its CLI changes.
const cacheLife = 24 * time.Hour

// ReleaseCache is a folder that holds what each installed CLI has said of itself. The empty one
// holds nothing. A cache that cannot be read or written only costs time, so its errors are dropped.
type ReleaseCache string

// identity changes whenever a program is replaced.
type identity struct {
	Command string // its arguments, and where PATH has it
	Path    string // with links followed
	Inode   uint64
	Size    int64
	Changed int64 // npm gives every file the same modification time, so this is the inode's
}

func identify(command proc.Command) (identity, error) {
	found, err := command.Path()
	if err != nil {
		return identity{}, err
	}
	path, err := filepath.EvalSymlinks(found)
	if err != nil {
		return identity{}, err
	}
	var file unix.Stat_t
	err = unix.Stat(path, &file)
	return identity{
		Command: fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", found, command.Argv[1:]))),
		Path:    path,
		Inode:   file.Ino,
		Size:    file.Size,
		Changed: file.Ctim.Nano(),
	}, err
}

type cacheEntry struct {
	Program   identity
	Asked     time.Time
	AskedHelp bool
	Release   harnesses.Release
}

func (c ReleaseCache) pathOf(program identity) string {
	const nameLength = 16
	return filepath.Join(string(c), program.Command[:nameLength]+".json")
}

func (c ReleaseCache) read(program identity, needsHelp bool) (release harnesses.Release, isKnown bool) {
	if c == "" {
		return harnesses.Release{}, false
	}
	var entry cacheEntry
	err := json.Unmarshal(readFile(c.pathOf(program)), &entry) // which also refuses one that is half written
	isFresh := err == nil && entry.Program == program && time.Since(entry.Asked).Abs() < cacheLife
	return entry.Release, isFresh && (entry.AskedHelp || !needsHelp)
}

func (c ReleaseCache) write(program identity, release harnesses.Release, askedHelp bool) {
	if c == "" {
		return
	}
	encoded, _ := json.Marshal(cacheEntry{Program: program, Asked: time.Now(), AskedHelp: askedHelp, Release: release})
	_ = os.MkdirAll(string(c), 0o700)
	_ = os.WriteFile(c.pathOf(program), encoded, 0o600)
}

func (c ReleaseCache) forget(command proc.Command) {
	program, err := identify(command)
	if err == nil && c != "" {
		_ = os.Remove(c.pathOf(program))
	}
}

// readFile returns nothing for a file that cannot be read.
func readFile(path string) []byte {
	content, _ := os.ReadFile(path)
	return content
}
