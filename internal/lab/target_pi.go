package lab

import (
	"fmt"
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:   harnesses.Pi,
		api:       chat,
		startTime: 8 * time.Second,
		env:       piEnv,
		args:      func(Scenario, bool) []string { return []string{prompt} },
		files:     piFiles,
		lacks:     piLacks,
	})
}

func piEnv(s Scenario, _ string) harnesses.Env {
	env := harnesses.Env{"PI_OFFLINE=1", "PI_TELEMETRY=0"}
	if s.LoggedOut {
		return env
	}
	return append(env, "LAB_API_KEY=sk-dummy-key-"+keyMark)
}

func piFiles(url string) map[string]string {
	const models = `{"providers":{"lab":{"baseUrl":"%s/v1","api":"openai-completions","apiKey":"$LAB_API_KEY",` +
		`"models":[{"id":"m1"}]}}}`
	return map[string]string{
		"models.json": fmt.Sprintf(models, url),
		"settings.json": `{"defaultProvider":"lab","defaultModel":"m1","enableInstallTelemetry":false,` +
			`"retry":{"baseDelayMs":200}}`,
	}
}

func piLacks(s Scenario) string {
	if s.asksPermission() {
		return "it runs commands without asking"
	}
	return ""
}
