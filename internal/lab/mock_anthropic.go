package lab

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

var anthropic = api{sideAnswer: anthropicSideAnswer, refusals: anthropicRefusals, answer: anthropicAnswer}

// Only the agent's own requests offer tools, apart from those with which 2.0.77 warms up its subagents.
func anthropicSideAnswer(_ string, request gjson.Result) (string, bool) {
	answer := struct {
		Title string `json:"title"`
	}{Title: prompt}
	isWarmup := strings.Contains(request.Get("messages.0.content").Raw, `"Warmup"`)
	return toJSON(answer), isWarmup || !request.Get("tools.0").Exists()
}

func anthropicRefusals(reply Reply) map[Fault]refusal {
	noRetry := map[string]string{"x-should-retry": "false"}
	return map[Fault]refusal{
		BadKey: {
			status:  401,
			body:    anthropicError("authentication_error", "invalid x-api-key"),
			headers: noRetry,
		},
		NoCredit: {
			status: 400,
			body: anthropicError("invalid_request_error",
				"Your credit balance is too low to access the Anthropic API."),
			headers: noRetry,
		},
		Throttled: {
			status: 429,
			body: anthropicError("rate_limit_error",
				"This request would exceed the rate limit for your organization."),
		},
		Unavailable: {
			status: 529,
			body:   anthropicError("overloaded_error", "Overloaded"),
		},
		LimitHit: {
			status: 429,
			body:   anthropicError("rate_limit_error", "This request would exceed your account's rate limit."),
			headers: map[string]string{
				"anthropic-ratelimit-unified-status":               "rejected",
				"anthropic-ratelimit-unified-representative-claim": "five_hour",
				"anthropic-ratelimit-unified-reset":                strconv.FormatInt(reply.resetsAt().Unix(), 10),
				"retry-after":                                      "10800",
			},
		},
	}
}

func anthropicError(kind, message string) string {
	return fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q}}`, kind, message)
}

type anthropicMessage struct {
	ID         string           `json:"id"`
	Type       string           `json:"type"`
	Role       string           `json:"role"`
	Model      string           `json:"model"`
	Content    []anthropicBlock `json:"content"`
	StopReason *string          `json:"stop_reason"`
	Usage      json.RawMessage  `json:"usage"`
}

// anthropicBlock is a block of content, or a delta that adds to one.
type anthropicBlock struct {
	Type        string          `json:"type"`
	Text        *string         `json:"text,omitempty"`
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name,omitempty"`
	Input       json.RawMessage `json:"input,omitempty"`
	PartialJSON string          `json:"partial_json,omitempty"`
}

// anthropicContent is a reply in both its forms: whole, and as an empty start that deltas fill.
type anthropicContent struct {
	whole      anthropicBlock
	start      anthropicBlock
	deltas     []anthropicBlock
	stopReason string
}

func anthropicAnswer(w http.ResponseWriter, _ string, request gjson.Result, reply Reply) {
	content := anthropicText(reply.Text)
	if reply.Shell != "" {
		content = anthropicToolCall(reply.Shell)
	}
	message := anthropicMessage{
		ID:      "msg_" + rand.Text(),
		Type:    "message",
		Role:    "assistant",
		Model:   request.Get("model").Str,
		Content: []anthropicBlock{},
		Usage:   json.RawMessage(`{"input_tokens":100,"output_tokens":20}`),
	}
	if request.Get("stream").Bool() {
		sendEvents(w, anthropicEvents(message, content))
		return
	}
	message.Content = append(message.Content, content.whole)
	message.StopReason = &content.stopReason
	sendJSON(w, http.StatusOK, toJSON(message))
}

func anthropicText(text string) anthropicContent {
	content := anthropicContent{
		whole:      anthropicBlock{Type: "text", Text: &text},
		start:      anthropicBlock{Type: "text", Text: new("")},
		stopReason: "end_turn",
	}
	for _, word := range words(text) {
		content.deltas = append(content.deltas, anthropicBlock{Type: "text_delta", Text: &word})
	}
	return content
}

func anthropicToolCall(command string) anthropicContent {
	input := toJSON(shellArguments{Command: command})
	start := anthropicBlock{Type: "tool_use", ID: "toolu_" + rand.Text(), Name: "Bash", Input: json.RawMessage("{}")}
	whole := start
	whole.Input = json.RawMessage(input)
	return anthropicContent{
		whole:      whole,
		start:      start,
		deltas:     []anthropicBlock{{Type: "input_json_delta", PartialJSON: input}},
		stopReason: "tool_use",
	}
}

func anthropicEvents(message anthropicMessage, content anthropicContent) []string {
	const (
		messageStart = `{"type":"message_start","message":%s}`
		blockStart   = `{"type":"content_block_start","index":0,"content_block":%s}`
		blockDelta   = `{"type":"content_block_delta","index":0,"delta":%s}`
		blockStop    = `{"type":"content_block_stop","index":0}`
		messageDelta = `{"type":"message_delta","delta":{"stop_reason":%q},"usage":{"output_tokens":20}}`
		messageStop  = `{"type":"message_stop"}`
	)
	events := []string{
		fmt.Sprintf(messageStart, toJSON(message)),
		fmt.Sprintf(blockStart, toJSON(content.start)),
	}
	for _, delta := range content.deltas {
		events = append(events, fmt.Sprintf(blockDelta, toJSON(delta)))
	}
	return append(events, blockStop, fmt.Sprintf(messageDelta, content.stopReason), messageStop)
}
