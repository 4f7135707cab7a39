package harnesses

import (
	"path/filepath"
	"strings"
	"testing"

	"tackup/watch"
)

func TestARemedyNamesTheRightPlace(t *testing.T) {
	const (
		gateway       = "ANTHROPIC_BASE_URL=https://user@gw.example.com/v1?key=x"
		claudeGateway = `{"env":{"ANTHROPIC_BASE_URL":"https://gw.example.com","ANTHROPIC_AUTH_TOKEN":"x"}}`
		codexProvider = "model_provider = 'corp'\n[model_providers.corp]\n" +
			"base_url = 'https://llm.example.com/v1'\nenv_key = 'CORP_KEY'"
		googleLogin = `{"security":{"auth":{"selectedType":"oauth-personal"}}}`
	)
	for _, test := range []struct {
		harness                 Harness
		variable, file, content string
		class                   watch.Class
		says                    string
	}{
		{Claude(), "", "", "", watch.Billing, "at platform.claude.com"},
		{Claude(), "ANTHROPIC_BASE_URL=https://api.anthropic.com", "", "", watch.Billing, "at platform.claude.com"},
		{Claude(), gateway, "", "", watch.Billing, "cap at gw.example.com,"},
		{Claude(), gateway, "", "", watch.Network, "connection to gw.example.com,"},
		{Claude(), "CLAUDE_CODE_USE_BEDROCK=1", "", "", watch.Permission, "at Amazon Bedrock"},
		{Claude(), "CLAUDE_CODE_USE_BEDROCK=0", "", "", watch.Auth, "claude auth login"},
		{Claude(), "", ".claude/settings.json", claudeGateway, watch.Auth, "ANTHROPIC_AUTH_TOKEN in /"},
		{Claude(), "", "", "", watch.Context, "Compact"},
		{Codex(), "CODEX_ACCESS_TOKEN=x", "", "", watch.Auth, "Replace CODEX_ACCESS_TOKEN"},
		{Codex(), "", "etc/config.toml", codexProvider, watch.Auth, "provider corp in CORP_KEY"},
		{Codex(), "", "etc/managed_config.toml", codexProvider, watch.Billing, "at llm.example.com"},
		{
			Codex(),
			"",
			".codex/config.toml",
			"openai_base_url = 'https://a.example.com'",
			watch.Billing,
			"at a.example.com",
		},
		{Gemini(), "GEMINI_API_KEY=x", "", "", watch.Auth, "Replace GEMINI_API_KEY"},
		{Gemini(), "GEMINI_API_KEY=x", ".gemini/settings.json", googleLogin, watch.Auth, "Sign in with Google"},
		{Gemini(), "GOOGLE_GENAI_USE_VERTEXAI=true", "", "", watch.Auth, "gcloud"},
	} {
		home := t.TempDir()
		useCodexSystemFolder(t, filepath.Join(home, "etc"))
		if test.file != "" && writePrivate(home, map[string]string{test.file: test.content}) != nil {
			t.Fatal("cannot write", test.file)
		}
		h := test.harness
		env := Env{"HOME=" + home, test.variable}
		call := h.Adjusted(h.Parse(nil), Setting{Env: env, Dir: t.TempDir()})
		remedy := h.Remedy(watch.Failure{Class: test.class}, h.Credential(call, env, ""))
		if !strings.Contains(remedy.Text, test.says) {
			t.Errorf("%s with %q and %q: %q does not say %q", h.Name, test.variable, test.file, remedy.Text, test.says)
		}
	}
}

func useCodexSystemFolder(t *testing.T, folder string) {
	t.Helper()
	usual := codexSystemFolder
	codexSystemFolder = folder
	t.Cleanup(func() { codexSystemFolder = usual })
}
