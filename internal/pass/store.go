package pass

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tackup/internal/plain"
)

// Store holds a pass while it is made, and saves each result as it comes. It is safe for concurrent use.
type Store struct {
	baseline *Baseline
	render   Renderer
	changed  chan struct{}
	// current is read without a lock, so that a slow disk never holds up the UI.
	current atomic.Pointer[Snapshot]

	changing sync.Mutex // held while current is replaced
	saving   sync.Mutex // held while the folder is used, and taken before changing
	folder   *Folder
}

// Snapshot is a pass at one moment.
type Snapshot struct {
	Pass
	// Folder is where it is saved, if anywhere. SaveError is why the last change was not.
	Folder    string
	SaveError error
}

// NewStore takes the folder over. The baseline may be nil. render draws the screens of the HTML report.
func NewStore(p Pass, folder *Folder, baseline *Baseline, render Renderer) *Store {
	s := &Store{baseline: baseline, render: render, changed: make(chan struct{}, 1), folder: folder}
	first := &Snapshot{Pass: p.ComparedWith(baseline)}
	if !folder.temporary {
		first.Folder = folder.Path
	}
	s.current.Store(first)
	return s
}

// Snapshot never waits.
func (s *Store) Snapshot() Snapshot { return *s.current.Load() }

// Changed receives when there is a new snapshot. It is for one reader.
func (s *Store) Changed() <-chan struct{} { return s.changed }

func (s *Store) change(edit func(*Snapshot)) {
	s.changing.Lock()
	defer s.changing.Unlock()
	next := s.Snapshot()
	next.Cells = slices.Clone(next.Cells)
	next.Columns = slices.Clone(next.Columns)
	edit(&next)
	next.Pass = next.ComparedWith(s.baseline)
	s.current.Store(&next)
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *Store) changeCell(at Position, edit func(*Cell)) {
	s.change(func(next *Snapshot) { edit(&next.Cells[next.index(at)]) })
}

// SetVersion gives a column, and those of its cells that have not run, the version of its CLI.
func (s *Store) SetVersion(column int, version string) {
	toPlainLines(&version)
	s.change(func(next *Snapshot) {
		next.Columns[column].Version = version
		for row := range next.Scenarios {
			if cell := &next.Cells[next.index(Position{Row: row, Column: column})]; !cell.HasRun() {
				cell.Version = version
			}
		}
	})
}

// Queue says that a cell waits for its turn. It reports false if the cell is busy already.
func (s *Store) Queue(at Position) (queued bool) {
	s.changeCell(at, func(cell *Cell) {
		queued = !cell.IsBusy()
		if queued {
			cell.Queued = true
		}
	})
	return queued
}

// Begin says that a cell runs.
func (s *Store) Begin(at Position) {
	s.changeCell(at, func(cell *Cell) {
		cell.Queued = false
		cell.RunningSince = time.Now()
	})
}

// Skip ends a cell's turn with no new result. A cell that has run before keeps that result.
func (s *Store) Skip(at Position, reason string) {
	s.changeCell(at, func(cell *Cell) {
		cell.Queued = false
		cell.RunningSince = time.Time{}
		if !cell.HasRun() {
			cell.Status = Skipped
			cell.Reason = reason
		}
	})
}

// Finish replaces a cell's result and its recording, and keeps its mark. A failed save shows in the snapshot.
func (s *Store) Finish(at Position, result Cell, recording []byte) {
	s.saving.Lock()
	defer s.saving.Unlock()
	result.makePlain()
	if len(recording) > 0 {
		err := s.folder.write(result.RecordingName(), recording)
		result.Recorded = err == nil
		if err != nil {
			lost := Moment{At: result.Seconds, Text: plain.Text("the recording was not saved: " + err.Error())}
			result.Timeline = append(result.Timeline, lost)
		}
	}
	s.changeCell(at, func(cell *Cell) {
		result.Mark = cell.Mark
		*cell = result
	})
	_ = s.saveResults()
}

// Mark records a person's judgement of a cell's present result. It does not wait, so a Save must follow.
func (s *Store) Mark(at Position, status Status, note string) {
	toPlainLines(&note)
	s.changeCell(at, func(cell *Cell) {
		cell.Mark = &Mark{Status: status, Note: note, Time: time.Now().Truncate(time.Second), Got: cell.Got}
	})
}

// Unmark takes a mark away. A Save must follow.
func (s *Store) Unmark(at Position) {
	s.changeCell(at, func(cell *Cell) { cell.Mark = nil })
}

// Save writes the results, but not the reports.
func (s *Store) Save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	return s.saveResults()
}

func (s *Store) saveResults() error {
	err := s.folder.writeResults(s.Snapshot().Pass)
	if err != nil {
		err = fmt.Errorf("save the pass: %w", err)
	}
	s.change(func(next *Snapshot) { next.SaveError = err })
	return err
}

// Export writes the results and both reports. If path is not the pass's folder, the pass moves there.
func (s *Store) Export(path string) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if path != s.folder.Path {
		if err := s.moveTo(path); err != nil {
			return err
		}
	}
	if err := s.saveResults(); err != nil {
		return err
	}
	return s.folder.writeReports(s.Snapshot().Pass, s.render)
}

func (s *Store) moveTo(path string) error {
	next, err := OpenFolder(path)
	if err != nil {
		return err
	}
	if len(next.Saved.Cells) > 0 {
		return errors.Join(fmt.Errorf("%s holds another pass: name a new or an empty folder", path), next.Close())
	}
	if err := s.folder.copyRecordingsTo(next); err != nil {
		return errors.Join(err, next.Close())
	}
	_ = s.folder.Close() // all that it held is in the new folder
	s.folder = next
	s.change(func(moved *Snapshot) { moved.Folder = path })
	return nil
}

// RecordingPath is where a cell's recording is, if it has one.
func (s *Store) RecordingPath(at Position) string {
	s.saving.Lock()
	defer s.saving.Unlock()
	return filepath.Join(s.folder.Path, s.Snapshot().Cell(at).RecordingName())
}

// Close gives up the folder.
func (s *Store) Close() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	return s.folder.Close()
}
