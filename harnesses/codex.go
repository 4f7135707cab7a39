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

// Codex returns OpenAI's Codex CLI.
func Codex() Harness {
	return Harness{
		Name: "codex", Title: "Codex", Command: []string{"codex"},
		Install:   "npm install -g @openai/codex",
		AuthCheck: []string{"codex", "login", "status"},
		// Error loading configuration: /home/dev/.codex/config.toml:1:5: key with no value
		BrokenSetup: `Error loading config`,
		Login:       []string{"codex", "login"},
		ExitCommand: "/exit",
		Billing:     "platform.openai.com",
		States:      true, Scan: true,
		Rules:  watch.Rules{Messages: codexMessages, Layout: codexLayout, Stream: codexStream},
		Syntax: codexSyntax, Adjust: adjustCodex, Credential: codexCredential, Isolate: isolateCodex,
		RefusesInput: func(Call) bool { return true },
	}
}

var codexMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{
		"Your access token could not be refreshed", "Missing environment variable", "Incorrect API key provided",
		"account/api-keys", // the end of that message, which is all that a small pane shows
	}},
	{Class: watch.UsageLimit, Phrases: []string{"You've hit your usage limit", "usage_limit_reached", "try again at"}},
	{Class: watch.Billing, Phrases: []string{
		"Quota exceeded", "You exceeded your current quota", "Your workspace is out of credits", "You hit your spend cap",
		"To use Codex with your ChatGPT plan",
	}},
	{Class: watch.Overloaded, Phrases: []string{"Selected model is at capacity"}},
	{Class: watch.Network, Phrases: []string{"Error while reading the server response", "timeout waiting for child process"}},
}

// Column 0 is Codex's own: whatever it quotes, it indents.
var codexLayout = watch.Layout{
	Rows: []watch.RowRule{
		{Lead: `^■ `, Under: watch.GoodEnd, Voice: watch.Own}, // between turns, it is also how the UI complains
		{Lead: `^■ `, Voice: watch.Error},
		{Lead: `^⚠\x{fe0f}? `, Voice: watch.Own},
		{Lead: `^› `, Voice: watch.Prompt},
		{Lead: `^[•◦] `, Says: `^Reconnecting\.\.\. (?:\d|waiting)|\(\d[\dhms ]*• esc|^Working \(\d`, Voice: watch.Busy},
		{Lead: `^[•◦] `, Says: `^(?:Ran|Running|Called|Explored|Edited)\b`, Voice: watch.ToolCall},
		{Lead: `^  └ `, Under: watch.ToolCall, Voice: watch.ToolOutput},
		{Lead: `^[•◦] `, Voice: watch.Prose},
		{Lead: `^(?:▸|─) `, Says: `^Worked for`, Voice: watch.TurnEnd},
		{Lead: `^  `, Says: `^Worked for \S+(?: \S+)* • `, Voice: watch.GoodEnd},
		{Lead: `^`, Says: `^\S`, Under: watch.Prompt}, // an error whose start has scrolled under the pinned prompt
	},
	Aside:       `^MCP `,
	Interrupted: `(?i)^(?:Conversation interrupted|turn aborted|interrupted \(Ctrl-C\))`,
	Retry: `^Reconnecting\.\.\. (?:(?P<attempt>\d+)/(?P<max>\d+)|waiting for network)[^└]*(?:└ (?P<cause>.*))?|` +
		`(?i:^(?P<cause>.*?)[;.] retrying (?:(?P<attempt>\d+)/(?P<max>\d+) )?in )`,

	Input:       `^›(?: |$)`,
	Border:      `^──+$`, // drawn only where the terminal's background is unknown
	Placeholder: `^(?:Ask Codex to do anything|Write tests for @filename)$`,
	Choice:      numberedChoice + `|(?i:^\s*(?:press )?enter to (?:confirm|continue)\b)`,
}

var codexStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "item.completed", Where: "item.type", Is: `^error$`}, // a warning
		{Type: "item.completed", Means: watch.Progress},
		{Type: "item.started", Means: watch.Progress},
		{Type: "item.updated", Means: watch.Progress},
		{Type: "error", Where: "message", Is: `^Reconnecting|retrying \d`, Means: watch.Retried, Text: []string{"message"}},
		{Type: "error", Means: watch.Warned, Text: []string{"message"}},
		{Type: "turn.failed", Means: watch.Failed, Text: []string{"error.message"}},
		{Type: "turn.completed", Means: watch.Succeeded},
		{Type: "turn.started", Means: watch.TurnBegan},
		{Type: "thread.started"},
	},
	Retry:     `^(?:ERROR: )?Reconnecting\.\.\. (?:(?P<attempt>\d+)/(?P<max>\d+)|waiting for network)(?: \((?P<cause>.*)\))?`,
	Noise:     `^\d{4}-\d\d-\d\dT\S+ +(?:ERROR|WARN|INFO) |^tokens used$|^[\d,]+$|(?i:^warning:|^mcp[: ]|^Falling back)`,
	ErrorLead: `^ERROR: `,
	Section:   `^(?:user|exec|codex|thinking)$`,
	Quoting:   `^(?:exec|codex|thinking)$`,
}

var codexSyntax = Syntax{
	Values: "-c --config --enable --disable --remote --remote-auth-token-env --env -m --model --local-provider -p --profile " +
		"-s --sandbox -C --cd --add-dir -a --ask-for-approval --thread-source --cyber-access-program --output-schema --color " +
		"-o --output-last-message",
	Lists: "-i --image",
	NoAgent: "-h --help -V --version agents app app-server apply a archive cloud completion debug delete doctor exec-server " +
		"features help login logout mcp mcp-server migrate-nfs-db migrate-rollouts plugin queue remote-control sandbox " +
		"unarchive update --cloud --remote",
	Print:      "exec e review",
	Resumes:    "resume fork",
	JSON:       "--json --experimental-json",
	ResumeHint: `(?s).*codex (?P<args>resume [0-9a-f-]{36})`,
	Resume:     "resume", FirstRunOnly: "--last --all -i --image --worktree",
}

func adjustCodex(call *Call, setting Setting) {
	call.provider = codexProvider(call, setting.Env)
	if call.provider != "" || call.Kind == Print && setting.Env.Get("CODEX_API_KEY") != "" {
		call.Check = nil // it would say "Not logged in" of a set-up that works
	}
	if call.Kind != Interactive {
		return
	}
	// The shared daemon goes on with a turn after its client is stopped, and keeps the key it started with.
	needed := []string{"--no-daemon"}
	if setting.Unattended {
		needed = append(needed, "--no-alt-screen") // the full-screen view keeps no transcript
	}
	call.prepend(slices.DeleteFunc(needed, call.has)...)
}

type codexConfig struct {
	Provider string `toml:"model_provider"`
	Profile  string `toml:"profile"`
	Profiles map[string]struct {
		Provider string `toml:"model_provider"`
	} `toml:"profiles"`
}

// codexProvider returns the model provider if it is not OpenAI. A config that cannot be read is left for the check to report.
func codexProvider(call *Call, env Env) string {
	if call.has("--oss --local-provider") {
		return "oss"
	}
	home := cmp.Or(env.Get("CODEX_HOME"), filepath.Join(env.Get("HOME"), ".codex"))
	var config codexConfig
	read := func(name string) {
		_ = toml.Unmarshal([]byte(readConfig(filepath.Join(home, name))), &config)
	}
	read("config.toml")
	if profile := cmp.Or(append(call.values("-p --profile"), config.Profile)...); profile != "" {
		config.Provider = cmp.Or(config.Profiles[profile].Provider, config.Provider)
		read(profile + ".config.toml")
	}
	for _, override := range call.values("-c --config") {
		if key, value, _ := strings.Cut(override, "="); strings.TrimSpace(key) == "model_provider" {
			config.Provider = strings.Trim(value, ` "'`)
		}
	}
	if config.Provider == "openai" {
		return ""
	}
	return config.Provider
}

func codexCredential(call Call, env Env, checked string) Credential {
	provider := call.provider
	switch {
	case provider != "":
		return Credential{Source: "provider " + provider, Fix: "Set a working key for the provider " + provider + ", then restart."}
	case call.Kind == Print && env.Get("CODEX_API_KEY") != "":
		return fromVariable("CODEX_API_KEY")
	case strings.Contains(checked, "ChatGPT"):
		return withCodexWarning(Credential{Source: "ChatGPT login"}, env)
	case strings.Contains(checked, "API key"):
		return withCodexWarning(Credential{Source: "stored API key"}, env)
	case env.Get("OPENAI_API_KEY") != "":
		return Credential{Warning: "Codex ignores OPENAI_API_KEY until you run `printenv OPENAI_API_KEY | codex login --with-api-key`"}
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
	project := setting.Dir
	for _, dir := range call.values("-C --cd") {
		project = inDir(setting.Dir, dir)
	}
	for _, dir := range slices.Compact([]string{project, realPath(project)}) {
		config += fmt.Sprintf("[projects.%s]\ntrust_level = \"trusted\"\n", quoted(dir))
	}
	files := map[string]string{"config.toml": config}
	if key := cmp.Or(setting.Env.Get("CODEX_API_KEY"), setting.Env.Get("OPENAI_API_KEY")); key != "" {
		files["auth.json"] = `{"auth_mode":"apikey","OPENAI_API_KEY":` + quoted(key) + `}`
	}
	return Env{"CODEX_HOME=" + folder}, writePrivate(folder, files)
}
