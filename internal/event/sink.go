package event

import (
	"encoding/json"
	"io"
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

// Log writes each event as a line of JSON, in one write. Out keeps its own errors.
type Log struct{ Out io.Writer }

// Send implements Sink.
func (l Log) Send(event Event) {
	if _, isNotice := event.(*Notice); !isNotice {
		_ = NewEncoder(l.Out).Encode(event)
	}
}

// NewEncoder returns a JSON encoder that leaves <, > and & as they are.
func NewEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
