package outlet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

const privateMode = 0o600

// Set is all that one run writes to: tackup's own two streams, and its log files.
type Set struct {
	Stdout, Stderr *Queue

	streams map[*os.File]*Queue
	logs    []logFile
}

type logFile struct {
	name    string
	file    *os.File
	queue   *Queue
	created bool
}

// NewSet returns a set with no logs yet. Streams that lead to one place share a queue, which keeps their order.
func NewSet(stdout, stderr *os.File) *Set {
	s := &Set{Stdout: NewOutput(Stream{stdout}), Stderr: NewOutput(Stream{stderr})}
	if SameFile(stdout, stderr) {
		s.Stderr = s.Stdout
	}
	s.streams = map[*os.File]*Queue{stdout: s.Stdout, stderr: s.Stderr}
	return s
}

// OpenLog opens a log, which errors call by name. What the file holds stays until EmptyLogs.
func (s *Set) OpenLog(name, path string) (*Queue, error) {
	existing, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	isTarget := func(file *os.File) bool {
		info, _ := file.Stat() // a file with no information is like no other
		return os.SameFile(info, existing)
	}
	for stream, queue := range s.streams {
		if isTarget(stream) {
			return queue, nil
		}
	}
	for _, log := range s.logs {
		if isTarget(log.file) && IsRegular(log.file) {
			return nil, fmt.Errorf("%s and %s need a file each", log.name, name)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, privateMode)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	log := logFile{name: name, file: file, queue: NewLog(file), created: isNew}
	s.logs = append(s.logs, log)
	return log.queue, nil
}

// EmptyLogs makes each log file private and empty. A device or a pipe is left as it is.
func (s *Set) EmptyLogs() error {
	makePrivate := func(file *os.File) error { return file.Chmod(privateMode) }
	empty := func(file *os.File) error { return file.Truncate(0) }
	for _, step := range []func(*os.File) error{makePrivate, empty} {
		for _, log := range s.logs {
			if !IsRegular(log.file) {
				continue
			}
			if err := step(log.file); err != nil {
				return fmt.Errorf("%s: %w", log.name, err)
			}
		}
	}
	return nil
}

// Abandon undoes OpenLog, for a run that is refused.
func (s *Set) Abandon() {
	for _, log := range s.logs {
		_ = log.file.Close() // nothing was written
		if log.created {
			_ = os.Remove(log.file.Name())
		}
	}
	s.logs = nil
}

// Hurry calls Hurry on each queue.
func (s *Set) Hurry() {
	s.Stdout.Hurry()
	s.Stderr.Hurry()
	for _, log := range s.logs {
		log.queue.Hurry()
	}
}

// CloseLogs writes what is left of the logs, and returns why any is incomplete.
func (s *Set) CloseLogs() error {
	var problems error
	for _, log := range s.logs {
		err := log.queue.Flush()
		if err == nil { // otherwise Close could wait for a stalled write
			err = log.file.Close()
		}
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s: %w", log.name, err))
		}
	}
	return problems
}
