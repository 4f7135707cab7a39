package harnesses

import (
	"errors"

	"tackup/watch"
)

func init() { builtin = append(builtin, Gemini) }

// Gemini returns Google's Gemini CLI. It has no check, and its screen is not
// scanned unless the settings say so. Its rules still explain a failed exit.
func Gemini() Harness {
	return Harness{
		Name: "gemini", Title: "Gemini CLI", Command: []string{"gemini"},
		Install:     "npm install -g @google/gemini-cli",
		ExitCommand: "/quit",
		Billing:     "aistudio.google.com",
		Rules:       watch.Rules{Messages: geminiMessages, Layout: geminiLayout, Stream: geminiStream, Exits: geminiExits},
		Syntax:      geminiSyntax, Credential: geminiCredential, Isolate: isolateGemini,
		PrintsUnasked: geminiPrintsUnasked, RefusesInput: geminiIsInteractive,
	}
}

// The codes above 128 are HTTP statuses, modulo 256.
var geminiExits = map[int]watch.Class{
	41: watch.Auth, 42: watch.Other, 44: watch.Other, 52: watch.Other, 53: watch.Other, 54: watch.Other, 55: watch.Other,
	400 % 256: watch.Other, 401 % 256: watch.Auth, 402 % 256: watch.Billing, 403 % 256: watch.Permission, 404 % 256: watch.Model,
	408 % 256: watch.Network, 409 % 256: watch.Other, 413 % 256: watch.Other, 429 % 256: watch.RateLimit,
	500 % 256: watch.Overloaded, 502 % 256: watch.Overloaded, 503 % 256: watch.Overloaded, 504 % 256: watch.Overloaded,
}

var geminiMessages = []watch.Message{
	{Class: watch.Auth, Phrases: []string{"Please set an Auth method", "Failed to login", "you must specify the GEMINI_API_KEY", "key was reported as leaked"}},
	{Class: watch.UsageLimit, Phrases: []string{"exhausted your daily quota", "Usage limit reached for", "PerDay", "per day", "per_day"}},
	{Class: watch.UsageLimit, Like: `reset after (?:\d+h|\d\d+m)`, Phrases: []string{"exhausted your capacity"}},
	// Its quota message mentions billing, but it is a throttle.
	{Class: watch.RateLimit, Phrases: []string{"exhausted your capacity", "You exceeded your current quota", "RESOURCE_EXHAUSTED", "per minute"}},
	{Class: watch.Model, Phrases: []string{"Requested entity was not found"}},
	{Class: watch.Overloaded, Phrases: []string{"No capacity available", "internal error", "currently unavailable"}},
}

var geminiLayout = watch.Layout{
	Rows: []watch.RowRule{
		{Lead: `^✕ `, Says: `^\[API Error`, Voice: watch.Error},
		{Lead: `^✕ `, Voice: watch.Own},
		{Lead: `^[ℹ⚠]`, Voice: watch.Notice},
		{Lead: `^ ?> `, Voice: watch.Prompt},
		{Lead: `^✦ `, Voice: watch.Prose},
		{Lead: `^╭`, Under: watch.Error, Voice: watch.Command}, // no tool runs after an error, so it is a panel
		{Lead: `^╭`, Under: watch.Notice, Voice: watch.Command},
		{Lead: `^╭`, Voice: watch.ToolOutput},
		{Lead: `^ ?[\x{2800}-\x{28ff}] `, Voice: watch.Busy},
	},
	Retry: `(?P<cause>[^.]*)\..*Retrying in .*\(Attempt (?P<attempt>\d+)/(?P<max>\d+)\)`,

	Input: `^(?:│ | )[>*](?: |$)`, Border: `^[╭▄▀]`,
	Placeholder: `^Type your message`,
	Choice:      numberedChoice,
	Dialogs: []watch.Dialog{
		{Says: `^(?:Usage|Pro quota) limit reached for`, Class: watch.UsageLimit},
		{Says: `^We are currently experiencing high demand`, Class: watch.Overloaded},
		{Says: `^Model "[^"]*" (?:was not found|is not available)`, Class: watch.Model},
	},
}

var geminiStream = watch.Stream{
	Events: []watch.EventRule{
		{Type: "message", Means: watch.Progress},
		{Type: "tool_use", Means: watch.Progress},
		{Type: "tool_result", Means: watch.Progress},
		{Type: "result", Where: "status", Is: `^success$`, Means: watch.Succeeded},
		{Type: "result", Means: watch.Failed, Text: []string{"error.message"}},
		{Type: "error", Where: "severity", Is: `^error$`, Means: watch.Warned, Text: []string{"message"}},
		{Type: "error"},
		{Type: "init"},
	},
	Retry: `^Attempt (?P<attempt>\d+) failed(?: with|:)? ?(?P<cause>.*?)\.? Retrying`,
	Vague: `An unknown error occurred`,
	Noise: `^\s+at |^Loaded cached credentials|^Error executing tool|(?i:^warning:|\bMCP\b)`,
}

var geminiSyntax = Syntax{
	Values: "-m --model -p --prompt -i --prompt-interactive --approval-mode --session-file --session-id --delete-session " +
		"-o --output-format",
	Optional: "-r --resume -w --worktree",
	Lists:    "--policy --admin-policy --allowed-mcp-server-names --allowed-tools -e --extensions --include-directories",
	NoAgent: "-h --help -v --version mcp extension extensions skill skills hook hooks gemma models -l --list-extensions " +
		"--list-models --list-sessions --delete-session --acp --experimental-acp",
	Print:   "-p --prompt",
	Prompts: "-i --prompt-interactive",
	Resumes: "-r --resume --session-file",
	JSON:    "-o=stream-json --output-format=stream-json",
}

func geminiIsInteractive(call Call) bool { return call.has(geminiSyntax.Prompts) }

func geminiPrintsUnasked(call Call, streams Streams, env Env) bool {
	inCI := env.Get("CI") == "true" || env.Get("GITHUB_ACTIONS") == "true"
	return !geminiIsInteractive(call) && (inCI || !streams.InIsTerminal || !streams.OutIsTerminal)
}

var geminiVariables = []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"}

func geminiCredential(_ Call, env Env, _ string) Credential {
	if variable := env.FirstSet(geminiVariables...); variable != "" {
		// Unsetting it is no remedy: Gemini CLI would go looking for cloud credentials.
		return Credential{Source: variable, Fix: "Replace " + variable + " with a working key, then restart."}
	}
	return Credential{Fix: "Set GEMINI_API_KEY, or sign in with /auth inside Gemini CLI."}
}

// isolateGemini insists on a key: there is no check, and without one Gemini CLI goes looking for cloud credentials.
func isolateGemini(folder string, _ Call, setting Setting) (Env, error) {
	if setting.Env.Get("GEMINI_API_KEY") == "" {
		return nil, errors.New("GEMINI_API_KEY is not set")
	}
	const settings = `{"security":{"auth":{"selectedType":"gemini-api-key"}},` +
		`"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false},"privacy":{"usageStatisticsEnabled":false}}`
	return Env{"GEMINI_CLI_HOME=" + folder, "GEMINI_CLI_TRUST_WORKSPACE=true"},
		writePrivate(folder, map[string]string{".gemini/settings.json": settings})
}
