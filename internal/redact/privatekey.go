package redact

import (
	"regexp"
	"strings"
	"sync"
)

const (
	// keyPatience is how many lines of something else end a key. Its headers take up to that many.
	keyPatience = 8
	// minKeyLine is the shortest stretch that is taken for a key's body by its looks alone.
	minKeyLine   = 16
	maxKeyHeader = 48
)

var base64Chars = newCharset(alnumChars + "+/=")

// BEGIN OPENSSH PRIVATE KEY-----
// BEGIN PGP PRIVATE KEY BLOCK-----
// Private-Lines: 14
var keyHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:BEGIN[A-Z0-9 ]*PRIVATE ?KEY ?(?:BLOCK)? ?----|Private-Lines: \d)`)
})

// keyTracker follows private keys from line to line. After a header it masks only what looks like a key's body,
// so a mention of a header, or a key that is cut short, costs no other text. A line may have any prefix, such
// as that of a diff or a log.
type keyTracker struct {
	patience int  // the lines left in which a body may come; zero outside a key
	inBody   bool // the last stretch was a part of the body
	column   int  // where in its line that stretch started
}

func (k *keyTracker) begin() { *k = keyTracker{patience: keyPatience} }

func (k *keyTracker) find(text string) []span {
	if k.patience == 0 && !strings.Contains(text, "PRIVATE") && !strings.Contains(text, "Private-Lines") {
		return nil
	}
	var spans []span
	offset := 0
	for line := range strings.Lines(text) {
		if k.patience > 0 || strings.Contains(line, "PRIVATE") || strings.Contains(line, "Private-Lines") {
			spans = k.appendBody(spans, line, offset)
		}
		offset += len(line)
	}
	return spans
}

func (k *keyTracker) appendBody(spans []span, line string, offset int) []span {
	followsBody := k.inBody
	k.inBody = false
	k.patience = max(k.patience-1, 0)
	for start, end := nextStretch(line, 0); start < len(line); start, end = nextStretch(line, end) {
		stretch := line[start:end]
		header := keyHeaderAt(line[start:])
		switch {
		case header != "":
			k.begin()
			followsBody = false
			end = start + len(header)
		case stretch == "END":
			*k = keyTracker{}
		case k.patience == 0:
		case k.inBody && isBreak(line[spans[len(spans)-1].end-offset:start]) && isKeyTail(stretch, line[end:]):
			spans[len(spans)-1].end = offset + end
		case isKeyBody(stretch),
			strings.HasSuffix(line[:start], `\n`) && !readsAsWords(stretch), // cut short by a wrap
			followsBody && start <= k.column && isLastLine(stretch, line[end:], start == k.column):
			*k = keyTracker{patience: keyPatience, inBody: true, column: start}
			spans = append(spans, span{start: offset + start, end: offset + end, label: secretLabel})
		}
	}
	return spans
}

func keyHeaderAt(text string) string {
	if !strings.HasPrefix(text, "BEGIN") && !strings.HasPrefix(text, "Private-") {
		return ""
	}
	return keyHeader().FindString(text[:min(len(text), maxKeyHeader)])
}

// splitsKeyHeader reports whether a wrap between two rows lies inside the header of a key.
func splitsKeyHeader(above, below string) bool {
	above = above[max(len(above)-maxKeyHeader, 0):]
	joined := above + below[:min(len(below), maxKeyHeader)]
	start := strings.Index(joined, "BEGIN")
	return start >= 0 && start < len(above) && start+len(keyHeaderAt(joined[start:])) > len(above)
}

// nextStretch finds the next run of base64. It passes over escapes, so that masking breaks none.
func nextStretch(line string, from int) (start, end int) {
	start = from
	for start < len(line) && !base64Chars.has(line[start]) {
		start += escapeLength(line[start:])
	}
	start = min(start, len(line))
	end = start + len(base64Chars.prefix(line[start:]))
	for strings.HasPrefix(line[end:], `\/`) {
		end++
		end += len(base64Chars.prefix(line[end:]))
	}
	return start, end
}

// escapeLength is 1 if text starts with no escape.
func escapeLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\u`):
		return len(`\u000a`)
	case strings.HasPrefix(text, `\\n`):
		return len(`\\n`)
	case strings.HasPrefix(text, `\`):
		return len(`\n`)
	default:
		return 1
	}
}

// isBreak reports whether gap is what a line break becomes in a string, or in a shell's echo.
func isBreak(gap string) bool {
	return gap == " " || gap == "\r" || gap == `\n` || gap == `\r\n` || gap == `\\n`
}

func isKeyBody(stretch string) bool {
	if len(stretch) < minKeyLine || isHexID(stretch) {
		return false
	}
	return looksRandom(stretch) || uppers.count(stretch)*4 >= len(stretch)
}

// isKeyTail judges a stretch that comes right after a part of the body, on the same line.
func isKeyTail(stretch, rest string) bool {
	rest = strings.TrimLeft(rest, ` \rn`)
	return isKeyBody(stretch) || !readsAsWords(stretch) || strings.HasSuffix(stretch, "=") ||
		strings.HasPrefix(rest, "-----END")
}

// isLastLine judges a short stretch on the line after a part of the body. It may be the key's last line,
// or the first word after a key that was cut short.
func isLastLine(stretch, rest string, isAligned bool) bool {
	if strings.HasPrefix(rest, `\n`) {
		return true
	}
	isAlone := strings.Trim(rest, " \t\r\n\"'`,;+│") == ""
	isWord := readsAsWords(stretch) && firstWord(stretch) == stretch
	return isAligned && isAlone && !isWord
}
