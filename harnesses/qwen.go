package harnesses

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"

	"tackup/watch"
)

func init() { builtin = append(builtin, Qwen) }

// Qwen returns Qwen Code, as of 0.24.4. It has no check, no login command and no status reports.
func Qwen() Harness {
	return Harness{
		Name:        "qwen",
		Title:       "Qwen Code",
		Command:     []string{"qwen"},
		Install:     "npm install -g @qwen-code/qwen-code",
		Probe:       Probe{Version: true},
		ExitCommand: "/quit",
		Scan:        true,
		Rules: watch.Rules{
			Messages:     qwenMessages,
			Layout:       qwenLayout,
			Title:        qwenTitle,
			Stream:       qwenStream,
			KeysAreFinal: true,
		},
		Syntax:   qwenSyntax,
		Sessions: qwenSessions,

		PrintsUnasked: func(call Call, streams Streams, _ Env) bool {
			return !streams.InIsTerminal && !call.has(qwenSyntax.Prompts)
		},
		RefusesInput: func(call Call) bool { return call.has(qwenSyntax.Prompts) },
		Adjust:       adjustQwen,
		Credential:   qwenCredential,
		Isolate:      isolateQwen,
	}
}

var qwenMessages = []watch.Message{{Class: watch.Auth, Phrases: []string{"No auth type is selected"}}}

var qwenTitle = watch.Title{
	Busy: `^◐`, // ◐ Qwen - project
	Asks: `^✳`, // ✳ Qwen - project
}

// Qwen's own rows have two spaces before their glyph, and what it quotes has four. A glyph may carry U+FE0E.
var qwenLayout = watch.Layout{
	Rows: []watch.RowRule{
		{Lead: `^  ✕\x{fe0e}? `, Says: `^\[API Error`, Voice: watch.Error}, // ✕ [API Error: 402 No credits]
		{Lead: `^  ✕\x{fe0e}? `, Voice: watch.Own},
		{Lead: `^  > `, Says: `^/`, Voice: watch.Command}, // > /stats
		{Lead: `^  > `, Voice: watch.Prompt},
		{Lead: `^  [◆✦]\x{fe0e}? `, Voice: watch.Prose},              // ◆ The tests pass.
		{Lead: `^  [✓✗x?⊷o-]\x{fe0e}? |^  ╭`, Voice: watch.ToolCall}, // ✓ Shell go test
		{Lead: `^  [●ℹ⚠△]`, Voice: watch.Notice},                     // ● Auto mode enabled.
		{Lead: `^  \S`, Says: `esc to cancel\)`, Voice: watch.Busy},  // .  Thinking (0s · esc to cancel)
	},
	Scrollbar: `^(?P<kept>.{10,}?) *█$`, // ✕ [API Error: 402 No credits]      █
	Opener:    `^\[API Error`,
	// [API Error: 429 Slow down] (Retrying in 35s… (attempt 1/10))
	Retry: `^(?P<cause>.*?) ?\(Retrying in .*?attempt (?P<attempt>\d+)/(?P<max>\d+)`,

	Input:       `^[>*!](?: |$)`, // > draft
	Border:      `^──`,
	Framed:      true,
	Stash:       inShellMode,
	Placeholder: typeYourMessage,
	Choice:      numberedChoice,
}

var qwenStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "user", Means: watch.Progress, IsInput: true, ToolsEnded: "message.content.#.tool_use_id"},
		{Type: "assistant", Means: watch.Progress, ToolsBegun: `message.content.#(type=="tool_use")#.id`},
		// content_block_delta
		{Type: "stream_event", Where: "event.type", Is: `^content_block`, Means: watch.Progress},
		{
			Type: "result", Where: "is_error", Is: `^false$`, Means: watch.Succeeded,
			Text: []string{"result"}, Denials: "permission_denials.#", Turns: "num_turns",
		},
		{
			Type: "result", Means: watch.Failed,
			Text: []string{"error.message", "subtype"}, Denials: "permission_denials.#",
		},
		{Type: "system", Where: "subtype", Is: `^init$`, Means: watch.TurnBegan},
		{Type: "system"},
	},
	Session:  "session_id",
	Subagent: "parent_tool_use_id",
	// Retrying in 60s (attempt 1/10): [API Error: 429 Slow down]
	Retry: `^Retrying in \S+ \(attempt (?P<attempt>\d+)/(?P<max>\d+)\): (?P<cause>.*)`,
	Vague: `^error_during_execution$`,
	//     at async retryWithBackoff (retry.js:128)
	Noise: `^\s+at |^Retrying provider attempt|(?i:^warning:|\bMCP\b)`,
}

var qwenSyntax = Syntax{
	Values: "-m --model --fallback-model -p --prompt -i --prompt-interactive --system-prompt --append-system-prompt " +
		"--output-style --sandbox-image --approval-mode --channel --mcp-config --openai-logging-dir --openai-api-key " +
		"--openai-base-url --input-format -o --output-format --json-fd --json-file --json-schema --input-file " +
		"--session-id --max-session-turns --max-wall-time --max-tool-calls --max-subagent-depth --auth-type --proxy " +
		"--telemetry-target --telemetry-otlp-endpoint --telemetry-otlp-protocol --telemetry-outfile",
	Optional: "-r --resume --worktree",
	Lists: "--allowed-mcp-server-names --allowed-tools -e --extensions --include-directories --add-dir --core-tools " +
		"--exclude-tools --disabled-slash-commands",
	NoAgent: "-h --help -v --version auth board channel extensions hooks mcp review sandbox serve sessions update " +
		"-l --list-extensions --acp",
	Print:       "-p --prompt --input-format=stream-json",
	WordsPrint:  true,
	Prompts:     "-i --prompt-interactive",
	Resumes:     "-c --continue -r --resume",
	Steered:     "--input-format=stream-json",
	JSON:        "-o=stream-json --output-format=stream-json -o=json --output-format=json",
	OneDocument: "-o=json --output-format=json",
	Synonyms:    "-m=--model -o=--output-format",
}

var qwenSessions = Sessions{
	Compose: composeAsGemini,
	// To continue this session, run qwen --resume 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint:         `(?s).*qwen --resume (?P<id>[0-9a-f-]{36})`,
	Missing:      `No saved session found`,
	NameFlag:     "--session-id",
	Unsaved:      "--no-chat-recording --chat-recording=false",
	Moves:        "--worktree",
	FirstRunOnly: "--session-id --fork-session",
	List:         []string{"--resume"},
	Files: func(env Env, id string) []string {
		return []string{filepath.Join(qwenHome(env), "projects", "*", "chats", cmp.Or(id, "*")+".jsonl")}
	},
}

func qwenHome(env Env) string {
	return cmp.Or(env.Get("QWEN_HOME"), filepath.Join(env.Get("HOME"), ".qwen"))
}

// qwenPrefixes start the variables of each kind of login.
var qwenPrefixes = map[string]string{
	"": "OPENAI", "openai": "OPENAI", "openai-responses": "OPENAI", "anthropic": "ANTHROPIC", "gemini": "GEMINI",
}

func adjustQwen(call *Call, setting Setting) {
	env := setting.Env
	kind := ""
	for _, folder := range []string{qwenHome(env), inDir(setting.Dir, ".qwen")} {
		settings := readConfig(filepath.Join(folder, "settings.json"))
		kind = cmp.Or(gjson.Get(settings, "security.auth.selectedType").Str, kind)
	}
	prefix, isKnown := qwenPrefixes[cmp.Or(append(call.values("--auth-type"), kind)...)]
	if !isKnown {
		return
	}
	call.route.baseURL = cmp.Or(append(call.values("--openai-base-url"), env.Get(prefix+"_BASE_URL"))...)
	if !call.has("--openai-api-key") {
		call.route.variable = env.FirstSet(prefix + "_API_KEY")
	}
	if setting.Key != "" {
		call.useKey(setting.Key)
	}
}

func qwenCredential(call Call, _ Env, _ string) Credential {
	host := gatewayOf(call.route.baseURL)
	if call.route.variable == "" {
		return Credential{Fix: "Set a working key with /auth inside Qwen Code.", Host: host}
	}
	return providerKey(call.route.variable, host)
}

func isolateQwen(folder string, _ Call, setting Setting) (Env, error) {
	const settings = `{"security":{"auth":{"selectedType":%q}},"general":{"enableAutoUpdate":false},` +
		`"privacy":{"usageStatisticsEnabled":false}}`
	kinds := map[string]string{"ANTHROPIC_API_KEY": "anthropic", "GEMINI_API_KEY": "gemini"}
	kind := cmp.Or(kinds[setting.Env.FirstSet("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY")], "openai")
	err := writePrivate(folder, map[string]string{"settings.json": fmt.Sprintf(settings, kind)})
	return Env{"QWEN_HOME=" + folder}, err
}
