package event

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"strings"
	"time"
)

// Sink takes a run's events, in order. Send must not wait for a reader, and must be safe for concurrent use.
type Sink interface{ Send(Event) }

// Sinks sends each event to all of its members.
type Sinks []Sink

// Send implements Sink.
func (s Sinks) Send(event Event) {
	for _, sink := range s {
		sink.Send(event)
	}
}

// SinkFunc makes a function a Sink.
type SinkFunc func(Event)

// Send implements Sink.
func (f SinkFunc) Send(event Event) { f(event) }

// Stamp gives each event its run's id and the time of day, and passes it on.
type Stamp struct {
	RunID string
	Next  Sink
}

// NewRunID returns an id that is short enough to type.
func NewRunID() string {
	const length = 10
	return strings.ToLower(rand.Text()[:length])
}

// Send implements Sink.
func (s Stamp) Send(event Event) {
	header := event.header()
	header.RunID = s.RunID
	header.Clock = time.Now().UTC().Truncate(time.Millisecond)
	s.Next.Send(event)
}

// Log writes each event as a line of JSON, in one write. Out keeps its own errors.
type Log struct{ Out io.Writer }

// Send implements Sink.
func (l Log) Send(event Event) {
	switch event.(type) {
	case *Notice, *Session:
	default:
		_ = NewEncoder(l.Out).Encode(event)
	}
}

// NewEncoder returns a JSON encoder that leaves <, > and & as they are.
func NewEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
