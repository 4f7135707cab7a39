package lab

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

var gemini = api{sideAnswer: geminiSideAnswer, refusals: geminiRefusals, answer: geminiAnswer}

func isStreaming(path string) bool { return strings.Contains(path, ":stream") }

// Only the agent's own requests stream.
func geminiSideAnswer(path string, request gjson.Result) (string, bool) {
	return sample(request.Get("generationConfig.responseJsonSchema")), !isStreaming(path)
}

func geminiRefusals(Reply) map[Fault]refusal {
	return map[Fault]refusal{
		BadKey:      geminiRefusal(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
		NoCredit:    geminiRefusal(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
		Unavailable: geminiRefusal(503, "UNAVAILABLE", "The model is overloaded."),
		LimitHit:    geminiOverQuota("GenerateRequestsPerDayPerProjectPerModel"),
		Throttled:   geminiOverQuota("GenerateRequestsPerMinutePerProjectPerModel"),
	}
}

func geminiRefusal(status int, name, message string, details ...string) refusal {
	const format = `{"error":{"code":%d,"status":%q,"message":%q,"details":[%s]}}`
	body := fmt.Sprintf(format, status, name, message, strings.Join(details, ","))
	return refusal{status: status, body: body}
}

func geminiOverQuota(quotaID string) refusal {
	const (
		message      = "You exceeded your current quota, please check your plan and billing details."
		quotaFailure = `{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":%q}]}`
		retryInfo    = `{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"1s"}`
	)
	return geminiRefusal(429, "RESOURCE_EXHAUSTED", message, fmt.Sprintf(quotaFailure, quotaID), retryInfo)
}

// geminiPart is a piece of text or a tool call.
type geminiPart struct {
	Text *string    `json:"text,omitempty"`
	Call geminiCall `json:"functionCall,omitzero"`
}

type geminiCall struct {
	Name string         `json:"name"`
	Args shellArguments `json:"args"`
}

func geminiAnswer(w http.ResponseWriter, path string, _ gjson.Result, reply Reply) {
	if !isStreaming(path) {
		sendJSON(w, http.StatusOK, geminiResponse(geminiPart{Text: &reply.Text}, true))
		return
	}
	parts := geminiParts(reply)
	var events []string
	for i, part := range parts {
		events = append(events, geminiResponse(part, i == len(parts)-1))
	}
	sendEvents(w, events)
}

func geminiParts(reply Reply) []geminiPart {
	if reply.Shell != "" {
		call := geminiCall{Name: "run_shell_command", Args: shellArguments{Command: reply.Shell}}
		return []geminiPart{{Call: call}}
	}
	var parts []geminiPart
	for _, word := range words(reply.Text) {
		parts = append(parts, geminiPart{Text: &word})
	}
	return parts
}

func geminiResponse(part geminiPart, isLast bool) string {
	format := `{"candidates":[{"index":0,"content":{"role":"model","parts":[%s]}}]}`
	if isLast {
		format = `{"candidates":[{"index":0,"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}]}`
	}
	return fmt.Sprintf(format, toJSON(part))
}
