package term

import (
	"slices"
	"sync"
)

// storedLines is a list of lines that begins with a scrollback's. A page is unpacked when it is first read.
type storedLines struct {
	pages       []func() page
	starts      []int // the index of each page's first line, which is negative if that has been dropped
	packedCount int
	recent      [][]byte // all after those
}

// addPacked must come before any recent line. The first lines of the first page may be skipped.
func (s *storedLines) addPacked(packed packedPage, skipped int) {
	s.pages = append(s.pages, sync.OnceValue(packed.unpack))
	s.starts = append(s.starts, s.packedCount-skipped)
	s.packedCount += len(packed.ends) - skipped
}

func (s *storedLines) count() int { return s.packedCount + len(s.recent) }

func (s *storedLines) at(index int) []byte {
	if index >= s.packedCount {
		return s.recent[index-s.packedCount]
	}
	n, startsPage := slices.BinarySearch(s.starts, index)
	if !startsPage {
		n--
	}
	unpacked := s.pages[n]()
	return unpacked.line(index - s.starts[n])
}
