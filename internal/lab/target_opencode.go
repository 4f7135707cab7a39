package lab

import (
	"fmt"
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:   harnesses.Opencode,
		api:       chat,
		startTime: 25 * time.Second,
		isBusy:    true,
		env:       opencodeEnv,
		args:      func(Scenario, bool) []string { return []string{"--prompt", prompt} },
	})
}

const opencodeConfig = `{"enabled_providers":["lab"],"model":"lab/m1",` +
	`"permission":{"bash":{"*":"ask","cat *":"allow"}},` +
	`"provider":{"lab":{"npm":"@ai-sdk/openai-compatible","models":{"m1":{}},` +
	`"options":{"baseURL":"%s/v1","apiKey":"{env:LAB_API_KEY}"}}}}`

func opencodeEnv(_ Scenario, url string) harnesses.Env {
	return harnesses.Env{
		"OPENCODE_CONFIG_CONTENT=" + fmt.Sprintf(opencodeConfig, url),
		"LAB_API_KEY=sk-dummy-key-" + keyMark,
		"OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
		"npm_config_offline=true",
	}
}
