package watch

import (
	"slices"
	"strconv"
	"strings"

	"tackup/internal/plain"
)

const (
	// API Error: 429
	// unexpected status 401 Unauthorized
	httpStatus Pattern = `(?i)(?:^|(?:error(?: \(.*?\))?|status|code|rejected|http|repeated)\W{1,5})` +
		`(?P<status>4[0-2]\d|50[0-4]|52\d)\b`

	// resets 6:34am (UTC)
	// Try again at Jun 18th, 2026 8:41 AM.
	// Claude AI usage limit reached|1800000000
	resetTime Pattern = `(?i)(?:(?:resets?(?: at| after| in| on)?|try again (?:at|in)|regain access on|come back in|` +
		`automatically at) |limit reached\||"resets_at": ?)` +
		`(?P<time>\d{10}\b|(?:\w{3,9},? (?:at )?){0,2}\d[^·∙;\]"—]*?(?:\.\s|\.?$|\.?\s*[·∙;\]"—]))`

	// 2026-08-09 00:00 UTC)
	unopenedBracket Pattern = `^(?P<time>[^()]*)\)`
)

// diagnosis is a class and the words that gave it.
type diagnosis struct {
	class   Class
	pattern string
}

// classify names the class of text that is known to be a failure. What a message says beats the
// generic words around it, which beat its HTTP status.
func (r *Rules) classify(text string) diagnosis {
	haystack := fold(text)
	best, found := search(haystack, isSpecific, r.Custom, r.Messages, providerMessages)
	// A server's fault may speak of the model, and is still no reason to pick another.
	if found && (best.class != Model || statusIn(text) < 500) {
		return best
	}
	generic, _ := search(haystack, isGeneric, r.Messages, providerMessages)
	network, _ := search(haystack, isAny, networkMessages)
	for _, candidate := range []diagnosis{generic, diagnoseStatus(statusIn(text)), network} {
		if candidate.class != Other {
			return candidate
		}
	}
	return generic
}

// statusIn returns zero if text names no HTTP status.
func statusIn(text string) int { return numberOf(httpStatus.Group(plain.OneLine(text), "status")) }

func isSpecific(message Message) bool { return !message.Generic }
func isGeneric(message Message) bool  { return message.Generic }
func isAny(Message) bool              { return true }

// search returns the first wanted message that occurs. A generic one of class Other gives way to
// any later one, since it often wraps the real cause.
func search(haystack folded, wanted func(Message) bool, tables ...[]Message) (best diagnosis, found bool) {
	best.class = Other
	for _, message := range slices.Concat(tables...) {
		if !wanted(message) {
			continue
		}
		phrase, occurs := message.phraseIn(haystack)
		switch {
		case !occurs:
		case message.Class != Other || !message.Generic:
			return diagnosis{class: message.Class, pattern: phrase}, true
		case !found:
			best.pattern = phrase
			found = true
		}
	}
	return best, found
}

func (m Message) phraseIn(haystack folded) (phrase string, occurs bool) {
	for _, phrase := range m.Phrases {
		if _, _, found := haystack.find(phrase); found {
			return phrase, m.Like == "" || m.Like.Matches(plain.OneLine(string(haystack)))
		}
	}
	return "", false
}

var statusClasses = map[int]Class{
	401: Auth, 402: Billing, 403: Permission, 404: Model, 407: Network, 408: Network, 413: Context, 429: RateLimit,
}

func diagnoseStatus(status int) diagnosis {
	class, known := statusClasses[status]
	switch {
	case status >= 500:
		class = Overloaded
	case !known:
		return diagnosis{class: Other}
	}
	return diagnosis{class: class, pattern: strconv.Itoa(status)}
}

// startsAsError reports whether text begins as an error does. Hooks and side
// features share the harness's glyph, but put their own name first.
func (r *Rules) startsAsError(text string) bool {
	haystack := fold(text)
	_, isCustom := search(haystack, isAny, r.Custom)
	if isCustom || r.Layout.Opener.Matches(plain.OneLine(text)) {
		return true
	}
	if r.Layout.AnyKnown {
		return r.classify(text).class != Other
	}
	for _, message := range slices.Concat(r.Messages, providerMessages, networkMessages) {
		if slices.ContainsFunc(message.Phrases, haystack.startsWith) {
			return true
		}
	}
	return false
}

// failureOf builds the failure that text describes.
func (r *Rules) failureOf(text string, evidence Evidence) Failure {
	found := r.classify(text)
	failure := Failure{Class: found.class, Evidence: evidence, Pattern: found.pattern, Text: text}
	if found.class == UsageLimit || found.class == RateLimit {
		failure.Resets = trimBracket(strings.TrimRight(resetTime.Group(plain.OneLine(text), "time"), `. ·∙;]"—`))
	}
	return failure
}

// trimBracket drops a closing bracket that belongs to the text around the time.
func trimBracket(time string) string {
	if unopened := unopenedBracket.Group(time, "time"); unopened != "" {
		return unopened
	}
	return time
}
