package lab

import (
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:   harnesses.Qwen,
		api:       chat,
		startTime: 25 * time.Second,
		isBusy:    true,
		env:       qwenEnv,
		args:      func(Scenario, bool) []string { return []string{"--approval-mode", "default", "-i", prompt} },
		files:     func(string) map[string]string { return map[string]string{"settings.json": qwenSettings} },
	})
}

const qwenSettings = `{"security":{"auth":{"selectedType":"openai"}},"general":{"enableAutoUpdate":false},` +
	`"privacy":{"usageStatisticsEnabled":false},"ui":{"enableFollowupSuggestions":false},` +
	`"memory":{"enableManagedAutoMemory":false},"model":{"generationConfig":` +
	`{"maxRetries":1,"retryInitialDelayMs":200}}}`

func qwenEnv(_ Scenario, url string) harnesses.Env {
	return harnesses.Env{"OPENAI_BASE_URL=" + url + "/v1", "OPENAI_MODEL=m1", "OPENAI_API_KEY=sk-dummy-key-" + keyMark}
}
