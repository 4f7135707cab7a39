package lab

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strconv"

	"github.com/tidwall/gjson"
)

var anthropic = api{aside: anthropicAside, refusals: anthropicRefusals, answer: anthropicAnswer}

// Only the agent's own requests offer tools.
func anthropicAside(_ string, request gjson.Result) (string, bool) {
	return `{"title":` + quote(prompt) + `}`, !request.Get("tools.0").Exists()
}

func anthropicRefusals() map[Fault]refusal {
	refuse := func(status int, kind, message string, headers map[string]string) refusal {
		return refusal{status, fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q}}`, kind, message), headers}
	}
	final := map[string]string{"x-should-retry": "false"}
	return map[Fault]refusal{
		BadKey:      refuse(401, "authentication_error", "invalid x-api-key", final),
		NoCredit:    refuse(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API.", final),
		Throttled:   refuse(429, "rate_limit_error", "This request would exceed the rate limit for your organization.", nil),
		Unavailable: refuse(529, "overloaded_error", "Overloaded", nil),
		LimitHit: refuse(429, "rate_limit_error", "This request would exceed your account's rate limit.", map[string]string{
			"anthropic-ratelimit-unified-status":               "rejected",
			"anthropic-ratelimit-unified-representative-claim": "five_hour",
			"anthropic-ratelimit-unified-reset":                strconv.FormatInt(resetAt(), 10),
			"retry-after":                                      "10800",
		}),
	}
}

func anthropicAnswer(w http.ResponseWriter, _ string, request gjson.Result, reply Reply) {
	message := func(content, stop string) string {
		return fmt.Sprintf(`{"id":"msg_%s","type":"message","role":"assistant","model":%s,"content":[%s],"stop_reason":%s,`+
			`"usage":{"input_tokens":100,"output_tokens":20}}`, rand.Text(), quote(request.Get("model").Str), content, stop)
	}
	block, opening, stop := `{"type":"text","text":`+quote(reply.Text)+`}`, `{"type":"text","text":""}`, `"end_turn"`
	var deltas []string
	for _, word := range words(reply.Text) {
		deltas = append(deltas, `{"type":"text_delta","text":`+quote(word)+`}`)
	}
	if reply.Shell != "" {
		input, call := `{"command":`+quote(reply.Shell)+`}`, `{"type":"tool_use","id":"toolu_`+rand.Text()+`","name":"Bash","input":`
		block, opening, stop = call+input+"}", call+"{}}", `"tool_use"`
		deltas = []string{`{"type":"input_json_delta","partial_json":` + quote(input) + `}`}
	}
	if !request.Get("stream").Bool() {
		sendJSON(w, http.StatusOK, message(block, stop))
		return
	}
	events := []string{
		`{"type":"message_start","message":` + message("", "null") + `}`,
		`{"type":"content_block_start","index":0,"content_block":` + opening + `}`,
	}
	for _, delta := range deltas {
		events = append(events, `{"type":"content_block_delta","index":0,"delta":`+delta+`}`)
	}
	sendEvents(w, append(events,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":`+stop+`},"usage":{"output_tokens":20}}`,
		`{"type":"message_stop"}`))
}
