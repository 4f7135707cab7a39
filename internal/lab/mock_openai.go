package lab

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

var openAI = api{sideAnswer: openAISideAnswer, refusals: openAIRefusals, answer: openAIAnswer}

// The agent's own requests never ask for structured output.
func openAISideAnswer(_ string, request gjson.Result) (string, bool) {
	schema := request.Get("text.format.schema")
	return sample(schema), schema.Exists()
}

func openAIRefusals(reply Reply) map[Fault]refusal {
	const usageLimit = `{"error":{"type":"usage_limit_reached","message":"The usage limit has been reached",` +
		`"plan_type":"plus","resets_at":%d}}`
	// Sent as a 429, it would reach the user of Codex 0.153.4 or older as nothing but that status.
	const noCredit = `{"type":"response.failed","response":{"status":"failed",` +
		`"error":{"code":"insufficient_quota","message":"You exceeded your current quota."}}}`
	return map[Fault]refusal{
		BadKey:      openAIRefusal(401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided."),
		NoCredit:    {status: http.StatusOK, body: noCredit},
		Throttled:   openAIRefusal(429, "requests", "rate_limit_exceeded", "Rate limit reached for requests per min."),
		Unavailable: openAIRefusal(503, "server_error", "", "The engine is currently overloaded."),
		LimitHit:    {status: 429, body: fmt.Sprintf(usageLimit, reply.resetsAt().Unix())},
	}
}

func openAIRefusal(status int, kind, code, message string) refusal {
	body := fmt.Sprintf(`{"error":{"type":%q,"code":%q,"message":%q}}`, kind, code, message)
	return refusal{status: status, body: body}
}

type openAIEvent struct {
	Type   string     `json:"type"`
	Item   openAIItem `json:"item,omitzero"`
	ItemID string     `json:"item_id,omitempty"`
	Delta  *string    `json:"delta,omitempty"`
}

// openAIItem is a message or a tool call.
type openAIItem struct {
	Type      string       `json:"type"`
	ID        string       `json:"id"`
	Role      string       `json:"role,omitempty"`
	Content   []openAIText `json:"content,omitzero"`
	CallID    string       `json:"call_id,omitempty"`
	Name      string       `json:"name,omitempty"`
	Arguments string       `json:"arguments,omitempty"`
}

type openAIText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// execArguments is the input of Codex's shell tool.
type execArguments struct {
	Command       string `json:"cmd"`
	Permissions   string `json:"sandbox_permissions,omitempty"`
	Justification string `json:"justification,omitempty"`
}

func openAIAnswer(w http.ResponseWriter, _ string, _ gjson.Result, reply Reply) {
	const (
		created   = `{"type":"response.created","response":{"id":"resp_%s"}}`
		completed = `{"type":"response.completed","response":{"id":"resp_%s","usage":%s}}`
		usage     = `{"input_tokens":100,"output_tokens":20,"total_tokens":120}`
	)
	id := rand.Text()
	output := openAIMessage(id, reply.Text)
	if reply.Shell != "" {
		output = openAIToolCall(id, reply.Shell)
	}
	events := []string{fmt.Sprintf(created, id)}
	for _, event := range output {
		events = append(events, toJSON(event))
	}
	events = append(events, fmt.Sprintf(completed, id, usage))
	sendEvents(w, events)
}

func openAIMessage(id, text string) []openAIEvent {
	item := openAIItem{Type: "message", ID: "msg_" + id, Role: "assistant", Content: []openAIText{}}
	events := []openAIEvent{{Type: "response.output_item.added", Item: item}}
	for _, word := range words(text) {
		events = append(events, openAIEvent{Type: "response.output_text.delta", ItemID: item.ID, Delta: &word})
	}
	item.Content = []openAIText{{Type: "output_text", Text: text}}
	return append(events, openAIEvent{Type: "response.output_item.done", Item: item})
}

func openAIToolCall(id, command string) []openAIEvent {
	arguments := execArguments{Command: command}
	if strings.HasSuffix(command, marker) { // Codex asks only before a command that leaves its sandbox
		arguments.Permissions = "require_escalated"
		arguments.Justification = "May I write a file?"
	}
	item := openAIItem{
		Type:      "function_call",
		ID:        "fc_" + id,
		CallID:    "call_" + id,
		Name:      "exec_command",
		Arguments: toJSON(arguments),
	}
	return []openAIEvent{{Type: "response.output_item.done", Item: item}}
}
