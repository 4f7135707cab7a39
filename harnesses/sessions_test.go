package harnesses

import (
	"strings"
	"testing"
)

func TestAResumedCallKeepsItsFlagsAndNotItsPrompt(t *testing.T) {
	for line, want := range map[string]string{
		"claude -cp go --allowedTools Bash Read":        "claude -p Continue. --resume S --allowedTools Bash Read",
		"claude -p --session-id X -w fix go":            "claude -p Continue. --resume S -w fix",
		"claude -p go -w":                               "",
		"claude -p go --no-session-persistence":         "",
		"codex -s read-only exec --json -i a.png -- go": "codex exec -s read-only --json resume S Continue.",
		"codex exec resume --last go":                   "codex exec resume S Continue.",
		"codex -m o3 go":                                "codex resume S Continue. -m o3",
		"codex review":                                  "",
		"gemini -y --prompt=go":                         "gemini -p Continue. --resume S -y",
		"gemini -i go":                                  "gemini --resume S, and type Continue.",
		"pi --mode json --session-id X go":              "pi -p --session S --mode json Continue.",
		"pi -p go --no-session":                         "",
		"copilot -p go --allow-all-tools -n x":          "copilot -p Continue. --resume=S --allow-all-tools",
		"opencode run go --format json -f a.png":        "opencode run Continue. --session S --format json",
		"opencode --prompt go":                          "opencode --session S, and type Continue.",
		"qwen go -o json":                               "qwen -p Continue. --resume S -o json",
	} {
		words := strings.Fields(line)
		h := named(t, words[0])
		first := h.Parse(words[1:])
		got := ""
		if h.CanResume(first, nil) {
			call := h.Resumed(first, Intent{Print: first.Kind == Print, Session: "S", Prompt: ContinuePrompt})
			got = strings.Join(call.Argv, " ") + prefixed(", and type ", call.ToType)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestWhichResumedCallsHaveAPrompt(t *testing.T) {
	for line, want := range map[string]bool{
		"codex resume": false, "codex resume ID": false, "codex resume ID go": true, "codex resume --last": false,
		"codex resume --last go": true, "codex exec resume ID go": true, "claude -r ID": false, "claude -c go": true,
	} {
		call := callOf(t, line)
		if call.HasPrompt != want || !call.Resumes {
			t.Errorf("%s: %+v", line, call)
		}
	}
}

func TestAHarnesssOwnArgumentsYieldToTheUsersButNotAsAFallback(t *testing.T) {
	spare := Codex().Extended("spare")
	spare.Args = []string{"--model", "mini", "-c", "a=1"}
	users := strings.Fields("exec -m big -c b=2 -- go")
	for want, call := range map[string]Call{
		"codex exec -m big -c b=2 -c a=1 -- go":       spare.Parse(users),
		"codex exec -c b=2 --model mini -c a=1 -- go": spare.Inherited(Codex().Parse(users)),
		"codex login": spare.Parse([]string{"login"}),
	} {
		if got := strings.Join(call.Argv, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnIDThatCouldBeAFlagIsRefused(t *testing.T) {
	if IsSessionID("--dangerously-skip-permissions") || IsSessionID("a b") || !IsSessionID("7c1e-5b0a") {
		t.Error("an id is one word that starts with a letter or a digit")
	}
}
