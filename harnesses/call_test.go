package harnesses

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"tackup/watch"
)

func callOf(t *testing.T, line string, env ...string) Call {
	t.Helper()
	words := strings.Fields(line)
	harness := named(t, words[0])
	release := Release{Help: "Commands:\n  auth  Log in\n  pi auth\nOptions:\n  --no-daemon\n  --no-alt-screen"}
	setting := Setting{Env: Env{"HOME=" + t.TempDir()}.With(env...), Dir: t.TempDir(), Release: release}
	return harness.Adjusted(harness.Parse(words[1:]), setting)
}

func TestTheChecks(t *testing.T) {
	for line, want := range map[string]string{
		"claude": "claude auth status --json",
		"codex":  "codex login status",
		"gemini": "",

		"copilot":                          "",
		"opencode":                         "",
		"qwen":                             "",
		"pi":                               "", // it would have to guess the provider
		"pi --provider openai":             "pi auth check --json --no-refresh --provider openai",
		"pi --provider openai --api-key k": "",
	} {
		if got := strings.Join(callOf(t, line).Check, " "); got != want {
			t.Errorf("%s is checked with %q, want %q", line, got, want)
		}
	}
}

func TestAScreenIsScannedOnlyWhereAnErrorHasAMarkOfItsOwn(t *testing.T) {
	errorRows := map[string]string{
		"claude":   "∷ API Error: 402",
		"codex":    "■ Quota exceeded.",
		"gemini":   "✕ [API Error: 402]",
		"pi":       " Error: 402 Insufficient credits",
		"copilot":  " ✗ 402 Insufficient credits",
		"opencode": "  ┃  402 Insufficient credits",
		"qwen":     "  ✕ [API Error: 402 Insufficient credits]",
	}
	for _, h := range Builtin() {
		w := watchScreen(h, watch.Options{RulesAtExitOnly: !h.Scan}, errorRows[h.Name])
		want := slices.Contains([]string{"claude", "codex", "copilot", "qwen"}, h.Name)
		if scanned := classOf(w) == watch.Billing; scanned != want {
			t.Errorf("%s: scanned is %v", h.Name, scanned)
		}
	}
}

func TestKindsOfCall(t *testing.T) {
	for want, lines := range map[Kind][]string{
		Interactive: {
			"claude",
			"claude fix mcp",
			"claude --model mcp",
			"claude --system-prompt -p",
			"claude -- -p",
			"claude -- mcp",
			"codex -p work",
			"codex resume --last",
			"gemini -i hi",
			"pi fix it",
			"pi --mode text",
			"copilot -i hi",
			"opencode ../project --prompt run",
			"qwen -i hi",
			"qwen --resume 7c1e",
		},
		Print: {
			"claude -p hi",
			"claude hi --print",
			"claude -cp hi",
			"codex exec hi",
			"codex -m o3 e hi",
			"gemini --prompt=hi",
			"pi -p hi",
			"pi --mode json hi",
			"copilot -p hi",
			"opencode -m a/b run hi",
			"qwen hi",
		},
		PassThrough: {
			"claude --version",
			"claude -p --help",
			"claude auth login",
			"claude --verbose mcp list",
			"claude --bg hi",
			"codex login",
			"codex exec -h",
			"gemini mcp",
			"pi auth login openai",
			"pi --mode rpc",
			"copilot login",
			"opencode serve",
			"opencode run --help",
			"qwen mcp list",
		},
	} {
		for _, line := range lines {
			if got := callOf(t, line).Kind; got != want {
				t.Errorf("%q is of kind %d, want %d", line, got, want)
			}
		}
	}
}

func TestJSONIsReadOnlyWhenAskedFor(t *testing.T) {
	for line, want := range map[string]bool{
		"claude --output-format json -p --output-format text": false,
		"claude -p hi":                          false,
		"claude -p --output-format stream-json": true,
		"codex exec --json":                     true,
		"gemini -p x -o json":                   true,
		"gemini -p x -o stream-json":            true,
		"pi --mode json x":                      true,
		"copilot -p x --output-format json":     true,
		"opencode run --format json x":          true,
		"opencode run x":                        false,
		"qwen -o stream-json x":                 true,
	} {
		if got := callOf(t, line).JSON; got != want {
			t.Errorf("%q: JSON is %v", line, got)
		}
	}
}

func TestCodexRunsWithoutItsDaemon(t *testing.T) {
	for line, want := range map[string]string{
		"codex hi":             "codex --no-daemon hi",
		"codex hi --no-daemon": "codex hi --no-daemon",
		"codex exec hi":        "codex exec hi",
		"codex login":          "codex login",
	} {
		if got := strings.Join(callOf(t, line).Argv, " "); got != want {
			t.Errorf("%q runs as %q", line, got)
		}
	}
}

func TestCodexSetUpsThatItsCheckWouldFailHaveNone(t *testing.T) {
	for _, test := range []struct {
		line, config, variable string
		checked                bool
	}{
		{"codex", `model_provider = "openai"`, "", true},
		{"codex", "", "CODEX_API_KEY=k", true},
		{"codex", "[profiles.a]\nmodel_provider = 'azure'", "", true},
		{"codex exec hi", "", "CODEX_API_KEY=k", false},
		{"codex", "\uFEFFmodel_provider = 'azure'\r\n", "", false},
		{"codex -p a", "[profiles.a]\nmodel_provider = 'azure'", "", false},
		{`codex -c model_provider="azure"`, "", "", false},
		{"codex --oss", "", "", false},
	} {
		home := t.TempDir()
		if err := writePrivate(home, map[string]string{"config.toml": test.config}); err != nil {
			t.Fatal(err)
		}
		if got := callOf(t, test.line, "CODEX_HOME="+home, test.variable).Check != nil; got != test.checked {
			t.Errorf("%+v: checked is %v", test, got)
		}
	}
}

func TestARestartResumesAndDoesNotRepeatThePrompt(t *testing.T) {
	const hint = "Resume this session with:\nclaude "
	const id = "4e7a9251-eb20-4fee-9543-de6d4cb2bc71"
	for lastWords, want := range map[string]string{
		hint + "--resume " + id + "\nBye.":     "--resume " + id + " --model opus",
		hint + "--worktree a-b --resume " + id: "--resume " + id + " --worktree a-b --model opus",
		hint + "--model opus --resume " + id:   "--resume " + id + " --model opus",
		"":                                     "--resume --model opus",
	} {
		first := Claude().Parse([]string{"deploy it", "-c", "--model", "opus", "-w"})
		session, place := Claude().HintIn(lastWords)
		resumed, _ := Claude().Listing(first)
		if session != "" {
			resumed = Claude().Resumed(first, Intent{Session: session, Flags: place})
		}
		if strings.Join(resumed.Argv[1:], " ") != want {
			t.Errorf("it restarts with %q, want %q", resumed.Argv, want)
		}
	}
}

func TestTheRemedyFitsTheCredential(t *testing.T) {
	for _, test := range []struct {
		variable, checked string
		want              Remedy
		says              string
	}{
		{"", `{"authMethod":"claude.ai"}`, Remedy{Login: true}, "claude auth login"},
		{"ANTHROPIC_API_KEY=x", `{"authMethod":"api_key"}`, Remedy{Unset: "ANTHROPIC_API_KEY"}, "unset"},
		{"", `{"authMethod":"api_key_helper"}`, Remedy{}, "apiKeyHelper"},
		{"CLAUDE_CODE_USE_BEDROCK=1", `{"authMethod":"third_party"}`, Remedy{}, "cloud provider"},
	} {
		h := Claude()
		got := h.Remedy(
			watch.Failure{Class: watch.Auth},
			h.Credential(callOf(t, "claude", test.variable), nil, test.checked),
		)
		if got.Login != test.want.Login || got.Unset != test.want.Unset || !strings.Contains(got.Text, test.says) {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestAPrivateConfigIsPrivateAndQuotesItsValues(t *testing.T) {
	const project = `/a "b"\c`
	folder := t.TempDir()
	if _, err := Codex().Isolate(folder, Call{}, Setting{Dir: project, Env: Env{"OPENAI_API_KEY=sk-x"}}); err != nil {
		t.Fatal(err)
	}
	var config struct {
		Projects map[string]map[string]string `toml:"projects"`
	}
	content, _ := os.ReadFile(filepath.Join(folder, "config.toml"))
	if err := toml.Unmarshal(content, &config); err != nil || config.Projects[project]["trust_level"] != "trusted" {
		t.Errorf("%v in\n%s", err, content)
	}
	if info, err := os.Stat(filepath.Join(folder, "auth.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("auth.json: %v, %v", info, err)
	}
}

func TestAPrivateConfigTrustsTheRealFolderThatTheCLIWillUse(t *testing.T) {
	project, _ := filepath.EvalSymlinks(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Symlink(project, link), os.Mkdir(filepath.Join(project, "sub"), 0o700)); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		harness     Harness
		args        []string
		file, trust string
	}{
		{Claude(), nil, ".claude.json", project},
		{Codex(), nil, "config.toml", project},
		{Codex(), []string{"exec", "-C", "sub"}, "config.toml", project + "/sub"},
	} {
		folder := t.TempDir()
		_, err := test.harness.Isolate(folder, test.harness.Parse(test.args), Setting{Dir: link})
		config := readConfig(filepath.Join(folder, test.file))
		if err != nil || !strings.Contains(config, `"`+test.trust+`"`) {
			t.Errorf("%s %q: %v in %s", test.harness.Name, test.args, err, config)
		}
	}
}

func TestClaudeSettingsSkipTheCheckOnlyIfTheyNameACredential(t *testing.T) {
	for settings, checked := range map[string]bool{
		`{"model":"opus"}`:                               true,
		`{"env":{"EDITOR":"vi"}}`:                        true,
		`{"env":{"CLAUDE_CODE_MAX_OUTPUT_TOKENS":"99"}}`: true,
		`{"apiKeyHelper":"key.sh"}`:                      false,
		`{"env":{"ANTHROPIC_AUTH_TOKEN":"x"}}`:           false,
		`{"env":{"CLAUDE_CODE_USE_BEDROCK":1}}`:          false,
	} {
		dir := t.TempDir()
		if err := writePrivate(dir, map[string]string{"s.json": "\uFEFF" + settings + "\r\n"}); err != nil {
			t.Fatal(err)
		}
		for _, value := range []string{settings, "s.json"} {
			call := Claude().Adjusted(Claude().Parse([]string{"--settings", value}), Setting{Dir: dir})
			if (call.Check != nil) != checked {
				t.Errorf("with %s as %s, the check is %q", settings, value, call.Check)
			}
		}
	}
}
