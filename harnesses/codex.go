package harnesses

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"tackup/watch"
)

func init() { builtin = append(builtin, Codex) }

// Codex returns OpenAI's Codex CLI. Its rules hold from 0.98.0. It has a title from 0.117.0, a
// daemon from 0.156.0, and status reports from 0.163.0.
func Codex() Harness {
	return Harness{
		Name:      "codex",
		Title:     "Codex",
		Command:   []string{"codex"},
		Install:   "npm install -g @openai/codex",
		Probe:     Probe{Version: true, Help: true},
		AuthCheck: []string{"codex", "login", "status"},
		// Error loading configuration: /home/dev/.codex/config.toml:1:5: key with no value
		BrokenSetup: `Error loading config`,
		Login:       []string{"codex", "login"},
		ExitCommand: "/exit",
		Billing:     "platform.openai.com",
		States:      true,
		Scan:        true,
		Rules:       watch.Rules{Messages: codexMessages, Layout: codexLayout, Title: codexTitle, Stream: codexStream},
		Syntax:      codexSyntax,
		Sessions:    codexSessions,

		RefusesInput: func(Call) bool { return true },
		Adjust:       adjustCodex,
		Credential:   codexCredential,
		Isolate:      isolateCodex,
	}
}

var codexMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{
		"Your access token could not be refreshed", "Missing environment variable", "Incorrect API key provided",
		"account/api-keys", // the end of that message, which is all that a small pane shows
	}},
	{Class: watch.UsageLimit, Phrases: []string{"You've hit your usage limit", "try again at"}},
	// Quota exceeded. Check your plan and billing details.
	{Class: watch.Billing, Like: `^quota exceeded(?:\.|$)|\. check your plan`, Phrases: []string{"Quota exceeded"}},
	{Class: watch.Billing, Phrases: []string{
		"Your workspace is out of credits", "You hit your spend cap", "To use Codex with your ChatGPT plan",
	}},
	{Class: watch.Overloaded, Phrases: []string{"Selected model is at capacity"}},
	{Class: watch.Context, Phrases: []string{"Codex ran out of room"}},
	{Class: watch.Network, Phrases: []string{
		"Error while reading the server response", "timeout waiting for child process",
	}},
}

var codexTitle = watch.Title{
	Asks: `Action Required`,             // [ ! ] Action Required | project
	Busy: `(?:^|\s)[\x{2801}-\x{28ff}]`, // ⠙ project
}

// Column 0 is Codex's own: whatever it quotes, it indents.
var codexRows = []watch.RowRule{
	{Lead: `^■ `, Under: watch.GoodEnd, Voice: watch.Own}, // between turns, it is also how the UI complains
	{Lead: `^■ `, Voice: watch.Error},                     // ■ Quota exceeded.
	{Lead: `^⚠\x{fe0f}? `, Voice: watch.Own},              // ⚠ Selected model is at capacity.
	{Lead: `^› `, Voice: watch.Prompt},                    // › fix the tests
	// • Working (3s • esc to interrupt)
	{
		Lead:  `^[•◦] `,
		Says:  `^Reconnecting\.\.\. (?:\d|waiting)|\(\d[\dhms ]*• esc\b|^Working \(\d`,
		Voice: watch.Busy,
	},
	// • Ran go test
	{Lead: `^[•◦] `, Says: `^(?:Ran|Running|Called|Explored|Edited)\b`, Voice: watch.ToolCall},
	{Lead: `^  └ `, Under: watch.ToolCall, Voice: watch.ToolOutput}, //   └ ok
	{Lead: `^[•◦] `, Voice: watch.Prose},                            // • The tests pass.
	// ─ Worked for 3s ───
	{Lead: `^(?:▸|─) `, Says: `^Worked for`, Voice: watch.TurnEnd},
	//   Worked for 3s • 9:41 AM
	{Lead: `^  `, Says: `^Worked for \S+(?: \S+)* • `, Voice: watch.GoodEnd},
	{Lead: `^`, Says: `^\S`, Under: watch.Prompt}, // an error whose start has scrolled under the pinned prompt
}

var codexLayout = watch.Layout{
	Rows:  codexRows,
	Aside: `^MCP `, // MCP client for `docs` failed to start
	// Conversation interrupted - tell the model what to do differently.
	Interrupted: `(?i)^(?:Conversation interrupted|turn aborted|interrupted \(Ctrl-C\))`,
	// Reconnecting... 2/5 └ Unexpected status 503
	// stream error: timeout; retrying 1/5 in 199ms
	Retry: `^Reconnecting\.\.\. (?:(?P<attempt>\d+)/(?P<max>\d+)|waiting for network)[^└]*(?:└ (?P<cause>.*))?|` +
		`(?i:^(?P<cause>.*?)[;.] retrying (?:(?P<attempt>\d+)/(?P<max>\d+) )?in )`,

	Input:       `^›(?: |$)`, // › draft
	Border:      `^──+$`,     // drawn only where the terminal's background is unknown
	Placeholder: `^(?:Ask Codex to do anything|Write tests for @filename)$`,
	// Press enter to confirm
	Choice: numberedChoice + `|(?i:^\s*(?:press )?enter to (?:confirm|continue)\b)`,
}

var codexStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "item.completed", Where: "item.type", Is: `^error$`}, // a warning
		{
			Type: "item.completed", Where: "item.status", Is: `^declined$`, Means: watch.Progress, IsDenial: true,
			ToolsEnded: "item.id",
		},
		{Type: "item.completed", Means: watch.Progress, ToolsEnded: "item.id"},
		// command_execution, mcp_tool_call
		{Type: "item.started", Where: "item.type", Is: `execution|call`, Means: watch.Progress, ToolsBegun: "item.id"},
		{Type: "item.started", Means: watch.Progress},
		{Type: "item.updated", Means: watch.Progress},
		// Reconnecting... 2/5
		{
			Type:  "error",
			Where: "message",
			Is:    `^Reconnecting|retrying \d`,
			Means: watch.Retried,
			Text:  []string{"message"},
		},
		{Type: "error", Means: watch.Warned, Text: []string{"message"}},
		{Type: "turn.failed", Means: watch.Failed, Text: []string{"error.message"}},
		{Type: "turn.completed", Means: watch.Succeeded},
		{Type: "turn.started", Means: watch.TurnBegan},
		{Type: "thread.started"},
	},
	Session:     "thread_id",
	SessionLine: `(?m)^session id: (?P<id>\S+)\r?\n`, // session id: 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	// ERROR: Reconnecting... 2/5 (unexpected status 503)
	Retry: `^(?:ERROR: )?Reconnecting\.\.\. (?:(?P<attempt>\d+)/(?P<max>\d+)|waiting for network)` +
		`(?: \((?P<cause>.*)\))?`,
	// 2026-08-09T10:00:00Z ERROR codex_core: failed to refresh the models
	Noise: `^\d{4}-\d\d-\d\dT\S+ +(?:ERROR|WARN|INFO) |^tokens used$|^[\d,]+$|` +
		`(?i:^warning:|^mcp[: ]|^Falling back)`,
	ErrorLead: `^ERROR: `,
	Section:   `^(?:user|exec|codex|thinking)$`,
	Quoting:   `^(?:exec|codex|thinking)$`,
}

var codexSyntax = Syntax{
	Values: "-c --config --enable --disable --remote --remote-auth-token-env --env -m --model --local-provider " +
		"-p --profile -s --sandbox -C --cd --add-dir -a --ask-for-approval --thread-source --cyber-access-program " +
		"--output-schema --color -o --output-last-message",
	Lists: "-i --image",
	NoAgent: "-h --help -V --version agents app app-server apply a archive cloud completion debug delete doctor " +
		"exec-server features help login logout mcp mcp-server migrate-nfs-db migrate-rollouts plugin queue " +
		"remote-control sandbox unarchive update --cloud --remote",
	Print:    "exec e review",
	Resumes:  "resume fork",
	JSON:     "--json --experimental-json",
	Repeats:  "-c --config --enable --disable --add-dir",
	Synonyms: "-m=--model -p=--profile -s=--sandbox -C=--cd -a=--ask-for-approval -o=--output-last-message",
}

var codexSessions = Sessions{
	Compose: func(intent Intent) []string {
		resume := flagWith("resume", intent.Session)
		if intent.Forks {
			resume = flagWith("fork", intent.Session)
		}
		prompt := nonEmpty(asWord(intent.Prompt))
		if intent.Print { // only some flags may follow "resume"
			return slices.Concat([]string{"exec"}, intent.Flags, resume, prompt)
		}
		return slices.Concat(resume, prompt, intent.Flags)
	},
	// To continue this session, run codex resume 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint: `(?s).*codex resume (?P<id>[0-9a-f-]{36})`,
	// thread/resume failed: no rollout found for thread id
	Missing: `(?i)no (?:rollout|saved session) found`,
	// thread/resume failed: failed to load configuration: Cannot change this thread's model provider
	MustFork:     `thread/resume failed: failed to load config`,
	Unsaved:      "--ephemeral review",
	FirstRunOnly: "--last --all -i --image --worktree",
	List:         []string{"resume"},
}

// codexSystemFolder holds the config of all the machine's users.
var codexSystemFolder = "/etc/codex"

func adjustCodex(call *Call, setting Setting) {
	call.route = codexRoute(call, setting)
	if setting.Key != "" {
		useCodexKey(call, setting.Key)
	}
	// The check would say "Not logged in" of a set-up that works. For an access token, it needs the network.
	if call.route.provider != "" || call.route.variable != "" {
		call.Check = nil
	}
	if call.Kind != Interactive {
		return
	}
	// The shared daemon goes on with a turn after its client is stopped, and keeps the key it started with.
	wanted := []string{"--no-daemon"}
	if setting.Unattended {
		wanted = append(wanted, "--no-alt-screen") // the full-screen view keeps no transcript
	}
	isNeedless := func(flag string) bool { return call.has(flag) || !setting.Release.hasFlag(flag) }
	call.prepend(slices.DeleteFunc(wanted, isNeedless)...)
}

// useCodexKey defines a provider for the key, since the interactive Codex would otherwise want it in a file.
func useCodexKey(call *Call, key string) {
	if call.route.provider == "" {
		const provider = `model_providers.pasted={name="OpenAI",base_url=%s,` +
			`env_key="CODEX_API_KEY",wire_api="responses"}`
		baseURL := cmp.Or(call.route.baseURL, "https://api.openai.com/v1")
		call.prepend("-c", fmt.Sprintf(provider, quoted(baseURL)), "-c", `model_provider="pasted"`)
		call.route.variable = "CODEX_API_KEY"
	}
	call.useKey(key)
}

type codexConfig struct {
	Provider string `toml:"model_provider"`
	BaseURL  string `toml:"openai_base_url"`
	Profile  string `toml:"profile"`
	Profiles map[string]struct {
		Provider string `toml:"model_provider"`
	} `toml:"profiles"`
	Providers map[string]struct {
		BaseURL  string `toml:"base_url"`
		Variable string `toml:"env_key"`
	} `toml:"model_providers"`
}

// lay puts TOML on top of the config. What cannot be read is left for Codex to report.
func (c *codexConfig) lay(content string) { _ = toml.Unmarshal([]byte(content), c) }

// readCodexConfig reads the layers, weakest first.
func readCodexConfig(call *Call, env Env) codexConfig {
	home := cmp.Or(env.Get("CODEX_HOME"), filepath.Join(env.Get("HOME"), ".codex"))
	config := codexConfig{BaseURL: env.Get("OPENAI_BASE_URL")}
	config.lay(readConfig(filepath.Join(codexSystemFolder, "config.toml")))
	config.lay(readConfig(filepath.Join(home, "config.toml")))
	profile := cmp.Or(append(call.values("-p --profile"), config.Profile)...)
	if profile != "" {
		config.Provider = cmp.Or(config.Profiles[profile].Provider, config.Provider)
		config.lay(readConfig(filepath.Join(home, profile+".config.toml")))
	}
	for _, override := range call.values("-c --config") {
		key, value, _ := strings.Cut(override, "=")
		config.lay(key + "=" + quoted(strings.Trim(value, ` "'`)))
	}
	config.lay(readConfig(filepath.Join(codexSystemFolder, "managed_config.toml")))
	return config
}

func codexRoute(call *Call, setting Setting) route {
	if call.has("--oss --local-provider") {
		return route{provider: "oss"}
	}
	config := readCodexConfig(call, setting.Env)
	if config.Provider != "" && config.Provider != "openai" {
		provider := config.Providers[config.Provider]
		return route{provider: config.Provider, baseURL: provider.BaseURL, variable: provider.Variable}
	}
	var variables []string
	if call.Kind == Print {
		variables = append(variables, "CODEX_API_KEY")
	}
	if !setting.Release.IsBefore("0.130.0") {
		variables = append(variables, "CODEX_ACCESS_TOKEN")
	}
	return route{baseURL: config.BaseURL, variable: setting.Env.FirstSet(variables...)}
}

func codexCredential(call Call, env Env, checked string) Credential {
	credential := codexLogin(call.route, env, checked)
	credential.Host = gatewayOf(call.route.baseURL, "api.openai.com", "chatgpt.com")
	credential.TakesKey = call.route.provider == "" || call.route.variable != ""
	if call.route.provider != "" {
		credential.Host = cmp.Or(credential.Host, "the provider "+call.route.provider)
	}
	return credential
}

func codexLogin(found route, env Env, checked string) Credential {
	switch {
	case found.provider != "":
		where := prefixed(" in ", found.variable)
		fix := "Set a working key for the provider " + found.provider + where + ", then restart."
		return Credential{Source: "provider " + found.provider, Fix: fix}
	case found.variable != "":
		return fromVariable(found.variable)
	case strings.Contains(checked, "ChatGPT"):
		return withCodexWarning(Credential{Source: "ChatGPT login"}, env)
	case strings.Contains(checked, "API key"):
		return withCodexWarning(Credential{Source: "stored API key"}, env)
	case env.Get("OPENAI_API_KEY") != "":
		const ignored = "Codex ignores OPENAI_API_KEY until you run " +
			"`printenv OPENAI_API_KEY | codex login --with-api-key`"
		return Credential{Warning: ignored}
	}
	return Credential{}
}

func withCodexWarning(login Credential, env Env) Credential {
	if env.Get("CODEX_API_KEY") != "" {
		login.Warning = "CODEX_API_KEY shadows your login in `codex exec`"
	}
	return login
}

func isolateCodex(folder string, call Call, setting Setting) (Env, error) {
	config := "check_for_update_on_startup = false\ncli_auth_credentials_store = \"file\"\n"
	if url := setting.Env.Get("OPENAI_BASE_URL"); url != "" {
		config += "openai_base_url = " + quoted(url) + "\n"
	}
	project := call.folder("-C --cd", setting.Dir)
	const trust = "[projects.%s]\ntrust_level = \"trusted\"\n"
	config += fmt.Sprintf(trust, quoted(project))
	if resolved := realPath(project); resolved != project {
		config += fmt.Sprintf(trust, quoted(resolved))
	}
	files := map[string]string{"config.toml": config}
	key := cmp.Or(setting.Env.Get("CODEX_API_KEY"), setting.Env.Get("OPENAI_API_KEY"))
	if key != "" {
		files["auth.json"] = `{"auth_mode":"apikey","OPENAI_API_KEY":` + quoted(key) + `}`
	}
	return Env{"CODEX_HOME=" + folder}, writePrivate(folder, files)
}
