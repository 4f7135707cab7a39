package lab

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tackup/harnesses"
)

// target is how to point a real CLI at the mock, with a dummy key, no telemetry and short retries.
type target struct {
	env  func(s Scenario, url string) harnesses.Env
	args func(s Scenario, watched bool) []string
	// configFile is the one of --isolate that configure adds to.
	configFile string
	configure  func(config, url string) string
}

var targets = map[string]target{
	"claude": {
		env: func(s Scenario, url string) harnesses.Env {
			env := harnesses.Env{
				"ANTHROPIC_BASE_URL=" + url, "CLAUDE_CODE_MAX_RETRIES=2",
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
			}
			switch {
			case s.LoggedOut:
				return env
			case s.Script[0].Fault == LimitHit: // only a subscription has one
				return append(env, "CLAUDE_CODE_OAUTH_TOKEN=sk-ant-oat01-dummy-token-for-the-lab")
			}
			return append(env, "ANTHROPIC_API_KEY=sk-ant-api03-dummy-key-for-the-lab")
		},
		args: func(Scenario, bool) []string { return []string{"--permission-mode", "manual", prompt} },
	},
	"codex": {
		env: func(s Scenario, url string) harnesses.Env {
			if s.LoggedOut {
				return harnesses.Env{"OPENAI_BASE_URL=" + url + "/v1"}
			}
			return harnesses.Env{"OPENAI_BASE_URL=" + url + "/v1", "OPENAI_API_KEY=sk-dummy-key-for-the-lab"}
		},
		args:       func(Scenario, bool) []string { return []string{prompt} },
		configFile: "config.toml",
		configure: func(config, url string) string {
			return "chatgpt_base_url = " + quote(url) + "\napproval_policy = \"on-request\"\n" + config +
				"[analytics]\nenabled = false\n[features]\nplugins = false\napps = false\nenable_request_compression = false\n"
		},
	},
	"gemini": {
		env: func(_ Scenario, url string) harnesses.Env {
			return harnesses.Env{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=dummy-key-for-the-lab"}
		},
		// It states nothing, so only print mode ends by itself.
		args: func(s Scenario, watched bool) []string {
			if watched || s.Silent {
				return []string{"-m", "gemini-2.5-flash", "-i", prompt}
			}
			return []string{"-m", "gemini-2.5-flash", "-o", "stream-json", "-p", prompt}
		},
		configFile: ".gemini/settings.json",
		configure: func(config, _ string) string {
			return strings.Replace(config, `"general":{`, `"general":{"maxAttempts":2,`, 1)
		},
	},
}

// Names lists the harnesses that the lab can run.
func Names() []string { return []string{StandInName, "claude", "codex", "gemini"} }

// WhyNot says why a scenario cannot be run on a harness, or nothing if it can.
func (s Scenario) WhyNot(harness string) string {
	switch {
	case harness == StandInName:
		return ""
	case !slices.Contains(Names(), harness):
		return fmt.Sprintf("the lab has no mock for it, only for %s", strings.Join(Names(), ", "))
	}
	return cmp.Or(s.Skip[harness], s.Skip["*"])
}

// fit returns the harness as the lab runs it.
func (t target) fit(h harnesses.Harness, url string) harnesses.Harness {
	isolate := h.Isolate
	h.Login, h.Scan = nil, true // a real login would reach for an account
	h.Isolate = func(folder string, setting harnesses.Setting) (harnesses.Env, error) {
		selectors, err := isolate(folder, setting)
		if err != nil || t.configure == nil {
			return selectors, err
		}
		path := filepath.Join(folder, t.configFile)
		config, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return selectors, os.WriteFile(path, []byte(t.configure(string(config), url)), 0o600)
	}
	return h
}
