package watch

import (
	"slices"
	"strconv"
)

// apiMessages come from the APIs and the network, and so through any harness.
var apiMessages = []Message{
	{Class: Permission, Phrases: []string{
		"does not have permission", "insufficient permissions", "Missing scopes", "Request not allowed",
		"Access blocked by Cloudflare", "location is not supported", "territory not supported", "permission_error",
	}},
	{Class: Auth, Phrases: []string{
		"Not logged in", "Invalid API key", "Incorrect API key", "Missing API key", "API key not valid", "API key not found",
		"API key expired", "invalid x-api-key", "invalid_api_key", "invalid_grant", "authentication_error",
		"Invalid authentication credentials", "token has expired", "token is expired", "organization has been disabled",
		"security token included in the request", "Could not load the default credentials",
	}},
	{Class: Billing, Phrases: []string{
		"Credit balance is too low", "Credit balance too low", "insufficient_quota", "out of credits", "billing_error",
	}},
	{Class: Model, Phrases: []string{"model_not_found", "model identifier is invalid"}},
	{Class: Model, Like: `\bmodels?\b`, Phrases: []string{"does not exist", "is not supported", "was not found", "is not found", "is not available"}},
	{Class: RateLimit, Phrases: []string{"rate limit", "rate_limit", "Too Many Requests", "Resource has been exhausted"}},
	{Class: Overloaded, Phrases: []string{
		"overloaded", "at capacity", "high demand", "high load", "No capacity available", "Internal server error",
		"Service Unavailable", "server_error", "error occurred while processing your request",
	}},
}

// networkMessages rank below an HTTP status, which shows that the server was reached.
var networkMessages = []Message{{Class: Network, Phrases: []string{
	"Connection refused", "Connection failed", "Connection error", "Connection dropped", "Connection lost",
	"Connection closed", "Connection reset", "Request timed out", "Unable to connect", "fetch failed", "Socket is closed",
	"socket hang up", "error sending request", "stream disconnected", "waiting for network", "SSL certificate",
	"ECONNREFUSED", "ECONNRESET", "ENOTFOUND", "ETIMEDOUT", "EHOSTUNREACH", "EAI_AGAIN",
}}}

const (
	httpStatus Pattern = `(?i)(?:^|(?:error(?: \(.*?\))?|status|code|rejected|http|repeated)\W{1,5})(?P<status>4[0-2]\d|50[0-4]|52\d)\b`
	resetTime  Pattern = `(?i)(?:resets?(?: at| after)?|try again (?:at|in)) (?P<time>(?:\w{3,9} )?\d[^·;\]"]*?)(?:\.\s|\.?$|\s*[·;\]"])`
)

// diagnosis is a class and the words that gave it.
type diagnosis struct {
	class   Class
	pattern string
}

// classify names the class of text that is known to be a failure.
func (r *Rules) classify(text string) diagnosis {
	haystack := fold(text)
	status, _ := strconv.Atoi(httpStatus.Group(oneLine(text), "status"))
	// A server's fault may speak of the model, and is still no reason to pick another.
	if d, _ := search(haystack, r.Custom, r.Messages, apiMessages); d.class != Other && (d.class != Model || status < 500) {
		return d
	}
	if d := diagnoseStatus(status); d.class != Other {
		return d
	}
	d, _ := search(haystack, r.Custom, networkMessages, r.Messages)
	return d
}

// search returns the first message that occurs. One of class Other gives way to
// any later one, since it often wraps the real cause.
func search(haystack folded, tables ...[]Message) (best diagnosis, found bool) {
	best.class = Other
	for _, message := range slices.Concat(tables...) {
		for _, phrase := range message.Phrases {
			if _, _, ok := haystack.find(phrase); !ok || message.Like != "" && !message.Like.Matches(oneLine(string(haystack))) {
				continue
			}
			if message.Class != Other {
				return diagnosis{class: message.Class, pattern: phrase}, true
			}
			if !found {
				best.pattern, found = phrase, true
			}
		}
	}
	return best, found
}

func diagnoseStatus(status int) diagnosis {
	class, known := map[int]Class{401: Auth, 402: Billing, 403: Permission, 404: Model, 408: Network, 429: RateLimit}[status]
	if status >= 500 {
		class = Overloaded
	} else if !known {
		return diagnosis{class: Other}
	}
	return diagnosis{class: class, pattern: strconv.Itoa(status)}
}

// startsAsError reports whether text begins as an error does. Hooks and side
// features share the harness's glyph, but put their own name first.
func (r *Rules) startsAsError(text string) bool {
	haystack := fold(text)
	if _, custom := search(haystack, r.Custom); custom || r.Layout.Opener.Matches(oneLine(text)) {
		return true
	}
	for _, message := range slices.Concat(r.Messages, apiMessages, networkMessages) {
		for _, phrase := range message.Phrases {
			if start, _, ok := haystack.find(phrase); ok && start == 0 {
				return true
			}
		}
	}
	return false
}

// failureOf builds the failure that text describes.
func (r *Rules) failureOf(text string, evidence Evidence) Failure {
	d := r.classify(text)
	failure := Failure{Class: d.class, Evidence: evidence, Pattern: d.pattern, Text: text}
	if d.class == UsageLimit || d.class == RateLimit {
		failure.Resets = trimBracket(resetTime.Group(oneLine(text), "time"))
	}
	return failure
}

// trimBracket drops a closing bracket that belongs to the text around the time.
func trimBracket(time string) string {
	if unopened := Pattern(`^(?P<time>[^()]*)\)`).Group(time, "time"); unopened != "" {
		return unopened
	}
	return time
}
