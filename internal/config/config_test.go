package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"

	"tackup/harnesses"
)

func load(t *testing.T, content string, env harnesses.Env, flags ...string) (*Settings, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	s, set := New(), pflag.NewFlagSet("", pflag.ContinueOnError)
	s.BindFlags(set)
	if err := os.WriteFile("c.toml", []byte(content), 0o600); err != nil || set.Parse(flags) != nil {
		t.Fatal("the test's own set-up failed", err)
	}
	return s, s.Load("c.toml", env)
}

func TestAFlagBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	s, err := load(t, "retries = 1\nwatch_window = '1s'\nisolate = true\nsetup = ['file']\n[scanner]\nfast_poll = '2s'",
		harnesses.Env{"TACKUP_RETRIES=2", "TACKUP_WATCH_WINDOW=2s"}, "--retries", "3", "--setup", "a", "--setup", "b")
	got := fmt.Sprint(s.Entries())
	for _, want := range []string{
		"{retries 3 --retries}", "{watch_window 2s TACKUP_WATCH_WINDOW}", "{isolate true c.toml:3}",
		`{setup ["a", "b"] --setup}`, "{scanner.fast_poll 2s c.toml:6}", "{on_failure stop default}",
	} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%s is not in %s (%v)", want, got, err)
		}
	}
}

const custom = `[harness.mine]
command = ["my-agent"]
auth_check = ["my-agent", "whoami"]
exit_command = "/quit"
patterns = { billing = ["out of tokens"] }
`

func TestAFileWorksAsPeopleSaveIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(custom)
	for name, content := range map[string]string{
		"clean": custom, "a byte order mark": "\uFEFF" + custom, "UTF-16": utf16,
		"CRLF and blank lines": strings.ReplaceAll(custom, "\n", "\r\n\r\n"),
		"capitals":             strings.NewReplacer("mine", "Mine", "billing", "BILLING").Replace(custom),
	} {
		s, err := load(t, content, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		h, _ := s.Harness("MINE")
		got := fmt.Sprint(h.Command, h.AuthCheck, h.ExitCommand, h.Rules.Custom[0].Class, h.Rules.Custom[0].Phrases)
		if got != "[my-agent] [my-agent whoami]/quitbilling[out of tokens]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestABuiltInHarnessKeepsItsRulesAndItsCheckFollowsItsCommand(t *testing.T) {
	const content = `[harness.Claude]
command = ['/opt/claude', '--verbose']
patterns.auth = ['gateway says no']`
	s, err := load(t, content, nil)
	h, _ := s.Harness("claude")
	if err != nil || strings.Join(h.AuthCheck, " ") != "/opt/claude auth status --json" || len(h.Rules.Custom) != 1 ||
		!reflect.DeepEqual(h.Rules.Messages, harnesses.Claude().Rules.Messages) {
		t.Errorf("%v: %v, %v", err, h.AuthCheck, h.Rules.Custom)
	}
}

func TestALaunchersFlagsStayInTheCheck(t *testing.T) {
	s, err := load(t, `harness.claude.command = ['npx', '--yes', '@anthropic-ai/claude-code', '--verbose']`, nil)
	h, _ := s.Harness("claude")
	if err != nil || strings.Join(h.AuthCheck, " ") != "npx --yes @anthropic-ai/claude-code auth status --json" {
		t.Errorf("%v: %v", err, h.AuthCheck)
	}
}

func TestMistakesNameTheFileLineAndKey(t *testing.T) {
	for content, want := range map[string]string{
		"\nretrys = 1":                             "c.toml:2: retrys: unknown key",
		"retries = 'two'":                          "c.toml:1: retries: must be a whole number",
		"retries = -1":                             "c.toml:1: retries: must be a whole number from 0",
		"watch_window = 90":                        "c.toml:1: watch_window: must be a string",
		"[scanner]\nfast_poll = 'soon'":            `c.toml:2: scanner.fast_poll: "soon" is not a duration`,
		"[scanner]\nfast_poll = '0s'":              "c.toml:2: scanner.fast_poll: must be from 10ms",
		"patterns = ['a', ' ']":                    "c.toml:1: patterns: must not be empty",
		"setup = ['a', 1]":                         "c.toml:1: setup: must be a list of strings",
		"prefix = 'ctrl+c'":                        `c.toml:1: prefix: "ctrl+c" cannot be the prefix`,
		"retries = 1\nRetries = 2":                 "c.toml:2: retries: is already set on line 1",
		"\n\nevents = out.jsonl":                   "c.toml:3: events: ",
		"[harness.a]\ntitle = 'A'":                 "c.toml:1: harness.a: a new harness needs a command",
		"[harness.demo]\ncommand = ['x']":          "c.toml:1: harness.demo: a harness's name",
		"[harness.claude]\npatterns = {auth=['']}": "c.toml:2: harness.claude.patterns.auth: must not be empty",
		"[harness.claude]\npatterns.bill = ['x']":  "c.toml:2: harness.claude.patterns.bill: unknown key",
		"[harness.claude]\nerror_row = '('":        "c.toml:2: harness.claude.error_row: error parsing regexp",
		strings.Repeat("#", maxFile+1):             "read the settings: c.toml may hold at most",
	} {
		if _, err := load(t, content, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %s", content, err, want)
		}
	}
}

func TestOnlyAFileThatWasAskedForMustExist(t *testing.T) {
	env := harnesses.Env{"XDG_CONFIG_HOME=" + t.TempDir()}
	if err := New().Load("", env); err != nil {
		t.Error(err)
	}
	if New().Load(filepath.Join(t.TempDir(), "missing.toml"), env) == nil {
		t.Error("a missing --config was accepted")
	}
}

func FuzzFile(f *testing.F) {
	f.Add(custom + "[scanner]\nfast_poll = '1s'\n[[a]]")
	f.Add("harness = {a = {command = []}}\n''=1")
	f.Fuzz(func(t *testing.T, content string) {
		s := New()
		entries, err := parseFile("f", []byte(content))
		if err == nil {
			err = s.apply(entries)
		}
		if err != nil && !strings.HasPrefix(err.Error(), "f:") || err == nil && !s.Timing.Valid() {
			t.Errorf("error %v, timing %+v", err, s.Timing)
		}
	})
}
