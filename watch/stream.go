package watch

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"
)

// MaxLine is the longest JSON line that is read. A longer one is passed over and counted.
const MaxLine = 64 << 20

// errorLine starts a plain line, even one that goes on in JSON.
const errorLine Pattern = `^\[?[A-Za-z .]*Error\b`

// Source is a stream of a harness in print mode.
type Source uint8

// Mixed is both streams in one, as in a log.
const (
	Stdout Source = iota
	Stderr
	Mixed
)

// stream is what print mode's output has shown so far.
type stream struct {
	partial  []byte
	overlong bool
	plain    plainText // standard output, or both streams in one
	stderr   plainText
	tasks    tasks

	events, malformed int
	finished          bool      // the newest turn has had its final event
	warning           *Failure  // explains a failed exit
	hint              diagnosis // from an error code
	denials           int
}

// Malformed returns how many lines were malformed and passed over.
func (w *Watcher) Malformed() int { return w.stream.malformed }

// Output takes print mode's bytes, split anywhere.
func (w *Watcher) Output(now time.Duration, source Source, data []byte) {
	s := &w.stream
	if !w.options.JSON || source == Stderr {
		w.plainOutput(now, source, data)
		return
	}
	for len(data) > 0 {
		line, rest, ended := bytes.Cut(data, []byte("\n"))
		if s.overlong = s.overlong || len(s.partial)+len(line) > MaxLine; s.overlong {
			s.partial = nil
		} else if len(s.partial) > 0 || !ended {
			s.partial = append(s.partial, line...)
			line = s.partial
		}
		if ended {
			w.endLine(now, line)
		}
		data = rest
	}
}

func (w *Watcher) endLine(now time.Duration, line []byte) {
	s := &w.stream
	trimmed := bytes.TrimSpace(line)
	switch {
	case s.overlong:
		s.malformed++
	case len(trimmed) == 0:
	case trimmed[0] == '{' && isJSON(trimmed):
		w.event(now, trimmed)
	case bytes.HasPrefix(trimmed, []byte("[{")) && isJSON(trimmed): // a whole run as one array
		for _, event := range gjson.ParseBytes(trimmed).Array() {
			w.event(now, []byte(event.Raw))
		}
	case trimmed[0] == '{', bytes.Contains(trimmed, []byte(`":`)) && !errorLine.Matches(string(trimmed[:min(len(trimmed), 80)])): // a cut event may hold a tool result
		s.malformed++
	default:
		s.plain.add(line)
		s.plain.add([]byte("\n"))
	}
	s.partial, s.overlong = s.partial[:0], false
}

// isJSON uses the quick validator, unless the line could nest deep enough to overflow its stack.
func isJSON(line []byte) bool {
	const safeDepth = 10_000
	if len(line) > safeDepth && bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) > safeDepth {
		return json.Valid(line)
	}
	return gjson.ValidBytes(line)
}
