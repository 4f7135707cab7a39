package lab

import (
	"fmt"
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:    harnesses.Codex,
		api:        openAI,
		startTime:  6 * time.Second,
		titleFrom:  "0.117.0",
		env:        codexEnv,
		args:       func(Scenario, bool) []string { return []string{prompt} },
		configFile: "config.toml",
		configure:  configureCodex,
	})
}

func codexEnv(s Scenario, url string) harnesses.Env {
	env := harnesses.Env{"OPENAI_BASE_URL=" + url + "/v1"}
	if s.LoggedOut {
		return env
	}
	return append(env, "OPENAI_API_KEY=sk-dummy-key-for-the-lab")
}

const codexConfig = `chatgpt_base_url = %q
approval_policy = "on-request"
%s
[analytics]
enabled = false
[features]
plugins = false
apps = false
enable_request_compression = false
`

func configureCodex(config, url string) string { return fmt.Sprintf(codexConfig, url, config) }
