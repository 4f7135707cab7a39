package lab

import (
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:   harnesses.Claude,
		api:       anthropic,
		startTime: 12 * time.Second,
		checkFrom: "2.1.40",
		titleFrom: "2.1.112",
		env:       claudeEnv,
		args:      claudeArgs,
	})
}

func claudeEnv(s Scenario, url string) harnesses.Env {
	env := harnesses.Env{
		"ANTHROPIC_BASE_URL=" + url,
		"CLAUDE_CODE_MAX_RETRIES=2",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_TELEMETRY=1",
		"DISABLE_AUTOUPDATER=1",
	}
	switch {
	case s.LoggedOut:
		return env
	case s.has(LimitHit): // only a subscription has one
		return append(env, "CLAUDE_CODE_OAUTH_TOKEN=sk-ant-oat01-dummy-token-for-the-lab")
	}
	return append(env, "ANTHROPIC_API_KEY=sk-ant-api03-dummy-key-for-the-lab")
}

func claudeArgs(Scenario, bool) []string {
	return []string{"--allowedTools", "Bash(cat:*)", "--permission-mode", "default", prompt}
}
