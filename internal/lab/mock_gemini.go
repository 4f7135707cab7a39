package lab

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

var gemini = api{aside: geminiAside, refusals: geminiRefusals, answer: geminiAnswer}

func isStreaming(path string) bool { return strings.Contains(path, ":stream") }

// Only the agent's own requests stream.
func geminiAside(path string, request gjson.Result) (string, bool) {
	return sample(request.Get("generationConfig.responseJsonSchema")), !isStreaming(path)
}

func geminiRefusals() map[Fault]refusal {
	refuse := func(status int, name, message, details string) refusal {
		return refusal{status: status, body: fmt.Sprintf(`{"error":{"code":%d,"status":%q,"message":%q,"details":[%s]}}`, status, name, message, details)}
	}
	quota := func(period string) refusal {
		const rpc = `{"@type":"type.googleapis.com/google.rpc.`
		return refuse(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing details.",
			rpc+`QuotaFailure","violations":[{"quotaId":"GenerateRequestsPer`+period+`PerProjectPerModel"}]},`+rpc+`RetryInfo","retryDelay":"1s"}`)
	}
	return map[Fault]refusal{
		BadKey:      refuse(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.", ""),
		Unavailable: refuse(503, "UNAVAILABLE", "The model is overloaded.", ""),
		LimitHit:    quota("Day"),
		Throttled:   quota("Minute"),
	}
}

func geminiAnswer(w http.ResponseWriter, path string, _ gjson.Result, reply Reply) {
	candidate := func(part, rest string) string {
		return `{"candidates":[{"index":0,"content":{"role":"model","parts":[` + part + `]}` + rest + `}]}`
	}
	const last = `,"finishReason":"STOP"`
	switch pieces := words(reply.Text); {
	case !isStreaming(path):
		sendJSON(w, http.StatusOK, candidate(`{"text":`+quote(reply.Text)+`}`, last))
	case reply.Shell != "":
		sendEvents(w, []string{candidate(`{"functionCall":{"name":"run_shell_command","args":{"command":`+quote(reply.Shell)+`}}}`, last)})
	default:
		var events []string
		for _, word := range pieces[:len(pieces)-1] {
			events = append(events, candidate(`{"text":`+quote(word)+`}`, ""))
		}
		sendEvents(w, append(events, candidate(`{"text":`+quote(pieces[len(pieces)-1])+`}`, last)))
	}
}
