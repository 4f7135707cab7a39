package history

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"tackup/internal/event"
	"tackup/internal/redact"
)

// patience is how long the end of a run waits for a disk that hangs.
const patience = 2 * time.Second

// Recorder is the sink that keeps a run's record. It drops its errors, since they must change nothing about the run.
type Recorder struct {
	mu     sync.Mutex
	record Record
	closed bool

	changed chan struct{}
	done    chan struct{}
}

// journal is where a Recorder writes.
type journal interface {
	markRunning(id string) (unmark func())
	append(line []byte) error
}

// NewRecorder returns the recorder of a run. known holds what no event tells: the folder, the mode and so on.
func NewRecorder(store Store, known Record, masker redact.Masker) *Recorder {
	return newRecorder(store, known, masker)
}

func newRecorder(out journal, known Record, masker redact.Masker) *Recorder {
	r := &Recorder{record: known, changed: make(chan struct{}, 1), done: make(chan struct{})}
	r.record.Version = formatVersion
	go r.write(out, masker)
	return r
}

// Send implements event.Sink.
func (r *Recorder) Send(next event.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.follow(next)
	if r.closed || r.record.ID == "" {
		return
	}
	select {
	case r.changed <- struct{}{}:
	default: // the writer has yet to look
	}
}

// Close waits for the last write, but not for long.
func (r *Recorder) Close() {
	r.mu.Lock()
	r.closed = true
	close(r.changed)
	r.mu.Unlock()
	select {
	case <-r.done:
	case <-time.After(patience):
	}
}

func (r *Recorder) write(out journal, masker redact.Masker) {
	defer close(r.done)
	_, pending := <-r.changed
	if !pending {
		return
	}
	unmark := out.markRunning(r.snapshot().ID)
	defer unmark()
	var written []byte
	for pending {
		line := encode(r.snapshot().masked(masker))
		if !bytes.Equal(line, written) {
			_ = out.append(line)
		}
		written = line
		_, pending = <-r.changed
	}
}

func (r *Recorder) snapshot() Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	record := r.record
	record.Failures = slices.Clone(record.Failures)
	return record
}

// masked masks what events have not, apart from the folder. Its name may look like an address or a key, as
// that of a cloud drive does, and masked it could not be opened again.
func (r Record) masked(masker redact.Masker) Record {
	r.Harness = masker.Mask(r.Harness)
	for i := range r.Failures {
		r.Failures[i].Harness = masker.Mask(r.Failures[i].Harness)
		r.Failures[i].Remedy = masker.Mask(r.Failures[i].Remedy)
	}
	return r
}
