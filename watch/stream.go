package watch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"
)

// MaxLine is the longest JSON line that is read. A longer one is passed over and counted.
const MaxLine = 64 << 20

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
	plain    plainText

	events, malformed int
	finished          bool     // the newest turn has had its final event
	warning           *Failure // explains a failed exit
	code              string   // the error code that came with the warning
	denials           int
}

// Counts returns how many lines were events, and how many were malformed and passed over.
func (w *Watcher) Counts() (events, malformed int) { return w.stream.events, w.stream.malformed }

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
	case trimmed[0] == '{', bytes.Contains(trimmed, []byte(`":`)): // a cut event may hold a tool result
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

// IsEvent reports whether a line is one of the harness's JSON events.
func (r *Rules) IsEvent(line []byte) bool {
	line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("["))
	return bytes.HasPrefix(line, []byte("{")) && r.Stream.ruleFor(line) != nil
}

func (s *Stream) ruleFor(event []byte) *EventRule {
	kind := gjson.GetBytes(event, "type").Str
	for i := range s.Events {
		rule := &s.Events[i]
		if rule.Type != kind {
			continue
		}
		if rule.Where == "" {
			return rule
		}
		if value := gjson.GetBytes(event, rule.Where); value.Exists() && rule.Is.Matches(value.String()) {
			return rule
		}
	}
	return nil
}

func (w *Watcher) event(now time.Duration, event []byte) {
	s, rule := &w.stream, w.rules.Stream.ruleFor(event)
	if rule == nil {
		return
	}
	s.events++
	field := func(path string) gjson.Result { return gjson.GetBytes(event, path) }
	switch {
	case rule.Means == Neutral:
	case rule.Means == TurnBegan:
		s.finished = false
	case rule.Means == Progress:
		w.retries, s.warning, s.code = retries{}, nil, ""
		w.explainEvent(event, rule.Type)
	case field(w.rules.Stream.Subagent).String() != "":
		w.explainEvent(event, "subagent's")
	default:
		w.ownEvent(now, rule, field)
	}
}

// maxEventText keeps a huge result from slowing the verdict. Errors are far shorter.
const maxEventText = 16 << 10

func (w *Watcher) ownEvent(now time.Duration, rule *EventRule, field func(path string) gjson.Result) {
	s := &w.stream
	var text string
	for _, path := range rule.Text {
		text = cmp.Or(text, field(path).String())
	}
	text = text[:min(len(text), maxEventText)]
	s.denials = max(s.denials, int(field(rule.Denials).Int()))
	status := int(field(rule.Status).Int())
	if rule.Means == Retried {
		retry := &Retry{Cause: text, Attempt: int(field(rule.Attempt).Int()), Max: int(field(rule.Max).Int())}
		if status != 0 {
			retry.Cause = field(rule.Status).Raw + " " + text
		}
		w.retrying(now, *cmp.Or(retryOf(w.rules.Stream.Retry, text), retry))
		return
	}
	if rule.Means == Succeeded {
		s.finished, s.warning = true, nil
		w.recover(now)
		return
	}
	s.code = cmp.Or(field(rule.Code).String(), s.code)
	failure := w.eventFailure(text, status)
	if s.finished = s.finished || rule.Means != Warned; rule.Means == Failed {
		w.note(Note{Counted: true, Text: failure.Text, Why: "the final " + rule.Type + " event reports an error"}, true)
		w.fail(now, failure)
	} else {
		s.warning = &failure
	}
}

// eventFailure trusts the words first: the codes lump usage limits with rate limits.
func (w *Watcher) eventFailure(text string, status int) Failure {
	failure := w.rules.failureOf(cmp.Or(text, "no reason given"), ByEvents)
	byStatus, byCode := diagnoseStatus(status), w.rules.Stream.Codes[w.stream.code]
	switch {
	case failure.Class != Other:
	case byStatus.class != Other:
		failure.Class, failure.Pattern = byStatus.class, byStatus.pattern
	case byCode != "":
		failure.Class, failure.Pattern = byCode, w.stream.code
	}
	return failure
}
