package harnesses

import (
	"cmp"
	"path/filepath"
	"slices"

	"tackup/watch"
)

func init() { builtin = append(builtin, Copilot) }

// Copilot returns GitHub Copilot CLI, as of 1.0.102. It has no check and no status reports. Its
// footer shows when a turn runs.
func Copilot() Harness {
	return Harness{
		Name:        "copilot",
		Title:       "Copilot CLI",
		Command:     []string{"copilot"},
		Install:     "npm install -g @github/copilot",
		Probe:       Probe{Version: true},
		Login:       []string{"copilot", "login"},
		ExitCommand: "/exit",
		Billing:     "github.com/settings/billing",
		Scan:        true,
		Rules:       watch.Rules{Messages: copilotMessages, Layout: copilotLayout, Stream: copilotStream},
		Syntax:      copilotSyntax,
		Sessions:    copilotSessions,

		PrintsUnasked: func(call Call, streams Streams, _ Env) bool {
			return !streams.InIsTerminal && !call.has(copilotSyntax.Prompts)
		},
		PromptHidesInput: true,
		Adjust:           adjustCopilot,
		Credential:       copilotCredential,
		Isolate:          isolateCopilot,
	}
}

var copilotMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{"Authentication failed", "No authentication information found"}},
	{Class: watch.Other, Generic: true, Phrases: []string{"Failed to get response from the AI model"}},
}

// Copilot's own rows have one space before their glyph, and what it quotes has three.
var copilotLayout = watch.Layout{
	Rows: []watch.RowRule{
		// ✗ Shell Run the tests
		{Lead: `^ ✗ `, Says: `^(?:Shell|Read|Edit|Create|Search|Fetch|Web Search)\b`, Voice: watch.ToolCall},
		{Lead: `^ ✗ `, Voice: watch.Own}, // ✗ Authentication failed with provider
		// ● Request failed due to a transient API error. Retrying...
		{Lead: `^ ● `, Says: `^(?:Tip: |Request failed due to|.*Retrying(?: in .*)?\.\.\.$)`, Voice: watch.Notice},
		{Lead: `^ ● `, Says: `^Operation cancelled`, Voice: watch.Own},
		{Lead: `^ ● `, Voice: watch.Prose},
		{Lead: `^ {1,2}❯ `, Says: `^/`, Voice: watch.Command}, // ❯ /usage
		{Lead: `^ {1,2}❯ `, Voice: watch.Prompt},
		{Lead: `^ [$/✓○◐] `, Voice: watch.ToolCall},    // $ Shell Read the log
		{Lead: `^ `, Says: `^\S`, Voice: watch.Notice}, // ~/project, and the bars around a prompt
	},
	Scrollbar: `^(?P<kept>.{10,}?) *┃$`, // The engine is overloaded.      ┃
	// 402 Insufficient credits
	Opener:      `^(?:[45]\d\d\b|Execution failed|Model call failed|CAPIError|Could not connect)`,
	Interrupted: `^Operation cancelled`,

	Input:  `^[❯┃!](?: |$)`, // ❯ draft
	Border: `^[─╻╹╭]`,       // ╻▄▄▄▄
	Framed: true,
	Stash:  inShellMode,
	// ◉ Working · 61 B esc interrupt
	Working:         `(?i)\besc (?:to )?(?:interrupt|cancel|edit prompt)\b|[●◉◎○] Working\b`,
	WorkingIsSteady: true,
	Choice:          numberedChoice,
}

var copilotStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "session.mcp_servers_loaded"},
		{Type: "session.skills_loaded"},
		{Type: "user.message", Means: watch.TurnBegan},
		{Type: "assistant.message", Means: watch.Progress},
		{Type: "assistant.message_delta", Means: watch.Progress},
		{Type: "assistant.reasoning_delta", Means: watch.Progress},
		{Type: "tool.execution_start", Means: watch.Progress, ToolsBegun: "data.toolCallId"},
		{
			Type: "tool.execution_complete", Where: "data.error.code", Is: `denied`, Means: watch.Progress,
			IsDenial: true, ToolsEnded: "data.toolCallId",
		},
		{Type: "tool.execution_complete", Means: watch.Progress, ToolsEnded: "data.toolCallId"},
		// ["top_level",429]
		{
			Type: "model.call_failure", Where: "data.[source,statusCode]", Is: `^\["top_level",(?:401|429|5\d\d)`,
			Means: watch.Retried, Text: []string{"data.errorMessage"}, Status: "data.statusCode",
		},
		// Its errorType calls an empty balance a rate limit.
		{Type: "session.error", Means: watch.Warned, Text: []string{"data.message"}, Status: "data.statusCode"},
		{Type: "result", Where: "exitCode", Is: `^0$`, Means: watch.Succeeded},
		{Type: "result", Means: watch.Failed},
	},
	Session:  "sessionId",
	Subagent: "data.parentToolCallId",
	// Duration   2s
	Noise: `^(?:Changes|Duration|Resume|Requests|Tokens|AI Credits) {2,}|^● Request failed due to|(?i:^warning:)`,
}

var copilotSyntax = Syntax{
	Values: "-i --interactive -p --prompt --model --reasoning-effort --context --auto-tier --agent -n --name " +
		"--session-id -C --log-dir --extension-sdk-path --log-level --stream --output-format --add-dir --attachment " +
		"--disable-mcp-server --enable-mcp-server --add-github-mcp-tool --add-github-mcp-toolset --plugin-dir " +
		"--additional-mcp-config --mcp-github-auth --max-autopilot-continues --mode --environment-host " +
		"--environment-compute-id --dynamic-retrieval --max-ai-credits --usage-output-file",
	Optional: "-r --resume --connect --share --bash-env --mouse",
	Lists:    "--allow-tool --deny-tool --available-tools --excluded-tools --secret-env-vars --allow-url --deny-url",
	NoAgent: "-h --help -v --version app login help init config update version workflow sessions memories plugin mcp " +
		"skill instruction lsp sandbox completion --acp",
	Print:   "-p --prompt",
	Prompts: "-i --interactive",
	Resumes: "-r --resume --continue --connect",
	JSON:    "--output-format=json",
	Repeats: "--add-dir --attachment --plugin-dir --additional-mcp-config --disable-mcp-server",
}

var copilotSessions = Sessions{
	Compose: func(intent Intent) []string {
		resume := nonEmpty(prefixed("--resume=", intent.Session))
		return slices.Concat(intent.promptWith("-p", "-i"), resume, intent.Flags)
	},
	// Resume     copilot --resume=7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint:         `(?s).*copilot --resume=(?P<id>[0-9a-f-]{36})`,
	Missing:      `(?i)no session.* (?:found|matched)`,
	NameFlag:     "--session-id",
	FirstRunOnly: "--session-id -n --name --attachment",
	List:         []string{"--resume"},
	Files: func(env Env, id string) []string {
		home := cmp.Or(env.Get("COPILOT_HOME"), filepath.Join(env.Get("HOME"), ".copilot"))
		return []string{filepath.Join(home, "session-state", cmp.Or(id, "*"), "events.jsonl")}
	},
}

func adjustCopilot(call *Call, setting Setting) {
	env := setting.Env
	call.route = route{baseURL: env.Get("COPILOT_PROVIDER_BASE_URL")}
	variables := []string{"COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"} // in order of rank
	if call.route.baseURL != "" {
		variables = []string{"COPILOT_PROVIDER_BEARER_TOKEN", "COPILOT_PROVIDER_API_KEY"}
	}
	call.route.variable = env.FirstSet(variables...)
	if setting.Key != "" {
		call.route.variable = cmp.Or(call.route.variable, variables[0])
		call.useKey(setting.Key)
	}
}

func copilotCredential(call Call, env Env, _ string) Credential {
	found := call.route
	switch {
	case found.baseURL != "" && env.Get("COPILOT_PROVIDER_API_KEY_COMMAND") != "":
		const variable = "COPILOT_PROVIDER_API_KEY_COMMAND"
		fix := "Repair " + variable + ", then restart."
		return Credential{Source: variable, Fix: fix, Host: gatewayOf(found.baseURL)}
	case found.baseURL != "":
		return providerKey(cmp.Or(found.variable, "COPILOT_PROVIDER_API_KEY"), gatewayOf(found.baseURL))
	}
	credential := fromVariable(found.variable)
	credential.TakesKey = true
	return credential
}

func isolateCopilot(folder string, call Call, setting Setting) (Env, error) {
	project := call.folder("-C", setting.Dir)
	config := `{"trustedFolders":[` + quoted(realPath(project)) + `]}`
	err := writePrivate(folder, map[string]string{"config.json": config})
	return Env{"COPILOT_HOME=" + folder, "COPILOT_AUTO_UPDATE=false"}, err
}
