package harnesses

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"tackup/watch"
)

// messages are the CLIs' own, from their documentation, source and public reports. The classes are model-labelled.
var messages = map[string]map[watch.Class][]string{
	"claude": {
		watch.Auth: {
			"Not logged in · Please run /login",
			"Invalid API key · Fix external API key",
			"Invalid auth token · Fix external auth token",
			"Could not resolve authentication method. " +
				"Expected one of apiKey, authToken, credentials, config, or profile to be set.",
			"Your apiKeyHelper script is failing · This usually means you need to re-authenticate with your provider",
			"Invalid ANTHROPIC_CUSTOM_HEADERS · Fix the environment variable",
			"OAuth token revoked · Please run /login",
			"Your ANTHROPIC_API_KEY belongs to a disabled organization · Update or unset the environment variable",
			"API Error: 400 This organization has been disabled.",
			"Please run /login · API Error: 401 Invalid authentication credentials",
			"Login expired · Please run /login",
			"Failed to authenticate: OAuth session expired and could not be refreshed",
			"Anthropic profile login expired · Re-authenticate your Anthropic profile",
			"AWS credentials expired or invalid · run aws sso login",
			"API Error: AWS default-chain credential resolve timed out",
			"Could not load the default credentials",
			"API Error: 403 The security token included in the request is invalid.",
			"Missing API key · Run /login",
		},
		watch.Permission: {
			"Your organization has disabled API key authentication · Ask your admin",
			"API Error: The caller does not have permission",
			"Failed to authenticate. API Error: 403 Request not allowed",
			"API Error: 403 Forbidden",
		},
		watch.Billing: {
			"Credit balance is too low",
			"Credit balance too low · Add funds",
			"You've hit your monthly spend limit.",
			"API Error: 402 Pay up",
			"API Error: Usage credits required for 1M context · run /usage-credits to turn them on",
			"Fable 5 limit reached · continuing on Fable 5 uses usage credits, " +
				"and the prompt to confirm went unanswered",
			"Fable 5 now uses usage credits · the prompt to confirm went unanswered — nothing was sent",
		},
		watch.UsageLimit: {
			"You've hit your session limit · resets 3:45pm",
			"You’ve hit your weekly limit · resets Mon 12:00am",
			"spend limit reached (daily; resets 2026-08-09 00:00 UTC)",
			"You're out of extra usage · resets Feb 4, 8pm (UTC)",
			"You've hit your monthly spend limit · your session limit resets 2:40pm (UTC)",
			"5-hour limit reached ∙ resets 3pm",
			"Limit reached · resets 4am (UTC) · /upgrade to Max or add funds to continue with extra usage",
			"Claude usage limit reached. Your limit will reset at 4 PM (UTC).",
		},
		watch.RateLimit: {
			"API Error: Server is temporarily limiting requests (not your usage limit)", "upstream rate limit exceeded",
			"API Error: Request rejected (429) · this may be a temporary capacity issue.",
		},
		watch.Overloaded: {
			"API Error: 500 Internal server error. This is a server-side issue",
			"API Error: Repeated 529 Overloaded errors.",
			"Opus is experiencing high load, please use /model to switch to Sonnet",
			"spend limit unavailable",
			"all upstreams failed (3 attempted)",
			"API Error: Server error mid-response. The response above may be incomplete.",
		},
		watch.Network: {
			"Request timed out",
			"Unable to connect to API (ECONNREFUSED)",
			"fetch failed",
			"Socket is closed",
			"Can't reach the API server — check your internet or DNS (ENOTFOUND)",
			"No internet route — check your connection or VPN",
			"Couldn't connect through your proxy (ERR_PROXY_TUNNEL)",
			"Your computer went to sleep before a response was produced",
			"Unable to connect to API: Self-signed certificate detected",
			"SSL certificate error (UNABLE_TO_GET_ISSUER_CERT_LOCALLY).",
			"API returned an empty or malformed response (HTTP 200) — check for a proxy",
		},
		watch.Model: {
			"There's an issue with the selected model (claude-9). It may not exist or you may not have access to it.",
			"Claude Opus is not available with the Claude Pro plan.",
			`API Error: 400 "thinking.type.enabled" is not supported for this model.`,
			"API Error (claude-9): 400 The provided model identifier is invalid.",
		},
		watch.Context: {
			"Prompt is too long",
			"Context limit reached · /compact or /clear to continue",
			"Request too large (max 32MB).",
		},
		watch.Other: {
			"API Error: 400 due to tool use concurrency issues.",
			"Opus can't help with this. Start a new session to continue",
			"Opus 5's safeguards flagged this message",
			"Opus 5 has safety measures that flagged this message for a cybersecurity topic",
		},
	},
	"codex": {
		watch.Auth: {
			"Your access token could not be refreshed because your refresh token was already used. " +
				"Please log out and sign in again.",
			"Missing environment variable: `MY_KEY`.",
			"unexpected status 401 Unauthorized: no",
			"exceeded retry limit, last status: 401 Unauthorized",
		},
		watch.Permission: {
			"Access blocked by Cloudflare. " +
				"This usually happens when connecting from a restricted region (status 403 Forbidden)",
		},
		watch.Billing: {
			"Quota exceeded. Check your plan and billing details.",
			"Your workspace is out of credits. Add credits to continue.",
			"You hit your spend cap set in your workspace.",
			"To use Codex with your ChatGPT plan, upgrade to Plus",
			"unexpected status 402 Payment Required: no",
		},
		watch.UsageLimit: {
			"You’ve hit your usage limit. Upgrade to Pro, purchase more credits or try again at 6:36 AM.",
		},
		watch.RateLimit: {
			"exceeded retry limit, last status: 429 Too Many Requests",
			"stream disconnected before completion: Rate limit reached for tokens",
		},
		watch.Overloaded: {
			"We’re currently experiencing high demand, which may cause temporary errors.",
			"unexpected status 502 Bad Gateway: no",
		},
		watch.Network: {
			"stream disconnected before completion: error sending request",
			"request timed out",
			"Connection failed: dns",
		},
		watch.Model: {
			"The model `gpt-nope` does not exist or you do not have access to it.",
			"unexpected status 404 Not Found: no",
		},
		watch.Context: {"Codex ran out of room in the model's context window."},
		watch.Other:   {"internal error; agent loop died unexpectedly"},
	},
	"gemini": {
		watch.Auth: {
			"API key not valid. Please pass a valid API key.",
			"Could not load the default credentials.",
		},
		watch.Permission: {"User location is not supported for the API use."},
		watch.UsageLimit: {
			"You have exhausted your daily quota on this model.",
			"You have exhausted your capacity on this model. Your quota will reset after 3h10m.",
		},
		watch.RateLimit: {
			"You have exhausted your capacity on this model. Your quota will reset after 7s.",
			"Resource has been exhausted (e.g. check quota).",
			"You exceeded your current quota, please check your plan and billing details.",
		},
		watch.Overloaded: {"No capacity available for model gemini-3 on the server"},
		watch.Model:      {`Model "x" was not found or is invalid.`},
		watch.Other:      {"An unknown error occurred."},
	},
}

// drawing is how a CLI draws each kind of entry: the lead of its first row, and of the rest.
type drawing struct {
	harness                          Harness
	prompt, prose, call, output, own [2]string
	ownFormat, goodEnd, busy, box    string
}

const rule = "──────────────────"

var drawings = []drawing{
	{
		harness:   Claude(),
		prompt:    [2]string{"❯ ", "  "},
		prose:     [2]string{"● ", "  "},
		call:      [2]string{"● Bash(", "      "},
		output:    [2]string{"  ⎿  ", "     "},
		own:       [2]string{"  ⎿ \u00a0", "     "},
		ownFormat: "%s",
		goodEnd:   "✻ Baked for 1s",
		busy:      "✢ Musing…",
		box:       rule + "\n❯ \n" + rule + "\n  ? for shortcuts",
	},
	{
		harness:   Codex(),
		prompt:    [2]string{"› ", "  "},
		prose:     [2]string{"• ", "  "},
		call:      [2]string{"• Ran ", "  │ "},
		output:    [2]string{"  └ ", "    "},
		own:       [2]string{"■ ", ""},
		ownFormat: "%s",
		busy:      "• Working (1s • esc to interrupt)",
		box:       "› Ask Codex to do anything\n\n  ? for shortcuts",
	},
	{
		harness:   Gemini(),
		prompt:    [2]string{" > ", "   "},
		prose:     [2]string{"✦ ", "  "},
		call:      [2]string{"╭──╮\n│ ✓  Shell ", "│ "},
		output:    [2]string{"│ ", "│ "},
		own:       [2]string{"✕ ", "  "},
		ownFormat: "[API Error: %s]",
		busy:      " ⠙ Thinking... (esc to cancel, 1s)",
		box:       " >   Type your message or @path/to/file\n\n ~/project",
	},
}

func entry(leads [2]string, text string, width int) string {
	return leads[0] + strings.ReplaceAll(
		ansi.Wrap(text, width-ansi.StringWidth(leads[1]), ""),
		"\n",
		"\n"+leads[1],
	) + "\n"
}

func (d drawing) failure(message string, width int) string {
	return entry(d.own, fmt.Sprintf(d.ownFormat, message), width)
}

func TestEveryKnownMessageGetsItsClassAtAnyWidth(t *testing.T) {
	for _, d := range drawings {
		for class, texts := range messages[d.harness.Name] {
			for _, message := range texts {
				for _, width := range []int{24, 40, 61, 200} {
					screen := entry(d.prompt, "go on", width) + d.failure(message, width) + "\n" + d.box
					if got := classOfScreen(d.harness, screen); got != class {
						t.Errorf("got %s, want %s, for\n%s", got, class, screen)
						break
					}
				}
			}
		}
	}
}

// quotations generates any known message, with or without the glyphs of an error, among other lines.
func quotations() *rapid.Generator[string] {
	var all []string
	for _, d := range drawings {
		for _, class := range watch.TextClasses() {
			all = append(all, messages[d.harness.Name][class]...)
		}
	}
	glyphs := []string{"", "", "⎿  ", "⎿ \u00a0", "∷ ", "■ ", "⚠ ", "✕ [API Error: ", "● ", "ERROR: ", "see\n\n"}
	line := rapid.Custom(func(t *rapid.T) string {
		glyph := rapid.SampledFrom(glyphs).Draw(t, "glyph")
		return glyph + rapid.SampledFrom(all).Draw(t, "message")
	})
	return rapid.Map(rapid.SliceOfN(line, 1, 3), func(lines []string) string { return strings.Join(lines, "\n") })
}

// Without colours, prose that is nothing but an error looks like one. TestColoursTellAnErrorFromProse has that case.
func TestAQuotedMessageIsNeverAFailure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, d := range drawings {
			width := rapid.IntRange(20, 200).Draw(t, "width")
			say := func(leads [2]string) string { return entry(leads, quotations().Draw(t, "quotation"), width) }
			screen := say(d.prompt)
			if rapid.Bool().Draw(t, "uses a tool") {
				screen += "\n" + say(d.call) + say(d.output)
			}
			if rapid.Bool().Draw(t, "has ended") {
				screen += "\n" + say([2]string{d.prose[0] + "Found: ", d.prose[1]}) + "\n" + d.goodEnd + "\n"
			} else {
				screen += "\n" + d.busy + "\n"
			}
			rows := strings.SplitAfter(screen, "\n")
			screen = strings.Join(rows[rapid.IntRange(0, len(rows)-1).Draw(t, "scrolled off"):], "") + "\n" + d.box
			if got := classOfScreen(d.harness, screen); got != watch.None {
				t.Fatalf("%s on\n%s", got, screen)
			}
		}
	})
}

func TestAQuotedMessageInAnEventIsNeverAFailure(t *testing.T) {
	streams := map[string]string{
		"claude": `{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":%[1]s}]}}
			{"type":"assistant","message":{"content":[{"type":"text","text":%[1]s}]}}
			{"type":"result","is_error":false,"result":%[1]s}`,
		"codex": `{"type":"item.completed","item":{"type":"command_execution","aggregated_output":%[1]s}}
			{"type":"turn.completed"}`,
		"gemini": `{"type":"tool_result","status":"error","output":%[1]s}
			{"type":"result","status":"success"}`,
		"pi": `{"type":"tool_execution_end","isError":true,"result":{"content":[{"type":"text","text":%[1]s}]}}
			{"type":"message_end","message":{"role":"assistant","content":[{"text":%[1]s}],"stopReason":"stop"}}
			{"type":"agent_settled"}`,
		"copilot": `{"type":"tool.execution_complete","data":{"success":false,"error":{"message":%[1]s}}}
			{"type":"assistant.message","data":{"content":%[1]s}}
			{"type":"result","exitCode":0}`,
		"opencode": `{"type":"tool_use","part":{"state":{"status":"error","error":%[1]s}}}
			{"type":"text","part":{"text":%[1]s}}
			{"type":"step_finish","part":{"reason":"stop"}}`,
		"qwen": `{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":%[1]s}]}}
			{"type":"result","is_error":false,"result":%[1]s}`,
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, h := range Builtin() {
			output := fmt.Sprintf(streams[h.Name], quoted(quotations().Draw(t, "quotation")))
			for code, want := range map[int]watch.Class{0: watch.None, 1: watch.Other, 143: watch.Signal} {
				if got := classOf(watchOutput(h, true, output, code)); got != want {
					t.Fatalf("%s after exit %d, for\n%s", got, code, output)
				}
			}
		}
	})
}

func TestResetTimes(t *testing.T) {
	for message, want := range map[string]string{
		"You've hit your 5-hour limit · resets 6:34am (UTC)":                "6:34am (UTC)",
		"You've hit your weekly limit · resets Mon 12:00am":                 "Mon 12:00am",
		"Limit reached · resets 4am · /upgrade":                             "4am",
		"spend limit reached (daily; resets 2026-08-09 00:00 UTC)":          "2026-08-09 00:00 UTC",
		"You've hit your usage limit. Try again at Jun 18th, 2026 8:41 AM.": "Jun 18th, 2026 8:41 AM",
		"You've hit your usage limit. Try again later.":                     "",
	} {
		if got := watchOutput(Claude(), false, message, 1).Unresolved().Resets; got != want {
			t.Errorf("%q resets at %q, want %q", message, got, want)
		}
	}
}
