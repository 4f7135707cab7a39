package lab

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
)

// chat is OpenAI's Chat Completions API, which most gateways speak too.
var chat = api{sideAnswer: chatSideAnswer, refusals: chatRefusals, answer: chatAnswer}

// Only the agent's own requests offer a shell.
func chatSideAnswer(_ string, request gjson.Result) (string, bool) {
	return prompt, shellToolOf(request) == ""
}

func shellToolOf(request gjson.Result) string {
	for _, name := range request.Get("tools.#.function.name").Array() {
		if name.Str == "bash" || name.Str == "run_shell_command" {
			return name.Str
		}
	}
	return ""
}

func chatRefusals(reply Reply) map[Fault]refusal {
	const noCredit = "You exceeded your current quota, please check your plan and billing details."
	limit := "Daily limit reached. It will reset at " + reply.resetsAt().UTC().Format(time.DateTime) + " UTC."
	refusals := openAIRefusals(reply)
	refusals[NoCredit] = openAIRefusal(429, "insufficient_quota", "insufficient_quota", noCredit)
	if reply.Late { // as OpenRouter sends it, which no CLI retries, so that the user can go on
		refusals[NoCredit] = openAIRefusal(402, "payment_required", "", "Insufficient credits.")
	}
	refusals[LimitHit] = openAIRefusal(429, "requests", "rate_limit_exceeded", limit)
	for fault, refused := range refusals {
		// This shortens the CLIs' retries.
		refused.headers = map[string]string{"retry-after-ms": "200", "retry-after": "1"}
		refusals[fault] = refused
	}
	return refusals
}

type chatMessage struct {
	Role      string     `json:"role,omitempty"`
	Content   string     `json:"content,omitempty"`
	ToolCalls []chatCall `json:"tool_calls,omitempty"`
}

type chatCall struct {
	Index    int          `json:"index"`
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// describedCommand is the input of these CLIs' shell tools.
type describedCommand struct {
	Command     string `json:"command"`
	Description string `json:"description"`
}

func chatAnswer(w http.ResponseWriter, _ string, request gjson.Result, reply Reply) {
	const form = `{"id":"chatcmpl-%s","object":"chat.completion%s","created":1,"model":%q,` +
		`"choices":[{"index":0,%q:%s,"finish_reason":%s}],` +
		`"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120}}`
	id := rand.Text()
	model := request.Get("model").Str
	message := chatMessage{Role: "assistant", Content: reply.Text}
	reason := `"stop"`
	if reply.Shell != "" {
		arguments := toJSON(describedCommand{Command: reply.Shell, Description: "Run a command"})
		function := chatFunction{Name: shellToolOf(request), Arguments: arguments}
		message.ToolCalls = []chatCall{{ID: "call_" + id, Type: "function", Function: function}}
		reason = `"tool_calls"`
	}
	if !request.Get("stream").Bool() {
		sendJSON(w, http.StatusOK, fmt.Sprintf(form, id, "", model, "message", toJSON(message), reason))
		return
	}
	sendEvents(w, []string{
		fmt.Sprintf(form, id, ".chunk", model, "delta", toJSON(message), "null"),
		fmt.Sprintf(form, id, ".chunk", model, "delta", "{}", reason),
		"[DONE]",
	})
}
