package history

import (
	"errors"
	"fmt"
	"strings"
)

// Last stands for the id of the newest run.
const Last = "last"

// ErrEmpty says that no run has been recorded.
var ErrEmpty = errors.New("the history has no runs yet")

// Find returns the run with an id, or the only one whose id starts so.
func (l Listing) Find(id string) (*Record, error) {
	wanted := strings.ToLower(strings.TrimSpace(id))
	if len(l.Records) == 0 {
		return nil, ErrEmpty
	}
	if wanted == Last {
		return l.Records[0], nil
	}
	var found []*Record
	for _, record := range l.Records {
		if wanted != "" && strings.HasPrefix(record.ID, wanted) {
			found = append(found, record)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("no run has the id %q: `tackup history` lists the runs", id)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("the ids of %d runs start with %q: give more of it", len(found), id)
}

// LastToResume passes over the runs that have left no session to go back to: those that still run, and those in
// which no harness started.
func (l Listing) LastToResume() (*Record, error) {
	for _, record := range l.Records {
		if record.Outcome != Running && record.Attempts > 0 && !record.Bare {
			return record, nil
		}
	}
	return nil, errors.New("the history has no run to resume")
}
