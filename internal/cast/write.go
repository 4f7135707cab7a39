package cast

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"
	"unicode/utf8"
)

// Writer records as it goes: each event is one write, so a crash loses at most a
// part of the last line. It is safe for concurrent use. After an error it writes no more.
type Writer struct {
	mu      sync.Mutex
	out     io.Writer
	began   time.Time
	pending []byte // the start of an incomplete character
	err     error
}

// NewWriter returns a writer that waits for Begin.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Begin writes the header and starts the clock. Later calls record a resize instead.
func (w *Writer) Begin(cols, rows int, conditions json.RawMessage) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.began.IsZero() {
		w.event(Resize, fmt.Sprintf("%dx%d", cols, rows))
		return
	}
	w.began = time.Now()
	header := Header{
		Version:   2,
		Width:     cols,
		Height:    rows,
		Timestamp: w.began.Unix(),
		Env:       map[string]string{"TERM": "xterm-256color"},
		Tackup:    conditions,
	}
	w.err = json.NewEncoder(w.out).Encode(header)
}

// Output records output. JSON cannot hold part of a character, so an incomplete one waits for the next call.
func (w *Writer) Output(data []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = append(w.pending, data...)
	end := endOfWholeRunes(w.pending)
	w.event(Output, string(w.pending[:end]))
	left := copy(w.pending, w.pending[end:])
	w.pending = w.pending[:left]
}

// endOfWholeRunes returns the length of data without any incomplete character at its end.
func endOfWholeRunes(data []byte) int {
	earliest := max(len(data)-utf8.UTFMax+1, 0)
	for start := earliest; start < len(data); start++ {
		if !utf8.FullRune(data[start:]) {
			return start
		}
	}
	return len(data)
}

// Mark records a marker.
func (w *Writer) Mark(label string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.event(Marker, label)
}

func (w *Writer) event(code Code, data string) {
	if w.err != nil || w.began.IsZero() || data == "" {
		return
	}
	encoded, _ := json.Marshal(data) // a string always encodes
	_, w.err = fmt.Fprintf(w.out, "[%.6f, %q, %s]\n", time.Since(w.began).Seconds(), code, encoded)
}
