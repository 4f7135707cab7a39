package history

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// maxReadBytes is far above any file that tackup wrote.
const maxReadBytes = 8 * fileBytes

// Listing is what a store holds.
type Listing struct {
	Records  []*Record // the run that started last comes first
	Problems []string  // what could not be read, in words for a person
}

// Read reads all that it can, and changes nothing.
func (s Store) Read() (Listing, error) {
	numbers, err := s.numbers()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Listing{}, fmt.Errorf("read the history: %w", err)
	}
	slices.Reverse(numbers)
	parts := make([]Listing, len(numbers))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for i, number := range numbers {
		reading.Go(func() error {
			parts[i] = s.readFile(s.path(number))
			return nil
		})
	}
	_ = reading.Wait() // each part holds its own problems
	return merge(parts), nil
}

// merge takes the newest part first, since a run's record there replaces those in older parts.
func merge(parts []Listing) Listing {
	all := Listing{Records: []*Record{}}
	seen := map[string]bool{}
	for _, part := range parts {
		all.Problems = append(all.Problems, part.Problems...)
		for _, record := range part.Records {
			if !seen[record.ID] {
				seen[record.ID] = true
				all.Records = append(all.Records, record)
			}
		}
	}
	slices.SortStableFunc(all.Records, func(a, b *Record) int { return b.Started.Compare(a.Started) })
	return all
}

func (s Store) readFile(path string) Listing {
	content, err := contentOf(path)
	if errors.Is(err, fs.ErrNotExist) { // a run has just removed it
		return Listing{}
	}
	if err != nil {
		return Listing{Problems: []string{"a part of the history is left out: " + err.Error()}}
	}
	part := parse(path, content)
	for _, record := range part.Records {
		switch {
		case record.Outcome != "":
		case s.isRunning(record.ID):
			record.Outcome = Running
		default:
			record.Outcome = Killed
		}
	}
	return part
}

func contentOf(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxReadBytes {
		return nil, fmt.Errorf("%s is not a file that tackup wrote", path)
	}
	return os.ReadFile(path)
}

// parse goes from the last line to the first, so that only the latest sound line of each run is decoded.
func parse(path string, content []byte) Listing {
	var part Listing
	seen := map[string]bool{}
	unread := map[error][]int{}
	for i, line := range slices.Backward(bytes.Split(content, []byte("\n"))) {
		if seen[string(idOf(line))] || len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		record, err := decode(line)
		if err != nil {
			unread[err] = append(unread[err], i+1)
			continue
		}
		seen[record.ID] = true
		part.Records = append(part.Records, record)
	}
	for _, cause := range []error{errDamaged, errNewer} {
		if lines := unread[cause]; len(lines) > 0 {
			part.Problems = append(part.Problems, describeUnread(path, lines, cause))
		}
	}
	return part
}

func describeUnread(path string, lines []int, cause error) string {
	which := fmt.Sprintf("line %d is", slices.Min(lines))
	if len(lines) > 1 {
		which = fmt.Sprintf("line %d and %d more are", slices.Min(lines), len(lines)-1)
	}
	return fmt.Sprintf("%s: %s %v and left out. The rest is read, and the file is unchanged", path, which, cause)
}
