package lab

import (
	"strings"
	"time"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:     harnesses.Gemini,
		api:         gemini,
		sessionFrom: "0.58.0",
		startTime:   25 * time.Second,
		env:         geminiEnv,
		args:        geminiArgs,
		configFile:  ".gemini/settings.json",
		configure:   configureGemini,
		lacks:       geminiLacks,
	})
}

func geminiEnv(s Scenario, url string) harnesses.Env {
	env := harnesses.Env{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=dummy-key-for-the-lab"}
	if s.Name == "healthy" || s.Name == "killed" { // these two cover its launcher, which adds a third to each start
		return env
	}
	return append(env, "GEMINI_CLI_NO_RELAUNCH=true")
}

func geminiArgs(s Scenario, watched bool) []string {
	args := []string{"-m", "gemini-2.5-flash"}
	if s.Script[0] == readNotes { // 0.35.3 would ask
		args = append(args, "--allowed-tools=run_shell_command(cat)")
	}
	isRetried := s.has(Throttled) || s.has(NoCredit) || s.Budget.Retries > 0
	if isRetried && !watched { // only print mode ever gives up, or says why it retries
		return append(args, "-o", "stream-json", "-p", prompt)
	}
	return append(args, "-i", prompt)
}

func geminiLacks(s Scenario) string {
	if s.has(NoCredit) && s.FollowUp != "" {
		return "outside print mode it takes an empty account for a throttle, and retries for ever"
	}
	return ""
}

func configureGemini(config, _ string) string {
	return strings.Replace(config, `"general":{`, `"general":{"maxAttempts":2,`, 1)
}
