package lab

import (
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:   harnesses.Copilot,
		api:       chat,
		startTime: 15 * time.Second,
		env:       copilotEnv,
		args: func(Scenario, bool) []string {
			return []string{"--allow-tool=shell(cat)", "--disable-client-telemetry", "-i", prompt}
		},
	})
}

func copilotEnv(_ Scenario, url string) harnesses.Env {
	return harnesses.Env{
		"COPILOT_OFFLINE=true",
		"COPILOT_MODEL=gpt-4.1",
		"COPILOT_PROVIDER_BASE_URL=" + url + "/v1",
		"COPILOT_PROVIDER_API_KEY=sk-dummy-key-" + keyMark,
	}
}
