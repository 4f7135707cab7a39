package event

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tackup/internal/plain"
)

var (
	// [{"error":
	jsonStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[?\s*\{\s*["']`) })
	// "message": "Invalid key"
	// 'message': 'Invalid key'
	messageField = sync.OnceValue(func() *regexp.Regexp {
		const name = `["'](?:message|msg|detail|raw|error|error_description)["']\s*:\s*`
		return regexp.MustCompile(name + `(?:"((?:[^"\\]|\\.)+)|'([^']+))`)
	})
)

// withoutJSON puts the message of an API's error in place of the JSON around it. The JSON may be
// cut short, wrapped by a screen, or nested in a string. Of several messages, one that holds pattern wins.
func withoutJSON(text, pattern string) string {
	const deepest = 4
	for range deepest {
		start := jsonStart().FindStringIndex(text)
		if start == nil {
			break
		}
		message := messageIn(plain.OneLine(text[start[0]:]), pattern)
		if message == "" {
			break
		}
		lead := strings.TrimSpace(text[:start[0]])
		text = strings.TrimSpace(strings.TrimPrefix(lead, "[") + " " + message)
	}
	return text
}

func messageIn(object, pattern string) string {
	first := ""
	for _, field := range messageField().FindAllStringSubmatch(object, -1) {
		message := gjson.Parse(`"`+field[1]+`"`).Str + field[2]
		if strings.Contains(strings.ToLower(message), strings.ToLower(pattern)) {
			return message
		}
		if first == "" {
			first = message
		}
	}
	return first
}
