package watch

import (
	"bytes"
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// maxEventText keeps a huge result from slowing the verdict. Errors are far shorter.
const maxEventText = 16 << 10

const noReason = "no reason given"

// IsEvent reports whether a line is one of the harness's JSON events, and whether one that a run starts with.
func (r *Rules) IsEvent(line []byte) (isEvent, opens bool) {
	line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("["))
	rule := r.Stream.ruleFor(line)
	isEvent = bytes.HasPrefix(line, []byte("{")) && rule != nil
	return isEvent, isEvent && (rule.Means == Neutral || rule.Means == TurnBegan || rule.Task != "")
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
	defer w.putOffEnding(now)
	field := func(path string) gjson.Result { return gjson.GetBytes(event, path) }
	switch {
	case rule.Means == Neutral:
	case rule.Means == TurnBegan:
		s.finished = false
		w.turnSinceFailure = true
	case rule.Means == TaskStarted:
		s.tasks.start(field(rule.Task).String())
	case rule.Means == TaskEnded:
		s.tasks.end(field(rule.Task).String())
	case rule.Means == TasksListed:
		s.tasks.list(int(field(rule.Task).Int()))
	case rule.Means == Progress && s.warning == nil:
		w.progress(event, rule)
	case field(w.rules.Stream.Subagent).String() != "":
		w.explainEvent(event, "subagent's")
	case rule.Means == Progress:
		w.progress(event, rule)
	default:
		w.ownEvent(now, rule, field)
	}
}

// progress shows that the harness has got over whatever it complained of before.
func (w *Watcher) progress(event []byte, rule *EventRule) {
	s := &w.stream
	w.retries = retries{}
	s.warning = nil
	s.hint = diagnosis{}
	s.plain.clear()
	s.stderr.clear()
	w.explainEvent(event, rule.Type)
}

// firstText returns the first field that is set. The items of a list are joined, but for noise.
func (s *Stream) firstText(paths []string, field func(path string) gjson.Result) string {
	for _, path := range paths {
		var items []string
		value := field(path)
		for _, item := range value.Array() {
			if !value.IsArray() || !s.Noise.Matches(item.String()) {
				items = append(items, item.String())
			}
		}
		if text := strings.Join(items, "\n"); text != "" {
			return text[:min(len(text), maxEventText)]
		}
	}
	return ""
}

func (w *Watcher) ownEvent(now time.Duration, rule *EventRule, field func(path string) gjson.Result) {
	s, text, status := &w.stream, w.rules.Stream.firstText(rule.Text, field), int(field(rule.Status).Int())
	s.denials = max(s.denials, int(field(rule.Denials).Int()))
	if code := w.rules.Stream.firstText(rule.Code, field); w.rules.Stream.Codes[code] != "" && !s.hint.isExact() {
		s.hint = diagnosis{class: w.rules.Stream.Codes[code], pattern: code}
	}
	switch rule.Means {
	case Retried:
		retry := &Retry{Cause: text, Attempt: int(field(rule.Attempt).Int()), Max: int(field(rule.Max).Int())}
		if status != 0 {
			retry.Cause = field(rule.Status).Raw + " " + text
		}
		w.retrying(now, *cmp.Or(retryOf(w.rules.Stream.Retry, text), retry))
	case Succeeded:
		s.finished, s.warning, s.hint = true, nil, diagnosis{}
		w.recover(now)
	case Failed:
		failure := w.eventFailure(text, status)
		s.finished = true
		w.note(Note{Counted: true, Text: failure.Text, Why: "the final " + rule.Type + " event reports an error"}, true)
		w.fail(now, failure)
	default:
		if rule.Means == Warned && w.rules.Stream.Noise.Matches(text) {
			return
		}
		failure := w.eventFailure(text, status)
		s.finished, s.warning = s.finished || rule.Means == Ended, &failure
	}
}

// isExact is true of the codes that say more than an HTTP status: a 429 may be a throttle, a used-up allowance or an empty account.
func (d diagnosis) isExact() bool { return d.class.Policy().Stops && d.class != Auth }

func (s *Stream) isVague(text string) bool {
	return text == "" || text == noReason || s.Vague.Matches(text)
}

// eventFailure trusts the words first, since most codes lump several classes together.
func (w *Watcher) eventFailure(text string, status int) Failure {
	s := &w.stream
	if s.warning != nil && w.rules.Stream.isVague(text) {
		text = s.warning.Text
	}
	failure := w.rules.failureOf(cmp.Or(text, noReason), ByEvents)
	switch byStatus := diagnoseStatus(status); {
	case s.hint.isExact() && (failure.Class == Other || failure.Class == RateLimit):
		failure.Class, failure.Pattern = s.hint.class, s.hint.pattern
	case failure.Class != Other:
	case byStatus.class != Other:
		failure.Class, failure.Pattern = byStatus.class, byStatus.pattern
	case s.hint.class != "":
		failure.Class, failure.Pattern = s.hint.class, s.hint.pattern
	}
	return failure
}
