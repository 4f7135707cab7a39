package harnesses

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"tackup/watch"
)

func init() { builtin = append(builtin, Opencode) }

// Opencode returns opencode, as of 1.19.5. It has no check. It draws its errors as it draws prompts
// and tool output, so its screen is never judged: a plugin reports its status.
func Opencode() Harness {
	return Harness{
		Name:        "opencode",
		Title:       "opencode",
		Command:     []string{"opencode"},
		Install:     "npm install -g opencode-ai",
		Probe:       Probe{Version: true},
		Login:       []string{"opencode", "auth", "login"},
		ExitCommand: "/exit",
		States:      true,
		Rules: watch.Rules{
			Messages:     opencodeMessages,
			Layout:       opencodeLayout,
			Stream:       opencodeStream,
			KeysAreFinal: true,
		},
		Syntax:   opencodeSyntax,
		Sessions: opencodeSessions,

		Adjust:     adjustOpencode,
		Credential: opencodeCredential,
		Isolate:    isolateOpencode,
		Reporter:   addOpencodePlugin,
	}
}

var opencodeMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{"API key is missing"}},
	{Class: watch.Model, Phrases: []string{"Model not found"}},
	{Class: watch.Network, Phrases: []string{"Cannot connect to API"}},
}

var opencodeLayout = watch.Layout{
	Input:       `^ +┃(?: |$)`,                              //   ┃  draft
	BoxEnd:      `^ +╹`,                                     //   ╹▀▀▀▀▀▀
	Placeholder: `^Ask anything(?:\.\.\.|…)(?: "[^"]*"?)?$`, // Ask anything… "Fix broken tests"
	Stash:       inShellMode,
	Working:     `esc (?:again to )?interrupt`,
	// Allow once   Allow always   Reject
	Choice: `Allow once|enter (?:confirm|submit)`,
}

// There is no final event. A step that ends for any reason but its tools is the last.
var opencodeStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "step_start", Means: watch.TurnBegan},
		{Type: "text", Means: watch.Progress},
		{Type: "reasoning", Means: watch.Progress},
		// The user rejected permission to use this specific tool call.
		{Type: "tool_use", Where: "part.state.error", Is: `rejected permission`, Means: watch.Progress, IsDenial: true},
		{Type: "tool_use", Means: watch.Progress},
		{Type: "step_finish", Where: "part.reason", Is: `^tool-calls$`, Means: watch.Paused},
		{Type: "step_finish", Means: watch.Succeeded},
		{
			Type: "error", Means: watch.Failed,
			Text: []string{"error.data.message", "error.name"}, Status: "error.data.statusCode",
		},
	},
	Session:   "sessionID",
	ErrorLead: `^Error: `,
	Noise:     `^> \S+ · `, // > build · claude-sonnet-4
}

var opencodeSyntax = Syntax{
	Values: "--log-level --port --hostname --mdns-domain -m --model -s --session --prompt --agent --replay-limit " +
		"--command --format --title --attach -p --password -u --username --dir --variant",
	Lists: "--cors -f --file",
	NoAgent: "-h --help -v --version completion acp mcp attach debug providers auth agent upgrade uninstall serve " +
		"web models stats export import github pr session plugin plug db -i --interactive",
	Print:        "run",
	WordIsFolder: true,
	Prompts:      "--prompt --command",
	Resumes:      "-c --continue -s --session",
	JSON:         "--format=json",
	Synonyms:     "-m=--model",
}

var opencodeSessions = Sessions{
	Compose: func(intent Intent) []string {
		session := flagWith("--session", intent.Session)
		if intent.Print {
			return slices.Concat([]string{"run"}, nonEmpty(asWord(intent.Prompt)), session, intent.Flags)
		}
		return slices.Concat(flagWith("--prompt", asWord(intent.Prompt)), session, intent.Flags)
	},
	// Continue  opencode -s ses_d2aa4d493ffeAK7JyWW5YjAUc5
	Hint:         `(?s).*opencode -s (?P<id>ses_\w+)`,
	Missing:      `Session not found`,
	LosesPrompt:  true,
	FirstRunOnly: "--fork -f --file --title",
}

const opencodeConfigVariable = "OPENCODE_CONFIG_CONTENT"

// opencodeFolder returns its folder of an XDG kind.
func opencodeFolder(env Env, kind, underHome string) string {
	base := cmp.Or(env.Get("XDG_"+kind+"_HOME"), filepath.Join(env.Get("HOME"), underHome))
	return filepath.Join(base, "opencode")
}

// opencodeConfig holds the texts of opencode's configs, from the lowest rank to the highest.
type opencodeConfig []string

func readOpencodeConfig(setting Setting) opencodeConfig {
	env := setting.Env
	global := opencodeFolder(env, "CONFIG", ".config")
	return opencodeConfig{
		readConfig(filepath.Join(global, "opencode.json")),
		readConfig(filepath.Join(global, "opencode.jsonc")),
		readConfig(inDir(setting.Dir, env.Get("OPENCODE_CONFIG"))),
		readConfig(inDir(setting.Dir, "opencode.json")),
		readConfig(inDir(setting.Dir, "opencode.jsonc")),
		env.Get(opencodeConfigVariable),
	}
}

func (c opencodeConfig) get(path string) (value string) {
	for _, text := range c {
		value = cmp.Or(gjson.GetBytes(jsonc.ToJSON([]byte(text)), path).Str, value)
	}
	return value
}

// adjustOpencode finds the provider, where a flag or a config names the model.
func adjustOpencode(call *Call, setting Setting) {
	env := setting.Env
	config := readOpencodeConfig(setting)
	model := cmp.Or(append(call.values("-m --model"), config.get("model"))...)
	provider, _, _ := strings.Cut(model, "/")
	options := "provider." + gjson.Escape(provider) + ".options."
	call.route = route{provider: provider, baseURL: config.get(options + "baseURL")}
	logins := readConfig(filepath.Join(opencodeFolder(env, "DATA", ".local/share"), "auth.json"))
	isStored := gjson.Get(logins, gjson.Escape(provider)).Exists()
	key := config.get(options + "apiKey")
	variable, isVariable := strings.CutPrefix(key, "{env:")
	switch {
	case isVariable:
		call.route.variable = strings.TrimSuffix(variable, "}")
	case key == "" && !isStored:
		call.route.variable = env.FirstSet(usualKeyVariable(provider))
	}
	if setting.Key != "" {
		call.useKey(setting.Key)
	}
}

func opencodeCredential(call Call, _ Env, _ string) Credential {
	found := call.route
	host := cmp.Or(gatewayOf(found.baseURL), found.provider)
	if found.variable != "" {
		return providerKey(found.variable, host)
	}
	return Credential{Source: prefixed("provider ", found.provider), Host: host}
}

// isolateOpencode has to move the XDG folders, which the agent's tools then see too.
func isolateOpencode(folder string, _ Call, _ Setting) (Env, error) {
	env := Env{"OPENCODE_DISABLE_AUTOUPDATE=1"}
	for _, kind := range []string{"CONFIG", "DATA", "STATE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(folder, strings.ToLower(kind)))
	}
	return env, writePrivate(folder, map[string]string{
		"config/opencode/opencode.json": `{"share":"disabled"}`,
		// These two spare it an install that nothing here needs.
		"config/opencode/node_modules/.keep": "",
		"config/opencode/package-lock.json":  `{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}`,
	})
}
