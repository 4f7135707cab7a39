package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"tackup/harnesses"
)

const (
	// A file is full at fileBytes, and only the newest maxFiles are kept.
	fileBytes = 1 << 20
	maxFiles  = 16

	fileSuffix = ".jsonl"
	folderMode = 0o700
	fileMode   = 0o600
)

// Store is the folder that holds the history, in numbered files.
type Store string

// ErrNoHome says that there is no place for a history.
var ErrNoHome = errors.New("there is no history, since neither XDG_STATE_HOME nor HOME is an absolute path")

// Locate returns the user's store, which need not exist yet.
func Locate(env harnesses.Env) (Store, error) {
	folder := env.Get("XDG_STATE_HOME")
	switch {
	case filepath.IsAbs(folder): // a relative one is ignored, as its specification asks
	case runtime.GOOS == "darwin":
		folder = filepath.Join(env.Get("HOME"), "Library", "Application Support")
	default:
		folder = filepath.Join(env.Get("HOME"), ".local", "state")
	}
	if !filepath.IsAbs(folder) {
		return "", ErrNoHome
	}
	return Store(filepath.Join(folder, "tackup", "history")), nil
}

func (s Store) path(number int) string {
	return filepath.Join(string(s), fmt.Sprintf("%06d%s", number, fileSuffix))
}

// numbers lists the files, oldest first.
func (s Store) numbers() ([]int, error) {
	entries, err := os.ReadDir(string(s))
	var numbers []int
	for _, entry := range entries {
		number, _ := strconv.ParseUint(strings.TrimSuffix(entry.Name(), fileSuffix), 10, 31)
		if entry.Name() == filepath.Base(s.path(int(number))) {
			numbers = append(numbers, int(number))
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

func (s Store) create() error {
	if err := os.MkdirAll(string(s), folderMode); err != nil {
		return err
	}
	return os.Chmod(string(s), folderMode) // a copy from a backup may have opened it to others
}

// append adds a line in one write, which the system does not mix with another's.
func (s Store) append(line []byte) error {
	file, err := s.openNewest()
	if err != nil {
		return err
	}
	if endsMidLine(file) {
		line = slices.Concat([]byte("\n"), line)
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// openNewest begins a new file if the newest is full or unusable. Runs that do so at once get the same one.
func (s Store) openNewest() (*os.File, error) {
	if err := s.create(); err != nil {
		return nil, err
	}
	numbers, err := s.numbers()
	if err != nil {
		return nil, err
	}
	newest := 0
	if len(numbers) > 0 {
		newest = numbers[len(numbers)-1]
	}
	if info, err := os.Lstat(s.path(newest)); err == nil && hasRoom(info) {
		if file, err := s.open(newest); err == nil {
			return file, nil
		}
	}
	file, err := s.open(newest + 1)
	if err != nil {
		return nil, err
	}
	for _, old := range numbers[:max(len(numbers)+1-maxFiles, 0)] {
		_ = os.Remove(s.path(old)) // another run may have done it
	}
	return file, nil
}

func (s Store) open(number int) (*os.File, error) {
	return os.OpenFile(s.path(number), os.O_RDWR|os.O_CREATE|os.O_APPEND, fileMode)
}

func hasRoom(info fs.FileInfo) bool { return info.Mode().IsRegular() && info.Size() < fileBytes }

// endsMidLine finds what a full disk or a power cut has left, which would spoil the next line too.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}
