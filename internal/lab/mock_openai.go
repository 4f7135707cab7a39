package lab

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

var openAI = api{aside: openAIAside, refusals: openAIRefusals, answer: openAIAnswer}

// Only requests on the side ask for structured output.
func openAIAside(_ string, request gjson.Result) (string, bool) {
	schema := request.Get("text.format.schema")
	return sample(schema), schema.Exists()
}

func openAIRefusals() map[Fault]refusal {
	refuse := func(status int, kind, code, message string) refusal {
		return refusal{status: status, body: fmt.Sprintf(`{"error":{"type":%q,"code":%q,"message":%q}}`, kind, code, message)}
	}
	return map[Fault]refusal{
		BadKey:      refuse(401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided."),
		NoCredit:    refuse(429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota."),
		Throttled:   refuse(429, "requests", "rate_limit_exceeded", "Rate limit reached for requests per min."),
		Unavailable: refuse(503, "server_error", "", "The engine is currently overloaded."),
		LimitHit: {status: 429, body: fmt.Sprintf(
			`{"error":{"type":"usage_limit_reached","message":"The usage limit has been reached","plan_type":"plus","resets_at":%d}}`, resetAt())},
	}
}

func openAIAnswer(w http.ResponseWriter, _ string, _ gjson.Result, reply Reply) {
	id := rand.Text()
	events := []string{`{"type":"response.created","response":{"id":"resp_` + id + `"}}`}
	var item string
	if reply.Shell != "" {
		arguments := `{"cmd":` + quote(reply.Shell)
		if strings.HasSuffix(reply.Shell, marker) { // Codex asks only before a command that leaves its sandbox
			arguments += `,"sandbox_permissions":"require_escalated","justification":"May I write a file?"`
		}
		item = fmt.Sprintf(`{"type":"function_call","id":"fc_%s","call_id":"call_%[1]s","name":"exec_command","arguments":%s}`, id, quote(arguments+"}"))
	} else {
		opening := `{"type":"message","id":"msg_` + id + `","role":"assistant","content":[`
		events = append(events, `{"type":"response.output_item.added","item":`+opening+`]}}`)
		for _, word := range words(reply.Text) {
			events = append(events, `{"type":"response.output_text.delta","item_id":"msg_`+id+`","delta":`+quote(word)+`}`)
		}
		item = opening + `{"type":"output_text","text":` + quote(reply.Text) + `}]}`
	}
	sendEvents(w, append(events,
		`{"type":"response.output_item.done","item":`+item+`}`,
		`{"type":"response.completed","response":{"id":"resp_`+id+`","usage":{"input_tokens":100,"output_tokens":20,"total_tokens":120}}}`))
}
