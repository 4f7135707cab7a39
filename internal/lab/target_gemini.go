package lab

import (
	"strings"

	"tackup/harnesses"
)

func init() {
	targets = append(targets, target{
		harness:    harnesses.Gemini,
		api:        gemini,
		env:        geminiEnv,
		args:       geminiArgs,
		configFile: ".gemini/settings.json",
		configure:  configureGemini,
	})
}

func geminiEnv(_ Scenario, url string) harnesses.Env {
	return harnesses.Env{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=dummy-key-for-the-lab"}
}

// Gemini CLI does not report its status, so only print mode ends by itself.
func geminiArgs(s Scenario, watched bool) []string {
	if watched || s.Silent {
		return []string{"-m", "gemini-2.5-flash", "-i", prompt}
	}
	return []string{"-m", "gemini-2.5-flash", "-o", "stream-json", "-p", prompt}
}

func configureGemini(config, _ string) string {
	return strings.Replace(config, `"general":{`, `"general":{"maxAttempts":2,`, 1)
}
