package harnesses

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"tackup/watch"
)

func init() { builtin = append(builtin, Claude) }

// Claude returns Claude Code.
func Claude() Harness {
	return Harness{
		Name: "claude", Title: "Claude Code", Command: []string{"claude"},
		Install:   "npm install -g @anthropic-ai/claude-code",
		AuthCheck: []string{"claude", "auth", "status", "--json"},
		// Configuration error in /home/dev/.claude.json: JSON Parse error
		BrokenSetup: `(?i)configuration (?:error|file)`,
		Login:       []string{"claude", "auth", "login"},
		ExitCommand: "/exit",
		Billing:     "platform.claude.com",
		States:      true, Scan: true,
		Rules:  watch.Rules{Messages: claudeMessages, Layout: claudeLayout, Stream: claudeStream},
		Syntax: claudeSyntax, Adjust: adjustClaude, Credential: claudeCredential, Isolate: isolateClaude,
		PrintsUnasked: func(_ Call, streams Streams, _ Env) bool { return !streams.OutIsTerminal },
	}
}

// A phrase that is the start of a message also marks its row as an error.
var claudeMessages = []watch.Message{
	{Class: watch.Permission, Phrases: []string{"Your organization has disabled", "Your organization does not have access", "Your account does not have access", "Request not allowed"}},
	{Class: watch.Auth, Phrases: []string{
		"Not logged in", "Invalid API key", "Invalid auth token", "OAuth token revoked", "OAuth token has", "Login expired",
		"OAuth session expired", "Anthropic profile login expired", "Could not resolve authentication method",
		"Your apiKeyHelper script is failing", "Invalid ANTHROPIC_CUSTOM_HEADERS", "Invalid request header from the environment",
		"Your ANTHROPIC_API_KEY belongs to a disabled organization",
		"AWS credentials expired", "AWS authentication failed", "credential resolve timed out",
	}},
	{Class: watch.RateLimit, Phrases: []string{"Server is temporarily limiting requests", "Request rejected (429)", "upstream rate limit"}},
	{Class: watch.Billing, Phrases: []string{"Credit balance is too low", "Credit balance too low", "Usage credits required", "uses usage credits"}},
	{Class: watch.UsageLimit, Like: `resets`, Phrases: []string{"spend limit"}},
	{Class: watch.Billing, Like: `spend limit`, Phrases: []string{"You've hit your"}},
	{Class: watch.UsageLimit, Phrases: []string{
		"You've hit your", "You're out of extra usage", "Claude usage limit reached", "Claude AI usage limit reached",
		"Usage limit reached", "spend limit reached", "specified API usage limits",
	}},
	{Class: watch.UsageLimit, Like: `resets|(?:hour|session|weekly) limit reached`, Phrases: []string{"Limit reached"}},
	{Class: watch.Overloaded, Phrases: []string{"spend limit unavailable", "all upstreams failed", "Server error mid-response"}},
	{Class: watch.Model, Phrases: []string{"There's an issue with the selected model", "is not available with the Claude"}},
	{Class: watch.Network, Phrases: []string{
		"Can't reach the API server", "No internet route", "Couldn't connect through your proxy", "Your computer went to sleep",
		"The response stalled", "Response stalled", "The response stopped arriving", "API returned an empty or malformed response",
		"Bedrock streaming response has content-type", "Truncated event message",
	}},
	{Class: watch.Other, Phrases: []string{
		"Prompt is too long", "Input is too long", "capability_rejected", "Context limit reached", "Error during compaction",
		"Request too large", "upstream rejected the request", "Image was too large", "Unable to resize image", "PDF too large",
		"PDF is password protected", "The PDF file was not valid", "Claude Code is unable to respond",
	}},
}

// Claude Code draws its errors with the glyph of tool output. Position tells them
// apart: the first ⎿ under a tool call is the tool's, and any other is its own.
const (
	claudeHook    watch.Pattern = `^ {0,3}⎿[ \x{a0}]*`
	claudeBullet  watch.Pattern = `^[●⏺] `
	claudePrompt  watch.Pattern = `^[❯>][ \x{a0}]`
	claudeSpinner watch.Pattern = `^[·✢✳✶✻✽*] `
)

var claudeLayout = watch.Layout{
	Rows: []watch.RowRule{
		{Lead: claudeHook, Under: watch.ToolCall, Says: `^(?:Running )?PreToolUse`, Voice: watch.ToolCall}, // its output is yet to come
		{Lead: claudeHook, Under: watch.ToolCall, Voice: watch.ToolOutput},
		{Lead: claudeHook, Under: watch.Command, Voice: watch.Command},
		{Lead: claudeHook, Under: watch.Prose, Voice: watch.Doubtful},
		{Lead: claudeHook, Under: watch.Doubtful, Voice: watch.Doubtful},
		{Lead: claudeHook, Voice: watch.Own},
		{Lead: `^∷ `, Voice: watch.Own},
		{Lead: claudePrompt, Says: `^/(?:config|context|cost|doctor|exit|help|ide|mcp|model|permissions|plugin|rate-limit-options|status|usage)\b`, Voice: watch.Command},
		{Lead: claudePrompt, Voice: watch.Prompt},
		{Lead: `^ ?! `, Voice: watch.Command},
		{Lead: claudeBullet, Says: `^(?:[A-Z][\w-]* ){0,2}[\w.:-]+\(|\(MCP\)`, Voice: watch.ToolCall},
		{Lead: claudeBullet, Says: `^(?:Remote Control (?:disconnected|stopped)|Background command "|How is Claude doing|Ran \d+ stop hook)`, Voice: watch.Notice},
		{Lead: claudeBullet, Voice: watch.Prose},
		{Lead: claudeSpinner, Says: `^\S+ for \d.*· done`, Voice: watch.GoodEnd},
		{Lead: claudeSpinner, Says: `^\S+ for \d`, Voice: watch.TurnEnd},
		{Lead: claudeSpinner, Says: `…|(?i:retrying)`, Voice: watch.Busy},
		{Lead: claudeSpinner + `|^ ?⚠|^[▎※]`, Voice: watch.Notice},
	},
	Opener: `(?i)^(?:API Error|Please run /login|Failed to authenticate|Error: Error during|` +
		`(?:[\w.'’-]+ ){1,3}(?:is experiencing high load|is not available with|limit reached(?: [·∙]|$)|now uses usage credits|` +
		`can.t help with this|safeguards flagged|has safety measures))`,
	Aside:       `(?i)set to continue automatically|^OAuth token does not meet scope`,
	Interrupted: `^Interrupted|^Done \(`,
	ProseError:  `^(?:[^.·]{1,70} · |You.ve hit your monthly spend limit\.|(?:Failed to authenticate\. )?API Error(?: \(.*\))?: (?:\d{3} )?[A-Z{])`,
	Retry:       `(?i)^(?P<cause>.*?)(?: ·)? retrying in .*?(?:attempt (?P<attempt>\d+)(?:/| of )(?P<max>\d+)|$)`,

	Input: `^(?:│ )?[❯>](?:[ \x{a0}]|$)`, Border: `^[─╭╰]─`, Framed: true,
	Placeholder:  `^(?:Once fixed, send a message|Send a message to try again|Try "[^"]*["…])$`,
	AfterFailure: `^(?:Once fixed, send a message|Send a message to try again)$`,
	Stash:        `(?i)\bstashed\b`,
	Working:      `esc to interrupt`,
	Continues:    `(?i)continu(?:e|ing) automatically`,
	Choice:       numberedChoice + `|(?i:^\s*enter to (?:confirm|continue|select)\b)`,
	Dialogs:      []watch.Dialog{{Says: `^What do you want to do\?.*Stop and wait for limit`, Class: watch.UsageLimit}},
}

var claudeResult = []string{"result", "errors", "subtype"}

var claudeStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "user", Means: watch.Progress},
		{Type: "stream_event", Means: watch.Progress},
		{Type: "assistant", Where: "error", Is: `.`, Means: watch.Warned, Text: []string{"message.content.0.text"}, Code: []string{"error"}},
		{Type: "assistant", Means: watch.Progress},
		{Type: "result", Where: "terminal_reason", Is: `^aborted`, Means: watch.Ended, Text: []string{"terminal_reason"}},
		{Type: "result", Where: "subtype", Is: `^error_max`, Means: watch.Failed, Text: claudeResult[1:], Denials: "permission_denials.#"},
		// The subtype is "success" on failure too.
		{Type: "result", Where: "is_error", Is: `^true$`, Means: watch.Failed, Text: claudeResult, Status: "api_error_status", Denials: "permission_denials.#"},
		{Type: "result", Where: "subtype", Is: `^error`, Means: watch.Failed, Text: claudeResult, Denials: "permission_denials.#"},
		{Type: "result", Where: "is_error", Is: `^false$`, Means: watch.Succeeded, Denials: "permission_denials.#"},
		{Type: "result", Means: watch.Ended, Text: claudeResult, Denials: "permission_denials.#"},
		{Type: "system", Where: "subtype", Is: `^api_retry$`, Means: watch.Retried, Text: []string{"error"}, Status: "error_status", Attempt: "attempt", Max: "max_retries"},
		{Type: "system", Where: "subtype", Is: `^init$`, Means: watch.TurnBegan},
		{Type: "system", Where: "subtype", Is: `^task_started$`, Means: watch.TaskStarted, Task: "task_id"},
		{Type: "system", Where: "subtype", Is: `^task_notification$`, Means: watch.TaskEnded, Task: "task_id"},
		{Type: "system", Where: "subtype", Is: `^background_tasks_changed$`, Means: watch.TasksListed, Task: "tasks.#"},
		{Type: "system"},
		{Type: "rate_limit_event", Where: "rate_limit_info.status", Is: `^rejected$`, Means: watch.Warned, Code: []string{"rate_limit_info.errorCode", "rate_limit_info.status"}},
		{Type: "rate_limit_event"},
	},
	Subagent: "parent_tool_use_id",
	Codes: map[string]watch.Class{
		"authentication_failed": watch.Auth, "oauth_org_not_allowed": watch.Permission, "billing_error": watch.Billing,
		"rate_limit": watch.RateLimit, "overloaded": watch.Overloaded, "server_error": watch.Overloaded, "model_not_found": watch.Model,
		"credits_required": watch.Billing, "rejected": watch.UsageLimit,
	},
	Retry: `^(?P<cause>.*?) · retrying in .*attempt (?P<attempt>\d+) of (?P<max>\d+)$`,
	Vague: `^(?:error_during_execution|success)$`,
	Noise: `^\[claude-code:|^Claude Code doesn.t recognize the model|^⚠|(?i:^warning:|^[^:]*\b(?:hook|MCP)\b)`,
}

var claudeSyntax = Syntax{
	Values: "--agent --agents --append-system-prompt --append-system-prompt-file --autocompact --debug-file --effort " +
		"--environment --fallback-model --input-format --json-schema --max-budget-usd --max-turns --model -n --name " +
		"--output-format --permission-mode --permission-prompt-tool --permission-prompts --plugin-dir --plugin-url " +
		"--remote-control-session-name-prefix --session-id --setting-sources --settings --system-prompt " +
		"--system-prompt-file --system-prompt-snapshot",
	Optional: "--cloud -d --debug --from-pr --prompt-suggestions --remote-control -r --resume --teleport -w --worktree",
	Lists:    "--add-dir --allowedTools --allowed-tools --betas --disallowedTools --disallowed-tools --file --mcp-config --tools",
	// The last row starts sessions that are meant to outlive the command.
	NoAgent: "-h --help -v --version accept-program agents attach auth auto-mode config daemon doctor gateway import install logs " +
		"mcp plugin plugins project purge rc remote-control respawn rm sandbox self-hosted-runner " +
		"setup-token stop kill ultrareview update upgrade " +
		"--bg --background --cloud --desktop --environment --tmux",
	Print:      "-p --print",
	Steered:    "--input-format=stream-json",
	Resumes:    "-c --continue -r --resume --from-pr --teleport",
	JSON:       "--output-format=stream-json --output-format=json",
	ResumeHint: `(?s).*Resume this session with:\s*claude (?P<args>(?:--worktree \w[\w./-]* )?--resume [0-9a-f-]{36})`,
	Resume:     "--resume", FirstRunOnly: "--session-id --fork-session -w --worktree",
}

func adjustClaude(call *Call, setting Setting) {
	if call.Kind == Interactive && setting.Unattended {
		call.Env = Env{"CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN=1"} // the full-screen view keeps no transcript
	}
	if setting.Env.FirstSet(claudeDescriptorVariables...) != "" { // a pipe can be read only once
		call.Check = nil
	}
	for _, settings := range call.values("--settings") {
		if mayNameCredential(settings, setting.Dir) { // the check would not see it
			call.Check = nil
		}
	}
}

// mayNameCredential reads --settings, which is JSON or the path of a file.
func mayNameCredential(settings, dir string) bool {
	if !strings.HasPrefix(strings.TrimSpace(settings), "{") {
		path := inDir(dir, settings)
		info, err := os.Stat(path)
		if err == nil && !info.Mode().IsRegular() {
			return true // a pipe can be read only once, and that is for the CLI to do
		}
		settings = readConfig(path)
	}
	for name, value := range gjson.Get(settings, "env").Map() {
		if claudeLoginVariable.Matches(name) && isOn(value.String()) {
			return true
		}
	}
	return gjson.Get(settings, "apiKeyHelper").Str != ""
}

// ANTHROPIC_AUTH_TOKEN, CLAUDE_CODE_USE_BEDROCK, CLAUDE_CONFIG_DIR
const claudeLoginVariable watch.Pattern = `^(?:ANTHROPIC|CLAUDE)_(?:\w*(?:KEY|TOKEN|PROFILE|CONFIG_DIR)(?:_|$)|CODE_USE_)`

var (
	claudeDescriptorVariables = []string{"CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR", "CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR"}

	claudeProviders = []string{"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"}
	claudeVariables = []string{"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"} // in order of rank
)

func claudeCredential(_ Call, env Env, checked string) Credential {
	method, variable := gjson.Get(checked, "authMethod").Str, env.FirstSet(claudeVariables...)
	switch provider := env.FirstSet(claudeProviders...); {
	case method == "third_party", provider != "" && method == "":
		return Credential{Source: cmp.Or(provider, "cloud provider"), Fix: "Renew your cloud provider's credentials, then restart."}
	case method == "api_key_helper":
		return Credential{Source: "apiKeyHelper", Fix: "Repair the apiKeyHelper script in Claude Code's settings, then restart."}
	case variable != "":
		credential := fromVariable(variable)
		if method == "claude.ai" || gjson.Get(checked, "email").Str != "" {
			credential.Warning = variable + " shadows your claude.ai login"
		}
		return credential
	case method == "claude.ai":
		return Credential{Source: "claude.ai login"}
	case method != "" && method != "none":
		return Credential{Source: "stored credential"}
	}
	return Credential{}
}

// isolateClaude also answers the first-run questions: without them Claude Code calls its real API whatever the base URL.
func isolateClaude(folder string, _ Call, setting Setting) (Env, error) {
	const approvedLength = 20
	key := setting.Env.Get("ANTHROPIC_API_KEY")
	state := fmt.Sprintf(`{"hasCompletedOnboarding":true,"projects":{%s:{"hasTrustDialogAccepted":true}},"customApiKeyResponses":{"approved":[%s]}}`,
		quoted(realPath(setting.Dir)), quoted(key[max(len(key)-approvedLength, 0):]))
	return Env{"CLAUDE_CONFIG_DIR=" + folder}, writePrivate(folder, map[string]string{
		".claude.json":  state,
		"settings.json": `{"disableDeepLinkRegistration":"disable"}`,
	})
}
