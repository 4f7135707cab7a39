package harnesses

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"tackup/watch"
)

func init() { builtin = append(builtin, Gemini) }

// Gemini returns Google's Gemini CLI. Its rules hold from 0.35.3. It has no check and no status
// reports. Its screen is read when its title says that a turn has ended, and is not scanned.
func Gemini() Harness {
	return Harness{
		Name:         "gemini",
		Title:        "Gemini CLI",
		Command:      []string{"gemini"},
		Install:      "npm install -g @google/gemini-cli",
		Probe:        Probe{Version: true},
		ExitCommand:  "/quit",
		Billing:      "aistudio.google.com",
		KeepsRunning: true,
		Rules: watch.Rules{
			Messages: geminiMessages,
			Layout:   geminiLayout,
			Title:    geminiTitle,
			Stream:   geminiStream,
			Exits:    geminiExits,
		},
		Syntax:   geminiSyntax,
		Sessions: geminiSessions,

		PrintsUnasked: geminiPrintsUnasked,
		RefusesInput:  geminiIsInteractive,
		Adjust:        adjustGemini,
		Credential:    geminiCredential,
		Isolate:       isolateGemini,
	}
}

var geminiExits = map[int]watch.Class{
	41: watch.Auth,
	42: watch.Other, 44: watch.Other, 52: watch.Other, 53: watch.Other, 54: watch.Other, 55: watch.Other,

	// These are HTTP statuses.
	400 % 256: watch.Other,
	401 % 256: watch.Auth,
	402 % 256: watch.Billing,
	403 % 256: watch.Permission,
	404 % 256: watch.Model,
	408 % 256: watch.Network,
	409 % 256: watch.Other,
	413 % 256: watch.Context,
	429 % 256: watch.RateLimit,
	500 % 256: watch.Overloaded, 502 % 256: watch.Overloaded, 503 % 256: watch.Overloaded, 504 % 256: watch.Overloaded,
}

var geminiMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{
		"Please set an Auth method", "Failed to login", "you must specify the GEMINI_API_KEY",
	}},
	{Class: watch.UsageLimit, Phrases: []string{
		"exhausted your daily quota", "Usage limit reached for", "PerDay", "per day", "per_day",
	}},
	// Its quota message mentions billing, but it is a throttle.
	{Class: watch.RateLimit, Phrases: []string{"You exceeded your current quota"}},
	{Class: watch.Model, Phrases: []string{"Requested entity was not found"}},

	{Class: watch.RateLimit, Generic: true, Phrases: []string{"exhausted your capacity", "Cooling down"}},
	{Class: watch.Overloaded, Generic: true, Phrases: []string{"internal error", "currently unavailable"}},
}

var geminiTitle = watch.Title{
	Busy: `^[✦⏲]`, // ✦  Working… (project)
	Asks: `^✋`,    // ✋  Action Required (project)
	Idle: `^◇`,    // ◇  Ready (project)
}

var geminiLayout = watch.Layout{
	Rows: []watch.RowRule{
		{Lead: `^✕ `, Says: `^\[API Error`, Voice: watch.Error}, // ✕ [API Error: API key not valid.]
		{Lead: `^✕ `, Voice: watch.Own},
		{Lead: `^[ℹ⚠]`, Voice: watch.Notice},                   // ℹ This request failed.
		{Lead: `^ ?> `, Voice: watch.Prompt},                   // > fix the tests
		{Lead: `^✦ `, Voice: watch.Prose},                      // ✦ The tests pass.
		{Lead: `^╭`, Under: watch.Error, Voice: watch.Command}, // no tool runs after an error, so it is a panel
		{Lead: `^╭`, Under: watch.Notice, Voice: watch.Command},
		{Lead: `^╭`, Voice: watch.ToolOutput},
		{Lead: `^ ?[\x{2800}-\x{28ff}] `, Voice: watch.Busy}, // ⠙ Thinking...
		// A long status row is drawn under this hint: ? for shortcutseached. Cooling down... Retrying in 3s
		{Lead: `^\? for shortcuts`, Says: `Retrying in `, Voice: watch.Busy},
	},
	// Rate limit reached. Cooling down... Retrying in 17s (Attempt 7/10)
	Retry: `(?P<cause>[A-Z][^.]*)\..*Retrying in .*\(Attempt (?P<attempt>\d+)/(?P<max>\d+)\)`,

	Input:       `^(?:│ | )[>*](?: |$)`, // │ > draft
	Border:      `^[╭▄▀]`,               // ▄▄▄▄▄▄
	Placeholder: typeYourMessage,
	Choice:      numberedChoice,
	Dialogs: []watch.Dialog{
		{Says: `^(?:Usage|Pro quota) limit reached for`, Class: watch.UsageLimit},
		{Says: `^We are currently experiencing high demand`, Class: watch.Overloaded},
		// Model "gemini-9" was not found or is invalid.
		{Says: `^Model "[^"]*" (?:was not found|is not available)`, Class: watch.Model},
	},
}

var geminiStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "message", Where: "role", Is: `^user$`, Means: watch.Progress, IsInput: true},
		{Type: "message", Means: watch.Progress},
		{Type: "tool_use", Means: watch.Progress, ToolsBegun: "tool_id"},
		// policy_violation
		{
			Type: "tool_result", Where: "error.type", Is: `policy|permission`, Means: watch.Progress, IsDenial: true,
			ToolsEnded: "tool_id",
		},
		{Type: "tool_result", Means: watch.Progress, ToolsEnded: "tool_id"},
		{Type: "result", Where: "status", Is: `^success$`, Means: watch.Succeeded},
		{Type: "result", Means: watch.Failed, Text: []string{"error.message"}},
		{Type: "error", Where: "severity", Is: `^error$`, Means: watch.Warned, Text: []string{"message"}},
		{Type: "error"},
		{Type: "init"},

		// With -o json there is one object, which has no type.
		{Where: "error", Is: `^\{`, Means: watch.Failed, Text: []string{"error.message"}, Status: "error.code"},
		{Where: "response", Is: `\S`, Means: watch.Succeeded, Text: []string{"response"}},
		{Where: "stats.tools.totalCalls", Is: `^[1-9]`, Means: watch.Succeeded},
		{Where: "stats", Is: `^\{`, Means: watch.Failed, Says: "the answer is empty, and no tool ran"},
	},
	Session:        "session_id",
	EventsOnStderr: true,
	// Attempt 1 failed with status 503. Retrying with backoff... ApiError: {"error":{"code":503}}
	Retry: `^Attempt (?P<attempt>\d+) failed(?:.* Retrying .*?Error: (?P<cause>\{.*)|` +
		`(?: with|:)? ?(?P<cause>.*?)\.? Retrying)`,
	Vague: `An unknown error occurred`,
	//     at async retryWithBackoff (retry.js:128)
	Noise: `^\s+at |^  status: \d+$|^\}$|^Loaded cached credentials|^Error executing tool|(?i:^warning:|\bMCP\b)`,
}

var geminiSyntax = Syntax{
	Values: "-m --model -p --prompt -i --prompt-interactive --approval-mode --session-file --session-id " +
		"--delete-session -o --output-format",
	Optional: "-r --resume -w --worktree",
	Lists: "--policy --admin-policy --allowed-mcp-server-names --allowed-tools -e --extensions " +
		"--include-directories",
	NoAgent: "-h --help -v --version mcp extension extensions skill skills hook hooks gemma models " +
		"-l --list-extensions --list-models --list-sessions --delete-session --acp --experimental-acp",
	Print:   "-p --prompt",
	Prompts: "-i --prompt-interactive",
	Resumes: "-r --resume --session-file",
	JSON:    "-o=stream-json --output-format=stream-json -o=json --output-format=json",

	OneDocument: "-o=json --output-format=json",
	Synonyms:    "-m=--model -o=--output-format",
}

// composeAsGemini serves its forks too.
func composeAsGemini(intent Intent) []string {
	return slices.Concat(intent.promptWith("-p", "-i"), flagWith("--resume", intent.Session), intent.Flags)
}

var geminiSessions = Sessions{
	Compose: composeAsGemini,
	// To resume this session: gemini --resume 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
	Hint: `(?s).*gemini --resume '?(?P<id>[0-9a-f-]{36})`,
	// Error resuming session: Invalid session identifier
	Missing:      `Error resuming session`,
	LosesPrompt:  true,
	NameFlag:     "--session-id",
	Moves:        "-w --worktree",
	FirstRunOnly: "--session-id",
	Files: func(env Env, _ string) []string {
		return []string{filepath.Join(geminiHome(env), ".gemini", "tmp", "*", "chats", "*")}
	},
}

func geminiHome(env Env) string { return cmp.Or(env.Get("GEMINI_CLI_HOME"), env.Get("HOME")) }

func geminiIsInteractive(call Call) bool { return call.has(geminiSyntax.Prompts) }

func geminiPrintsUnasked(call Call, streams Streams, env Env) bool {
	inCI := env.Get("CI") == "true" || env.Get("GITHUB_ACTIONS") == "true"
	return !geminiIsInteractive(call) && (inCI || !streams.InIsTerminal || !streams.OutIsTerminal)
}

// Gemini CLI's names for its kinds of login.
const (
	geminiByGoogle = "oauth-personal"
	geminiByVertex = "vertex-ai"
	geminiByADC    = "compute-default-credentials"
)

// adjustGemini finds the kind of login. One that is selected in the settings beats any variable.
func adjustGemini(call *Call, setting Setting) {
	env := setting.Env
	if setting.Key != "" {
		call.Env = Env{"GEMINI_API_KEY=" + setting.Key}
	}
	switch {
	case env.Get("GOOGLE_GENAI_USE_GCA") == "true":
		call.route.provider = geminiByGoogle
	case env.Get("GOOGLE_GENAI_USE_VERTEXAI") == "true":
		call.route.provider = geminiByVertex
	}
	for _, folder := range []string{geminiHome(env), setting.Dir} {
		settings := readConfig(filepath.Join(folder, ".gemini", "settings.json"))
		selected := gjson.GetMany(settings, "security.auth.selectedType", "selectedAuthType")
		call.route.provider = cmp.Or(selected[0].Str, selected[1].Str, call.route.provider)
	}
}

func geminiCredential(call Call, env Env, _ string) Credential {
	switch call.route.provider {
	case geminiByGoogle:
		const fix = "Sign in with Google again, with /auth inside Gemini CLI."
		return Credential{Source: "Google login", Fix: fix, Host: "Gemini Code Assist"}
	case geminiByVertex, geminiByADC:
		credential := Credential{
			Source: "Google Cloud credentials",
			Fix:    "Renew your Vertex AI login with `gcloud auth application-default login`, then restart.",
		}
		if call.route.provider == geminiByVertex && env.Get("GOOGLE_API_KEY") != "" {
			credential = geminiKey("GOOGLE_API_KEY")
			credential.TakesKey = false
		}
		credential.Host = cmp.Or(gatewayOf(env.Get("GOOGLE_VERTEX_BASE_URL")), "Google Vertex AI")
		return credential
	}
	credential := geminiKey(env.FirstSet("GEMINI_API_KEY", "GOOGLE_API_KEY"))
	credential.TakesKey = true
	credential.Host = gatewayOf(env.Get("GOOGLE_GEMINI_BASE_URL"), "generativelanguage.googleapis.com")
	return credential
}

// geminiKey does not offer to unset the variable: Gemini CLI would go looking for cloud credentials.
func geminiKey(variable string) Credential {
	if variable == "" {
		return Credential{Fix: "Set GEMINI_API_KEY, or sign in with /auth inside Gemini CLI."}
	}
	return providerKey(variable, "")
}

// isolateGemini insists on a key: there is no check, and without one Gemini CLI goes looking for cloud credentials.
func isolateGemini(folder string, _ Call, setting Setting) (Env, error) {
	if setting.Env.Get("GEMINI_API_KEY") == "" {
		return nil, errors.New("GEMINI_API_KEY is not set")
	}
	const settings = `{"security":{"auth":{"selectedType":"gemini-api-key"}},` +
		`"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false},` +
		`"privacy":{"usageStatisticsEnabled":false}}`
	err := writePrivate(folder, map[string]string{
		".gemini/settings.json": settings,
		// 0.35.3 does not know the variable.
		".gemini/trustedFolders.json": `{` + quoted(realPath(setting.Dir)) + `:"TRUST_FOLDER"}`,
	})
	return Env{"GEMINI_CLI_HOME=" + folder, "GEMINI_CLI_TRUST_WORKSPACE=true"}, err
}
