package pass

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

const recordingsFolder = "recordings"

// Folder is where a pass is saved. It is locked until Close, and each file in it is replaced whole or not at all.
type Folder struct {
	Path string
	// Saved is the pass that it held when it was opened. That has no cells if the folder is new.
	Saved Pass

	lock      *os.File
	temporary bool
}

// OpenFolder takes a new or empty folder, or one that holds a pass. It writes nothing to any other.
func OpenFolder(path string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o750); err != nil {
		return nil, err
	}
	lock, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &Folder{Path: path, lock: lock}
	if err := f.claim(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// TemporaryFolder holds the recordings of a pass that is not saved. Close removes it.
func TemporaryFolder() (*Folder, error) {
	path, err := os.MkdirTemp("", "tackup-pass-")
	if err != nil {
		return nil, err
	}
	return &Folder{Path: path, temporary: true}, nil
}

func (f *Folder) claim() error {
	// Any other error is from a file system that has no locks.
	if err := syscall.Flock(int(f.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return fmt.Errorf("%s is in use by another tackup", f.Path)
	}
	names, err := f.lock.Readdirnames(0)
	if err != nil {
		return err
	}
	if slices.Contains(names, resultsFile) {
		f.Saved, err = Load(f.Path)
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
	if len(names) > 0 {
		return fmt.Errorf("%s holds other files, such as %s, and no pass: name a new or an empty folder",
			f.Path, slices.Min(names))
	}
	return nil
}

// Close gives the folder up.
func (f *Folder) Close() error {
	if f.temporary {
		return os.RemoveAll(f.Path)
	}
	return f.lock.Close()
}

func (f *Folder) write(name string, content []byte) error {
	path := filepath.Join(f.Path, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o644, renameio.WithTempDir(f.Path))
}

func (f *Folder) writeResults(p Pass) error {
	if f.temporary {
		return nil
	}
	encoded, err := encode(p)
	if err != nil {
		return err
	}
	return f.write(resultsFile, encoded)
}

// copyRecordingsTo is for a folder that has none.
func (f *Folder) copyRecordingsTo(other *Folder) error {
	from := filepath.Join(f.Path, recordingsFolder)
	if _, err := os.Stat(from); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return os.CopyFS(filepath.Join(other.Path, recordingsFolder), os.DirFS(from))
}

// RecordingName is the path of the cell's recording within its folder.
func (c Cell) RecordingName() string {
	return recordingsFolder + "/" + c.Scenario + "." + c.Column + ".cast"
}
