package harnesses

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tackup/watch"
)

func init() { builtin = append(builtin, Pi) }

// Pi returns the pi coding agent, as of 1.11.0. It reports its status. Its screen is not scanned,
// since its errors, tool output and prose have the same indent.
func Pi() Harness {
	return Harness{
		Name:        "pi",
		Title:       "pi",
		Command:     []string{"pi"},
		Install:     "npm install -g @earendil-works/pi-coding-agent",
		Probe:       Probe{Version: true, Help: true},
		AuthCheck:   []string{"pi", "auth", "check", "--json", "--no-refresh"},
		Login:       []string{"pi", "auth", "login"},
		ExitCommand: "/quit",
		States:      true,
		Rules:       watch.Rules{Messages: piMessages, Layout: piLayout, Stream: piStream, KeysAreFinal: true},
		Syntax:      piSyntax,
		Sessions:    piSessions,

		PrintsUnasked: func(_ Call, streams Streams, _ Env) bool {
			return !streams.InIsTerminal || !streams.OutIsTerminal
		},
		Adjust:     adjustPi,
		Credential: piCredential,
		Isolate:    isolatePi,
	}
}

var piMessages = []watch.Message{{Class: watch.Auth, Phrases: []string{"No API key found", "No models available"}}}

// The input box has no mark: it is the rows between two rules.
var piLayout = watch.Layout{
	Opener:   `^[45]\d\d:? `, // 401: {"message":"Incorrect API key provided"}
	Input:    `^`,
	Border:   `^──`, // ── ⠇ Working ──────
	Framed:   true,
	Unmarked: true,
	// ↑↓ navigate · enter select
	Choice: `(?i)\benter (?:to )?(?:select|confirm)\b`,
}

var piStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "session"},
		{Type: "agent_start", Means: watch.TurnBegan},
		// An error that will be retried looks the same as the last.
		{
			Type: "message_end", Where: "message.stopReason", Is: `^error$`, Means: watch.Warned,
			Text: []string{"message.errorMessage"},
		},
		{Type: "message_end", Where: "message.role", Is: `^assistant$`, Means: watch.Progress},
		{Type: "message_update", Means: watch.Progress},
		{Type: "tool_execution_start", Means: watch.Progress, ToolsBegun: "toolCallId"},
		{Type: "tool_execution_end", Means: watch.Progress, ToolsEnded: "toolCallId"},
		{
			Type: "auto_retry_start", Means: watch.Retried,
			Text: []string{"errorMessage"}, Attempt: "attempt", Max: "maxAttempts",
		},
		{Type: "agent_settled", Where: "aborted", Is: `^true$`, Means: watch.Failed, Says: "the turn was aborted"},
		{Type: "agent_settled", Means: watch.Settled},
	},
	Session: "id",
	Noise:   `(?i)^warning:`,
}

var piSyntax = Syntax{
	Values: "--provider --model --api-key --system-prompt --append-system-prompt --mode --session --session-id " +
		"--fork --session-dir --agent-dir -n --name --models -t --tools --exclude-tools --thinking -e --extension " +
		"--skill --prompt-template --theme --use-theme --tui-mode",
	NoAgent: "-h --help -v --version install remove uninstall update list config auth mcp --export --list-models " +
		"--mode=rpc",
	Print:    "-p --print --mode=json",
	Resumes:  "-c --continue -r --resume --session --fork",
	JSON:     "--mode=json",
	Repeats:  "-e --extension --skill --prompt-template --theme --append-system-prompt",
	Synonyms: "-t=--tools",
}

var piSessions = Sessions{
	Compose: func(intent Intent) []string {
		args := slices.Concat(flagWith("--session", intent.Session), intent.Flags, nonEmpty(asWord(intent.Prompt)))
		if intent.Print {
			return append([]string{"-p"}, args...)
		}
		return args
	},
	// To resume this session: pi --session 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint:         `(?s).*pi .*?--session (?P<id>[0-9a-f-]{36})`,
	Missing:      `No session found`,
	NameFlag:     "--session-id",
	Unsaved:      "--no-session",
	FirstRunOnly: "--session-id",
	List:         []string{"--resume"},
	Files: func(env Env, id string) []string {
		return []string{filepath.Join(piHome(nil, env), "sessions", "*", "*"+id+".jsonl")}
	},
}

func piHome(flags []string, env Env) string {
	return cmp.Or(append(flags, env.Get("PI_CODING_AGENT_DIR"), filepath.Join(env.Get("HOME"), ".pi", "agent"))...)
}

func adjustPi(call *Call, setting Setting) {
	home := piHome(call.values("--agent-dir"), setting.Env)
	call.route = piRoute(call, setting, home)
	provider := call.route.provider
	if setting.Key != "" {
		call.useKey(setting.Key)
	}
	isHeadless := call.Kind == Interactive && setting.Unattended
	if isHeadless && !call.has("--tui-mode") && setting.Release.hasFlag("--tui-mode") {
		call.prepend("--tui-mode", "regular") // the full-screen view keeps no transcript
	}
	call.LoginArgs = nonEmpty(provider)
	if !slices.Contains(call.Check, "--no-refresh") { // it is the user's own
		return
	}
	// The check sees no flag, no extension's provider, and no login that a run would refresh.
	extensions, _ := filepath.Glob(filepath.Join(home, "extensions", "*"))
	isBlind := call.has("--api-key --agent-dir -e --extension") || call.Resumes || len(extensions) > 0 ||
		gjson.Get(readConfig(filepath.Join(home, "settings.json")), "packages.0").Exists() ||
		gjson.Get(readConfig(filepath.Join(home, "auth.json")), gjson.Escape(provider)+".type").Str == "oauth"
	call.Check = slices.Concat(call.Check, []string{"--provider", provider})
	if provider == "" || isBlind || setting.Release.Help != "" && !strings.Contains(setting.Release.Help, "pi auth") {
		call.Check = nil
	}
}

// piRoute finds no provider where pi would search for the model among all that it has.
func piRoute(call *Call, setting Setting, home string) route {
	provider := ""
	for _, path := range []string{filepath.Join(home, "settings.json"), inDir(setting.Dir, ".pi/settings.json")} {
		provider = cmp.Or(gjson.Get(readConfig(path), "defaultProvider").Str, provider)
	}
	if call.has("--model --models") {
		provider = ""
	}
	provider = cmp.Or(append(call.values("--provider"), provider)...)
	if provider == "" {
		return route{}
	}
	defined := gjson.Get(readConfig(filepath.Join(home, "models.json")), "providers."+gjson.Escape(provider))
	found := route{provider: provider, baseURL: defined.Get("baseUrl").Str}
	variable, isVariable := strings.CutPrefix(defined.Get("apiKey").Str, "$")
	isStored := gjson.Get(readConfig(filepath.Join(home, "auth.json")), gjson.Escape(provider)).Exists()
	switch {
	case isStored, call.has("--api-key"):
	case isVariable:
		found.variable = strings.Trim(variable, "{}")
	default:
		found.variable = setting.Env.FirstSet(usualKeyVariable(provider))
	}
	return found
}

func piCredential(call Call, env Env, _ string) Credential {
	found := call.route
	credential := Credential{Source: prefixed("provider ", found.provider)}
	switch {
	case found.provider == "":
		credential.Fix = "Set a working key for the model's provider, or use /login inside pi."
	case found.variable != "" && env.Get(found.variable) != "":
		credential = providerKey(found.variable, "")
	}
	credential.Host = cmp.Or(gatewayOf(found.baseURL), found.provider)
	return credential
}

// isolatePi leaves it to pi to find a provider's key in the environment.
func isolatePi(folder string, _ Call, setting Setting) (Env, error) {
	files := map[string]string{"settings.json": `{"enableInstallTelemetry":false}`}
	if url := setting.Env.Get("OPENAI_BASE_URL"); url != "" {
		files["models.json"] = fmt.Sprintf(`{"providers":{"openai":{"baseUrl":%s}}}`, quoted(url))
	}
	return Env{"PI_CODING_AGENT_DIR=" + folder, "PI_SKIP_VERSION_CHECK=1"}, writePrivate(folder, files)
}
