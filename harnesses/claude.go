package harnesses

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tackup/watch"
)

func init() { builtin = append(builtin, Claude) }

// Claude returns Claude Code. Its rules hold from 2.0.77. It has a check from 2.1.40, a title
// by 2.1.112, and status reports from 2.1.295.
func Claude() Harness {
	return Harness{
		Name:      "claude",
		Title:     "Claude Code",
		Command:   []string{"claude"},
		Install:   "npm install -g @anthropic-ai/claude-code",
		Probe:     Probe{Version: true, Help: true},
		AuthCheck: []string{"claude", "auth", "status", "--json"},
		// Configuration error in /home/dev/.claude.json: JSON Parse error
		BrokenSetup: `(?i)configuration (?:error|file)`,
		Login:       []string{"claude", "auth", "login"},
		ExitCommand: "/exit",
		Billing:     "platform.claude.com",
		States:      true,
		Scan:        true,
		Rules: watch.Rules{
			Messages: claudeMessages,
			Layout:   claudeLayout,
			Title:    claudeTitle,
			Stream:   claudeStream,
		},
		Syntax:   claudeSyntax,
		Sessions: claudeSessions,

		PrintsUnasked: func(_ Call, streams Streams, _ Env) bool { return !streams.OutIsTerminal },
		Adjust:        adjustClaude,
		Credential:    claudeCredential,
		Isolate:       isolateClaude,
	}
}

// A phrase that is the start of a message also marks its row as an error.
var claudeMessages = []watch.Message{
	{Class: watch.Permission, Phrases: []string{
		"Your organization has disabled", "Your organization does not have access", "Your account does not have access",
	}},
	{Class: watch.Auth, Phrases: []string{
		"Not logged in", "Invalid API key", "Invalid auth token", "OAuth token revoked", "OAuth token has",
		"Login expired", "OAuth session expired", "Anthropic profile login expired",
		"Your apiKeyHelper script is failing",
		"Invalid ANTHROPIC_CUSTOM_HEADERS", "Invalid request header from the environment",
		"Your ANTHROPIC_API_KEY belongs to a disabled organization",
		"AWS credentials expired", "AWS authentication failed", "credential resolve timed out",
	}},
	{Class: watch.RateLimit, Phrases: []string{"Server is temporarily limiting requests"}},
	{Class: watch.Billing, Phrases: []string{
		"Usage credits required", "uses usage credits", "You're out of usage credits",
	}},
	// You've hit your monthly spend limit · your session limit resets 2:40pm (UTC)
	{Class: watch.UsageLimit, Like: `resets`, Phrases: []string{"spend limit"}},
	// You've hit your monthly spend limit.
	{Class: watch.Billing, Like: `spend(?:ing)? limit`, Phrases: []string{"You've hit your", "You've reached your"}},
	// You've reached your Fable 5 limit.
	{Class: watch.UsageLimit, Like: `reached your .{0,30}limit`, Phrases: []string{"You've reached your"}},
	{Class: watch.UsageLimit, Phrases: []string{
		"You've hit your", "You're out of extra usage", "Claude usage limit reached", "Claude AI usage limit reached",
		"spend limit reached",
	}},
	// 5-hour limit reached ∙ resets 3pm
	{
		Class:   watch.UsageLimit,
		Like:    `limit reached [·∙] resets|(?:hour|session|weekly) limit reached`,
		Phrases: []string{"Limit reached"},
	},
	{Class: watch.Overloaded, Phrases: []string{
		"spend limit unavailable", "all upstreams failed", "Server error mid-response",
	}},
	{Class: watch.Model, Phrases: []string{
		"There's an issue with the selected model", "is not available with the Claude",
	}},
	{Class: watch.Network, Phrases: []string{
		"Can't reach the API server", "No internet route", "Couldn't connect through your proxy",
		"Your computer went to sleep", "The response stalled", "Response stalled", "The response stopped arriving",
		"API returned an empty or malformed response", "Bedrock streaming response has content-type",
		"Truncated event message",
	}},
	// Request too large (max 32MB).
	{Class: watch.Context, Like: `too large \(max`, Phrases: []string{"Request too large"}},
	{Class: watch.Context, Phrases: []string{"Context limit reached", "Conversation too long"}},

	{Class: watch.RateLimit, Generic: true, Phrases: []string{"Request rejected (429)", "upstream rate limit"}},
	{Class: watch.Other, Generic: true, Phrases: []string{
		"capability_rejected", "Error during compaction", "upstream rejected the request", "Request too large",
		"Image was too large", "Unable to resize image", "PDF too large", "PDF is password protected",
		"The PDF file was not valid", "Claude Code is unable to respond",
	}},
}

var claudeTitle = watch.Title{
	Busy: `^[\x{2800}-\x{28ff}◐◑◒◓] `, // ⠐ Claude Code
	Idle: `^✳`,                        // ✳ Claude Code
}

// Claude Code draws its errors with the glyph of tool output. Position tells them
// apart: the first ⎿ under a tool call is the tool's, and any other is its own.
const (
	claudeHook    watch.Pattern = `^ {0,3}⎿[ \x{a0}]*` //   ⎿  Not logged in
	claudeBullet  watch.Pattern = `^[●⏺] `             // ● The tests pass.
	claudePrompt  watch.Pattern = `^[❯>][ \x{a0}]`     // ❯ fix the tests
	claudeSpinner watch.Pattern = `^[·✢✳✶✻✽*] `        // ✻ Musing…

	// /model opus
	claudeLocalCommand watch.Pattern = `^/(?:config|context|cost|doctor|exit|help|ide|mcp|model|permissions|plugin|` +
		`rate-limit-options|status|usage)\b`
	// Bash(go test)
	claudeToolCall watch.Pattern = `^(?:[A-Z][\w-]* ){0,2}[\w.:-]+\(|\(MCP\)`
	// Background command "make" completed
	claudeRemark watch.Pattern = `^(?:Remote Control (?:disconnected|stopped)|Background command "|` +
		`How is Claude doing|Ran \d+ stop hook)`
)

var claudeRows = []watch.RowRule{
	// ⎿  Running PreToolUse hook…, after which the tool's output is yet to come
	{Lead: claudeHook, Under: watch.ToolCall, Says: `^(?:Running )?PreToolUse`, Voice: watch.ToolCall},
	{Lead: claudeHook, Under: watch.ToolCall, Voice: watch.ToolOutput},
	{Lead: claudeHook, Under: watch.Command, Voice: watch.Command},
	{Lead: claudeHook, Under: watch.Prose, Voice: watch.Doubtful},
	{Lead: claudeHook, Under: watch.Doubtful, Voice: watch.Doubtful},
	{Lead: claudeHook, Voice: watch.Own},
	{Lead: `^∷ `, Voice: watch.Own}, // ∷ API Error: 529 Overloaded
	{Lead: claudePrompt, Says: claudeLocalCommand, Voice: watch.Command},
	{Lead: claudePrompt, Voice: watch.Prompt},
	{Lead: `^ ?! `, Voice: watch.Command}, // ! ls
	{Lead: claudeBullet, Says: claudeToolCall, Voice: watch.ToolCall},
	{Lead: claudeBullet, Says: claudeRemark, Voice: watch.Notice},
	{Lead: claudeBullet, Voice: watch.Prose},
	{Lead: claudeSpinner, Says: `^\S+ for \d`, Voice: watch.TurnEnd}, // ✻ Brewed for 0s · done, after a failure too
	{Lead: claudeSpinner, Says: `…|(?i:retrying)`, Voice: watch.Busy},
	{Lead: `^ {16,}\S \w+ · /effort$`, Voice: watch.Notice},    // ◐ medium · /effort, at the right edge
	{Lead: claudeSpinner + `|^ ?⚠|^[▎※]`, Voice: watch.Notice}, // ⚠ Auth conflict
}

var claudeLayout = watch.Layout{
	Rows: claudeRows,
	// Opus is experiencing high load
	Opener: `(?i)^(?:API Error|Please run /login|Failed to authenticate|Error: Error during|` +
		`(?:[\w.'’-]+ ){1,3}(?:is experiencing high load|is not available with|limit reached(?: [·∙]|$)|` +
		`now uses usage credits|can.t help with this|safeguards flagged|has safety measures))`,
	// OAuth token does not meet scope requirement
	Aside: `(?i)set to continue automatically|^OAuth token does not meet scope`,
	// Interrupted · What should Claude do instead?
	Interrupted: `^Interrupted|^Done \(`,
	// You've hit your session limit · resets 3pm
	ProseError: `^(?:[^.·]{1,70} · |You.ve hit your monthly spend limit\.|` + claudeAPIError + `)`,
	PlainError: `^` + claudeAPIError,
	// 529 Overloaded · Retrying in 2s · attempt 3/10
	Retry: `(?i)^(?P<cause>.*?)(?: ·)? retrying in .*?(?:attempt (?P<attempt>\d+)(?:/| of )(?P<max>\d+)|$)`,

	Input:  `^(?:│ )?[❯>](?:[ \x{a0}]|$)`, // ❯ draft
	Border: `^[─╭╰]─`,                     // ────────
	Framed: true,
	// Try "fix the tests"
	Placeholder:  `^(?:Once fixed, send a message|Send a message to try again|Try "[^"]*["…])$`,
	AfterFailure: `^(?:Once fixed, send a message|Send a message to try again)$`,
	Stash:        `(?i)\bstashed\b`,
	Working:      `esc to interrupt`,
	// 1 shell · ↓ to manage
	Background: `\b\d+ (?:shells?|background tasks?|(?:local )?agents?|monitors?)\b.*↓ to (?:manage|view)`,
	// Continuing automatically at 3pm
	Continues: `(?i)continu(?:e|ing) automatically`,
	// Enter to confirm · Esc to cancel
	Choice:  numberedChoice + `|(?i:^\s*enter to (?:confirm|continue|select)\b)`,
	Dialogs: []watch.Dialog{{Says: `^What do you want to do\?.*Stop and wait for limit`, Class: watch.UsageLimit}},
}

// API Error: 429 Too many requests
const claudeAPIError = `(?:Failed to authenticate\. )?API Error(?: \(.*\))?: (?:\d{3} )?[^a-z\s\d]`

// claudeResult returns the rule for a final event whose field matches.
func claudeResult(field string, is watch.Pattern, means watch.Meaning, text ...string) watch.EventRule {
	if len(text) == 0 {
		text = []string{"result", "errors", "subtype"}
	}
	return watch.EventRule{
		Type:    "result",
		Where:   field,
		Is:      is,
		Means:   means,
		Text:    text,
		Status:  "api_error_status",
		Denials: "permission_denials.#",
		Turns:   "num_turns",
	}
}

var claudeEvents = []watch.EventRule{
	{Type: "user", Means: watch.Progress, IsInput: true, ToolsEnded: "message.content.#.tool_use_id"},
	{Type: "stream_event", Where: "event.type", Is: `^ping$`},
	{Type: "stream_event", Means: watch.Progress},
	{
		Type: "assistant", Where: "error", Is: `.`, Means: watch.Warned,
		Text: []string{"message.content.0.text"}, Code: []string{"error"},
	},
	{Type: "assistant", Means: watch.Progress, ToolsBegun: `message.content.#(type=="tool_use")#.id`},

	claudeResult("terminal_reason", `^aborted`, watch.Ended, "terminal_reason"),
	claudeResult("subtype", `^error_max`, watch.Failed, "errors", "subtype"),
	claudeResult("is_error", `^true$`, watch.Failed), // the subtype is "success" on failure too
	claudeResult("subtype", `^error`, watch.Failed),
	// [0,"Unknown command: /review"]
	claudeResult("[num_turns,result]", `^\[0,"Unknown (?:slash )?(?:command|skill)`, watch.Failed),
	claudeResult("is_error", `^false$`, watch.Succeeded, "result", "structured_output.@tostr"),
	claudeResult("", "", watch.Ended),

	{
		Type: "system", Where: "subtype", Is: `^api_retry$`, Means: watch.Retried,
		Text: []string{"error"}, Status: "error_status", Attempt: "attempt", Max: "max_retries",
	},
	{Type: "system", Where: "subtype", Is: `^init$`, Means: watch.TurnBegan},
	{Type: "system", Where: "subtype", Is: `^task_started$`, Means: watch.TaskStarted, Task: "task_id"},
	{Type: "system", Where: "subtype", Is: `^task_notification$`, Means: watch.TaskEnded, Task: "task_id"},
	{Type: "system", Where: "subtype", Is: `^background_tasks_changed$`, Means: watch.TasksListed, Task: "tasks.#"},
	{Type: "system"},
	{
		Type: "rate_limit_event", Where: "rate_limit_info.status", Is: `^rejected$`, Means: watch.Warned,
		Code:     []string{"rate_limit_info.errorCode", "rate_limit_info.status"},
		ResetsAt: "rate_limit_info.resetsAt",
	},
	{Type: "rate_limit_event"},
}

var claudeStream = watch.Stream{
	Events:   claudeEvents,
	Subagent: "parent_tool_use_id",
	Session:  "session_id",
	Codes: map[string]watch.Class{
		"authentication_failed": watch.Auth,
		"oauth_org_not_allowed": watch.Permission,
		"billing_error":         watch.Billing,
		"credits_required":      watch.Billing,
		"rejected":              watch.UsageLimit,
		"rate_limit":            watch.RateLimit,
		"overloaded":            watch.Overloaded,
		"server_error":          watch.Overloaded,
		"model_not_found":       watch.Model,
	},
	// 529 Overloaded · retrying in 2s, attempt 3 of 10
	Retry: `^(?P<cause>.*?) · retrying in .*attempt (?P<attempt>\d+) of (?P<max>\d+)$`,
	Vague: `^(?:error_during_execution|success)$`,
	// Warning: no stdin data received in 3s
	Noise: `^\[claude-code:|^Claude Code doesn.t recognize the model|^⚠|(?i:^warning:|^[^:]*\b(?:hook|MCP)\b)`,
}

var claudeSyntax = Syntax{
	Values: "--agent --agents --append-system-prompt --append-system-prompt-file --autocompact --debug-file --effort " +
		"--environment --fallback-model --input-format --json-schema --max-budget-usd --max-turns --model -n --name " +
		"--output-format --permission-mode --permission-prompt-tool --permission-prompts --plugin-dir --plugin-url " +
		"--remote-control-session-name-prefix --session-id --setting-sources --settings --system-prompt " +
		"--system-prompt-file --system-prompt-snapshot",
	Optional: "--cloud -d --debug --from-pr --prompt-suggestions --remote-control -r --resume --teleport -w --worktree",
	Lists: "--add-dir --allowedTools --allowed-tools --betas --disallowedTools --disallowed-tools --file " +
		"--mcp-config --tools",
	// The last row starts sessions that are meant to outlive the command.
	NoAgent: "-h --help -v --version accept-program agents attach auth auto-mode config daemon doctor gateway import " +
		"install logs mcp plugin plugins project purge rc remote-control respawn rm sandbox self-hosted-runner " +
		"setup-token stop kill ultrareview update upgrade " +
		"--bg --background --cloud --desktop --environment --tmux",
	Print:       "-p --print",
	Steered:     "--input-format=stream-json",
	Resumes:     "-c --continue -r --resume --from-pr --teleport",
	JSON:        "--output-format=stream-json --output-format=json",
	OneDocument: "--output-format=json",
	Repeats:     "--plugin-dir --plugin-url",
	Synonyms:    "-n=--name -w=--worktree",
}

var claudeSessions = Sessions{
	Compose: func(intent Intent) []string {
		args := slices.Concat(nonEmpty(asWord(intent.Prompt)), flagWith("--resume", intent.Session), intent.Flags)
		if intent.Print {
			return append([]string{"-p"}, args...)
		}
		return args
	},
	// Resume this session with: claude --model opus --worktree fix --resume 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint: `(?s).*Resume this session with:\s*claude (?:[^\n]*?(?P<place>--worktree \w[\w./-]*) )?` +
		`[^\n]*?--resume (?P<id>[0-9a-f-]{36})`,
	Missing:      `No conversation found with session ID`,
	NameFlag:     "--session-id",
	Unsaved:      "--no-session-persistence",
	Moves:        "-w --worktree",
	FirstRunOnly: "--session-id --fork-session",
	List:         []string{"--resume"},
	OfProcess: func(env Env, pid int) string {
		path := filepath.Join(claudeHome(env), "sessions", fmt.Sprint(pid, ".json"))
		return gjson.Get(readConfig(path), "sessionId").Str
	},
	Files: func(env Env, id string) []string {
		session := filepath.Join(claudeHome(env), "projects", "*", cmp.Or(id, "*"))
		return []string{session + ".jsonl", filepath.Join(session, "subagents", "*.jsonl")}
	},
}

func claudeHome(env Env) string {
	return cmp.Or(env.Get("CLAUDE_CONFIG_DIR"), filepath.Join(env.Get("HOME"), ".claude"))
}

var (
	// claudeVariables are in order of rank.
	claudeVariables = []string{"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"}

	claudeDescriptorVariables = []string{
		"CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR", "CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR",
	}
	claudeClouds = []struct{ variable, name string }{
		{"CLAUDE_CODE_USE_BEDROCK", "Amazon Bedrock"},
		{"CLAUDE_CODE_USE_VERTEX", "Google Vertex AI"},
		{"CLAUDE_CODE_USE_FOUNDRY", "Microsoft Foundry"},
	}
)

// ANTHROPIC_AUTH_TOKEN, CLAUDE_CODE_USE_BEDROCK, CLAUDE_CONFIG_DIR
const claudeLoginVariable watch.Pattern = `^(?:ANTHROPIC|CLAUDE)_` +
	`(?:\w*(?:KEY|TOKEN|PROFILE|CONFIG_DIR)(?:_|$)|CODE_USE_)`

func adjustClaude(call *Call, setting Setting) {
	if call.Kind == Interactive && setting.Unattended {
		call.Env = Env{"CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN=1"} // the full-screen view keeps no transcript
	}
	if setting.Key != "" {
		call.Env = call.Env.With(claudeKeyEnv(setting.Key, setting.Env)...)
		setting.Env = setting.Env.With(call.Env...)
	}
	call.route = claudeRoute(call, setting)
	lacksCheck := slices.Contains(call.Check, "auth") && setting.Release.lacksCommand("auth")
	readsPipe := setting.Env.FirstSet(claudeDescriptorVariables...) != "" // which can be read only once
	isUnseen := slices.ContainsFunc(call.values("--settings"), func(settings string) bool {
		return mayNameCredential(settings, setting.Dir)
	})
	if lacksCheck || readsPipe || isUnseen {
		call.Check = nil
	}
}

// claudeKeyEnv puts a key in the variable that fits it, and empties those that would outrank that.
func claudeKeyEnv(key string, env Env) Env {
	switch {
	case strings.HasPrefix(key, "sk-ant-oat"):
		return Env{"ANTHROPIC_AUTH_TOKEN=", "ANTHROPIC_API_KEY=", "CLAUDE_CODE_OAUTH_TOKEN=" + key}
	case env.Get("ANTHROPIC_AUTH_TOKEN") != "":
		return Env{"ANTHROPIC_AUTH_TOKEN=" + key}
	}
	return Env{"ANTHROPIC_API_KEY=" + key}
}

// readClaudeSettings takes JSON, or the path of a file. It leaves a pipe for the CLI, since that can be read only once.
func readClaudeSettings(settings, dir string) (content string, isPipe bool) {
	if strings.HasPrefix(strings.TrimSpace(settings), "{") {
		return settings, false
	}
	path := inDir(dir, settings)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", err == nil
	}
	return readConfig(path), false
}

// mayNameCredential reads --settings, which the check would not see.
func mayNameCredential(settings, dir string) bool {
	content, isPipe := readClaudeSettings(settings, dir)
	for name, value := range gjson.Get(content, "env").Map() {
		if claudeLoginVariable.Matches(name) && isOn(value.String()) {
			return true
		}
	}
	return isPipe || gjson.Get(content, "apiKeyHelper").Str != ""
}

// claudeRoute lays the "env" of each of Claude Code's settings over the environment, as Claude Code does.
func claudeRoute(call *Call, setting Setting) route {
	env := setting.Env
	files := []string{
		filepath.Join(claudeHome(env), "settings.json"), ".claude/settings.json", ".claude/settings.local.json",
	}
	setBy := map[string]string{}
	for _, settings := range append(files, call.values("--settings")...) {
		content, _ := readClaudeSettings(settings, setting.Dir)
		for name, value := range gjson.Get(content, "env").Map() {
			env = env.With(name + "=" + value.String())
			setBy[name] = settings
			if content == settings {
				setBy[name] = "--settings"
			}
		}
	}
	found := route{baseURL: env.Get("ANTHROPIC_BASE_URL"), variable: env.FirstSet(claudeVariables...)}
	found.file = setBy[found.variable]
	for _, cloud := range slices.Backward(claudeClouds) {
		if isOn(env.Get(cloud.variable)) {
			found.provider = cloud.name
			found.variable = cloud.variable
		}
	}
	return found
}

func claudeCredential(call Call, _ Env, checked string) Credential {
	credential := claudeLogin(call.route, checked)
	credential.TakesKey = credential.Fix == ""
	credential.Host = cmp.Or(call.route.provider, gatewayOf(call.route.baseURL, "api.anthropic.com"))
	return credential
}

func claudeLogin(found route, checked string) Credential {
	method := gjson.Get(checked, "authMethod").Str
	switch {
	case method == "third_party", found.provider != "":
		const fix = "Renew your cloud provider's credentials, then restart."
		if found.provider == "" {
			return Credential{Source: "cloud provider", Fix: fix}
		}
		return Credential{Source: found.variable, Fix: fix}
	case method == "api_key_helper":
		const fix = "Repair the apiKeyHelper script in Claude Code's settings, then restart."
		return Credential{Source: "apiKeyHelper", Fix: fix}
	case found.file != "":
		return Credential{
			Source: found.variable,
			Fix:    "Replace " + found.variable + " in " + found.file + ", then restart.",
		}
	case found.variable != "":
		credential := fromVariable(found.variable)
		if method == "claude.ai" || gjson.Get(checked, "email").Str != "" {
			credential.Warning = found.variable + " shadows your claude.ai login"
		}
		return credential
	case method == "claude.ai":
		return Credential{Source: "claude.ai login"}
	case method != "" && method != "none":
		return Credential{Source: "stored credential"}
	}
	return Credential{}
}

// isolateClaude also answers the first-run questions. Without that, Claude Code calls its real API
// whatever the base URL.
func isolateClaude(folder string, _ Call, setting Setting) (Env, error) {
	const approvedLength = 20
	const state = `{"hasCompletedOnboarding":true,"projects":{%s:{"hasTrustDialogAccepted":true}},` +
		`"customApiKeyResponses":{"approved":[%s]}}`
	key := setting.Env.Get("ANTHROPIC_API_KEY")
	approved := key[max(len(key)-approvedLength, 0):]
	err := writePrivate(folder, map[string]string{
		".claude.json":  fmt.Sprintf(state, quoted(realPath(setting.Dir)), quoted(approved)),
		"settings.json": `{"disableDeepLinkRegistration":"disable"}`,
	})
	return Env{"CLAUDE_CONFIG_DIR=" + folder}, err
}
