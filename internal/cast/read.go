// Package cast reads and writes terminal recordings in the asciicast format. It reads v2 and v3, and writes v2.
package cast

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/tidwall/gjson"
)

// maxLine is the longest event that is read.
const maxLine = 64 << 20

// maxDuration is the most time that a recording may span, which keeps times from overflowing.
const maxDuration = 366 * 24 * time.Hour

// Header is a recording's first line.
type Header struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp,omitempty"`
	Env       map[string]string `json:"env,omitempty"`
	// Tackup says how the run was watched. Players ignore it.
	Tackup json.RawMessage `json:"tackup,omitempty"`
}

// Code is the kind of an event.
type Code string

// The codes of the format. Input is read, and never written.
const (
	Output Code = "o"
	Input  Code = "i"
	Marker Code = "m"
	Resize Code = "r"
	Exit   Code = "x"
)

// Event is one line after the header.
type Event struct {
	At   time.Duration
	Code Code
	Data string
}

// Size reads the data of a Resize event.
func (e Event) Size() (cols, rows int, ok bool) {
	_, err := fmt.Sscanf(e.Data, "%dx%d", &cols, &rows)
	return cols, rows, err == nil
}

// ErrNotCast is returned for input that does not start with a header.
var ErrNotCast = errors.New("not an asciicast recording (v2 or v3)")

// IsHeader reports whether a line starts a recording.
func IsHeader(line []byte) bool {
	_, err := parseHeader(line)
	return err == nil
}

func parseHeader(line []byte) (Header, error) {
	var header Header
	err := json.Unmarshal(line, &header)
	if header.Version == 3 {
		header.Width = int(gjson.GetBytes(line, "term.cols").Int())
		header.Height = int(gjson.GetBytes(line, "term.rows").Int())
	}
	isKnown := header.Version == 2 || header.Version == 3
	if err != nil || !isKnown || header.Width <= 0 || header.Height <= 0 {
		return Header{}, ErrNotCast
	}
	return header, nil
}

// Reader reads a recording, even one that was cut off.
type Reader struct {
	Header Header
	// Skipped counts the lines so far that were cut off or malformed.
	Skipped int
	lines   *bufio.Scanner
}

// NewReader reads the header.
func NewReader(input io.Reader) (*Reader, error) {
	r := &Reader{lines: bufio.NewScanner(input)}
	r.lines.Buffer(nil, maxLine)
	line, _ := r.nextLine()
	header, err := parseHeader(line)
	r.Header = header
	return r, errors.Join(r.lines.Err(), err)
}

func (r *Reader) nextLine() ([]byte, bool) {
	for r.lines.Scan() {
		line := bytes.TrimSpace(r.lines.Bytes())
		if len(line) > 0 && line[0] != '#' { // v3 has comments
			return line, true
		}
	}
	return nil, false
}

// Events yields the events. Their times never go back. Afterwards, see Err.
func (r *Reader) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		var last time.Duration
		for {
			line, ok := r.nextLine()
			if !ok {
				return
			}
			event, ok := parseEvent(line)
			if !ok {
				r.Skipped++
				continue
			}
			if r.Header.Version == 3 { // its times are intervals
				event.At = min(last+event.At, maxDuration)
			}
			event.At = max(event.At, last)
			last = event.At
			if !yield(event) {
				return
			}
		}
	}
}

// parseEvent reads a line such as [1.5, "o", "hello"].
func parseEvent(line []byte) (Event, bool) {
	fields := gjson.ParseBytes(line).Array()
	if !json.Valid(line) || len(fields) != 3 || fields[0].Type != gjson.Number {
		return Event{}, false
	}
	seconds := max(fields[0].Num, 0)
	if seconds > maxDuration.Seconds() {
		return Event{}, false
	}
	at := time.Duration(seconds * float64(time.Second))
	return Event{At: at, Code: Code(fields[1].Str), Data: fields[2].String()}, true
}

// Err returns the error that stopped reading, if any.
func (r *Reader) Err() error { return r.lines.Err() }
