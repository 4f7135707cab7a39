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

// firstEvents are those in which a session is named.
const firstEvents = 20

const noReason = "no reason given"

// jsonEvent is one valid JSON object.
type jsonEvent []byte

// field returns nothing for the empty path.
func (e jsonEvent) field(path string) gjson.Result {
	if path == "" {
		return gjson.Result{}
	}
	return gjson.GetBytes(e, path)
}

// IsEvent reports whether text starts with one of the harness's JSON events, and whether a run starts with such a one.
func (r *Rules) IsEvent(text []byte) (isEvent, opens bool) {
	text = bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(text), []byte("[")))
	if !bytes.HasPrefix(text, []byte("{")) {
		return false, false
	}
	rule := r.Stream.ruleFor(text)
	if rule == nil {
		return false, false
	}
	return true, rule.Means == Neutral || rule.Means == TurnBegan || rule.Task != ""
}

func (s *Stream) ruleFor(event jsonEvent) *EventRule {
	kind := event.field("type").Str
	var path string // rules that follow each other often look at the same field
	var value gjson.Result
	for i := range s.Events {
		rule := &s.Events[i]
		if rule.Type != kind {
			continue
		}
		if rule.Where != path {
			path = rule.Where
			value = event.field(path)
		}
		if path == "" || value.Exists() && rule.Is.Matches(value.String()) {
			return rule
		}
	}
	return nil
}

func (w *Watcher) event(now time.Duration, event jsonEvent) {
	s := &w.stream
	rule := w.rules.Stream.ruleFor(event)
	if rule == nil {
		return
	}
	s.events++
	if s.session == "" && (s.events < firstEvents || rule.Means >= Ended) || rule.Means == TurnBegan {
		s.session = cmp.Or(event.field(w.rules.Stream.Session).Str, s.session)
	}
	w.eventHeadway(now, event, rule)
	switch {
	case rule.Means == Neutral:
	case rule.Means == TurnBegan:
		s.began = true
		s.finished = false
		s.mayBeOver = false
		w.turnSinceFailure = true
	case rule.Means == Paused:
		s.mayBeOver = true
	case rule.Means == TaskStarted:
		s.tasks.start(event.field(rule.Task).String())
	case rule.Means == TaskEnded:
		s.tasks.end(event.field(rule.Task).String())
	case rule.Means == TasksListed:
		s.tasks.list(int(event.field(rule.Task).Int()))
	case rule.Means == Progress && s.warning == nil: // the usual case, which need not ask whose it is
		w.progress(now, event, rule)
	case event.field(w.rules.Stream.Subagent).String() != "":
		w.explainEvent(event, "subagent's")
	case rule.Means == Progress:
		w.progress(now, event, rule)
	default:
		w.ownEvent(now, event, rule)
	}
}

// progress shows that the harness has got over whatever it complained of before.
func (w *Watcher) progress(now time.Duration, event jsonEvent, rule *EventRule) {
	s := &w.stream
	w.retries = retries{}
	s.began = true
	s.resetsAt = time.Time{}
	s.warning = nil
	s.hint = diagnosis{}
	s.plain.clear()
	s.stderr.clear()
	w.recoverFromEarly(now)
	s.work.output = s.work.output || !rule.IsInput
	if rule.IsDenial {
		s.work.denials++
	}
	w.explainEvent(event, rule.Type)
}

// firstText returns the first field that is set. The items of a list are joined, but for noise.
func (s *Stream) firstText(event jsonEvent, paths []string) string {
	for _, path := range paths {
		var items []string
		value := event.field(path)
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

func (w *Watcher) ownEvent(now time.Duration, event jsonEvent, rule *EventRule) {
	s := &w.stream
	rules := &w.rules.Stream
	text := cmp.Or(rules.firstText(event, rule.Text), rule.Says)
	status := int(event.field(rule.Status).Int())
	s.work.denials = max(s.work.denials, int(event.field(rule.Denials).Int()))
	if seconds := event.field(rule.ResetsAt).Int(); seconds > 0 {
		s.resetsAt = time.Unix(seconds, 0)
	}
	code := rules.firstText(event, rule.Code)
	if rules.Codes[code] != "" && !s.hint.isExact() {
		s.hint = diagnosis{class: rules.Codes[code], pattern: code}
	}
	switch {
	case rule.Means == Retried:
		w.retrying(now, rules.retryOf(event, rule, text))
	case rule.Means == Succeeded, rule.Means == Settled && s.warning == nil:
		w.succeed(now, event, rule, text)
	case rule.Means == Failed, rule.Means == Settled:
		failure := w.eventFailure(text, status)
		s.finished = true
		if w.hasFailedEarly() && failure.Class == Other { // such as that it was cancelled, by tackup
			return
		}
		w.note(Note{Counted: true, Text: failure.Text, Why: "the final event reports an error"})
		w.fail(now, failure)
	case rule.Means == Warned && rules.Noise.Matches(text):
	default:
		s.finished = s.finished || rule.Means == Ended
		s.warning = new(w.eventFailure(text, status))
	}
}

func (w *Watcher) succeed(now time.Duration, event jsonEvent, rule *EventRule, answer string) {
	s := &w.stream
	turns := event.field(rule.Turns)
	s.finished = true
	s.warning = nil
	s.hint = diagnosis{}
	s.work.noTurns = turns.Exists() && turns.Int() == 0 && !s.work.output
	s.work.output = s.work.output || !isBlank(answer)
	w.recover(now)
}

func (s *Stream) retryOf(event jsonEvent, rule *EventRule, text string) Retry {
	if retry := retryOf(s.Retry, text); retry != nil {
		return *retry
	}
	retry := Retry{Cause: text, Attempt: int(event.field(rule.Attempt).Int()), Max: int(event.field(rule.Max).Int())}
	if status := event.field(rule.Status); status.Int() != 0 {
		retry.Cause = status.Raw + " " + text
	}
	return retry
}

// isExact is true of the codes that say more than an HTTP status: a 429 may be a throttle, a
// used-up allowance or an empty account.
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
	byStatus := diagnoseStatus(status)
	switch {
	case s.hint.isExact() && (failure.Class == Other || failure.Class == RateLimit):
		failure.diagnose(s.hint)
	case failure.Class != Other, w.rules.isSpecificallyOther(text):
	case byStatus.class != Other:
		failure.diagnose(byStatus)
	case s.hint.class != "":
		failure.diagnose(s.hint)
	}
	if failure.Class == UsageLimit {
		failure.ResetsAt = s.resetsAt
	}
	return failure
}

func (f *Failure) diagnose(found diagnosis) {
	f.Class = found.class
	f.Pattern = found.pattern
}

// isSpecificallyOther is true of a known message that fits no class, such as a refusal of the content.
func (r *Rules) isSpecificallyOther(text string) bool {
	best, found := search(fold(text), isSpecific, r.Custom, r.Messages, providerMessages)
	return found && best.class == Other
}
