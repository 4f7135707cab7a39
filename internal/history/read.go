package history

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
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
	readers := runtime.GOMAXPROCS(0)
	var reading sync.WaitGroup
	for first := range min(readers, len(numbers)) {
		reading.Go(func() {
			var content bytes.Buffer // reused, since fresh memory is slow to get
			for i := first; i < len(numbers); i += readers {
				parts[i] = s.readFile(s.path(numbers[i]), &content)
			}
		})
	}
	reading.Wait()
	return merge(parts), nil
}

// merge takes the newest part first, since a run's record there replaces those in older parts.
func merge(parts []Listing) Listing {
	var all Listing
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

func (s Store) readFile(path string, content *bytes.Buffer) Listing {
	err := load(path, content)
	if errors.Is(err, fs.ErrNotExist) { // a run has just removed it
		return Listing{}
	}
	if err != nil {
		return Listing{Problems: []string{"a part of the history is left out: " + err.Error()}}
	}
	part := parse(path, content.Bytes())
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

func load(path string, content *bytes.Buffer) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxReadBytes {
		return fmt.Errorf("%s is not a file that tackup wrote", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	content.Reset()
	content.Grow(int(info.Size()) + bytes.MinRead)
	_, err = content.ReadFrom(file)
	if err == nil && !bytes.HasSuffix(content.Bytes(), []byte("\n")) { // a run may be halfway through its write
		_, err = content.ReadFrom(file)
	}
	return err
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
