package replay

import (
	"bytes"

	"tackup/harnesses"
	"tackup/watch"
)

// logFormat is what a file that is no recording holds, in the words of a message.
type logFormat string

const (
	jsonLines   logFormat = "the harness's JSON lines"
	plainText   logFormat = "plain text"
	foreignJSON logFormat = "JSON, but not this harness's events"
	binary      logFormat = "not text"
	bareReturns logFormat = "text whose lines end in CR alone"
	empty       logFormat = "empty"
)

// startsAsJSON matches `{"a":1}`, `[{"a":1}]`, and a recording that has lost its header: `[0.5, "o", "hi"]`.
const startsAsJSON watch.Pattern = `^(?:\{|\[\s*[{\[]|\[[\d.]+,)`

// linesBeforeEvents is how many lines of a CLI's chatter may come before its first event.
// Further down, a line like an event is something that a plain transcript quotes.
const linesBeforeEvents = 50

// formatOf judges a file by its start.
func formatOf(head []byte, harness harnesses.Harness, wentWell bool) logFormat {
	head = bytes.TrimSpace(head)
	if bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\n")) && !looksBinary(head) {
		return bareReturns
	}
	seen := 0
	rest := head
	for line := range bytes.Lines(head) {
		// The answer of a run that went well may quote an event, but not on its first line.
		mayBeQuoted := wentWell && seen > 0 && head[0] != '{' && head[0] != '['
		isEvent, opens := harness.Rules.IsEvent(eventAt(line, rest))
		rest = rest[len(line):]
		if opens || isEvent && !mayBeQuoted {
			return jsonLines
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			seen++
		}
		if seen == linesBeforeEvents || harness.Rules.Stream.Section.Matches(string(line)) {
			break
		}
	}
	switch {
	case len(head) == 0:
		return empty
	case looksBinary(head):
		return binary
	case startsAsJSON.Matches(string(head[:min(len(head), 100)])):
		return foreignJSON
	}
	return plainText
}

// eventAt returns the text in which an event that starts on line would lie. rest starts with line.
func eventAt(line, rest []byte) []byte {
	if string(bytes.TrimSpace(line)) == "{" {
		return rest
	}
	return line
}

// firstEvent returns where the first of a harness's events starts in text, or -1.
func firstEvent(text []byte, harness harnesses.Harness) int {
	start := 0
	for line := range bytes.Lines(text) {
		if isEvent, _ := harness.Rules.IsEvent(eventAt(line, text[start:])); isEvent {
			return start
		}
		start += len(line)
	}
	return -1
}

// looksBinary allows for a few stray bytes, such as a character that was cut.
func looksBinary(head []byte) bool {
	const tolerance = 10 // one byte in this many
	return bytes.IndexByte(head, 0) >= 0 || len(head)-len(bytes.ToValidUTF8(head, nil)) > len(head)/tolerance
}
