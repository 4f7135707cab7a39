package harnesses

import (
	"testing"
	"time"

	"tackup/watch"
)

var claudeBox, codexBox = "\n" + drawings[0].box, "\n" + drawings[1].box

func TestWhoseRowItIs(t *testing.T) {
	const noKey = "  ⎿  Invalid API key · Fix external API key\n"
	for name, test := range map[string]struct {
		harness Harness
		screen  string
		want    watch.Class
	}{
		"the first hook under a tool is the tool's": {
			Claude(),
			"❯ go\n● Bash(cat x)\n" + noKey + claudeBox,
			watch.None,
		},
		"the second is Claude Code's": {
			Claude(),
			"❯ go\n● Bash(cat x)\n  ⎿  ok\n" + noKey + claudeBox,
			watch.Auth,
		},
		"a shell command's output": {Claude(), "! cat x\n" + noKey + claudeBox, watch.None},
		"a hook's complaint": {
			Claude(),
			"❯ go\n  ⎿  Stop hook error: Not logged in\n" + claudeBox,
			watch.None,
		},
		"an older turn": {Claude(), "❯ go\n" + noKey + "❯ again\n" + claudeBox, watch.None},
		"a failed turn that says done": {
			Claude(),
			"❯ go\n" + noKey + "\n✻ Baked for 0s · done 5:15 AM\n" + claudeBox,
			watch.Auth,
		},
		"an API error drawn as prose": {
			Claude(),
			"❯ go\n● API Error: 529 Overloaded\n\n✻ Baked for 0s\n" + claudeBox,
			watch.Overloaded,
		},
		"a turn that the user ended": {
			Claude(),
			"❯ go\n" + noKey + "  ⎿  Interrupted · What should Claude do?\n" + claudeBox,
			watch.None,
		},
		"a change of model": {
			Claude(),
			"❯ go\n∷ Switched to Opus 5 (403 does not have permission)\n" + claudeBox,
			watch.None,
		},
		"an old-style retry": {
			Claude(),
			"> go\n  ⎿  API Error (529) · Retrying in 1 seconds… (attempt 1/10)\n" + claudeBox,
			watch.None,
		},
		"unknown words, with the hint of a failure": {
			Claude(),
			"❯ go\n  ⎿  Kaputt\n" + rule + "\n❯ Once fixed, send a message\n" + rule,
			watch.Other,
		},
		"tool output after a hook's row": {
			Claude(),
			"❯ go\n● Bash(x)\n  ⎿  PreToolUse:Bash hook success\n" + noKey + claudeBox,
			watch.None,
		},
		"an error quoted after a gap": {
			Claude(),
			"❯ go\n● Like this:\n\n" + noKey + claudeBox,
			watch.None,
		},
		"prose that starts like an error": {
			Claude(),
			"❯ go\n● API Error: 401 means that the key is bad.\n" + claudeBox,
			watch.None,
		},
		"an error drawn as prose": {
			Claude(),
			"❯ go\n● Credit balance too low · Add funds\n" + claudeBox,
			watch.Billing,
		},
		"a command's complaint": {
			Claude(),
			"❯ /mcp\n  ⎿  Failed to authenticate with x\n" + claudeBox,
			watch.None,
		},
		"a command after the error": {
			Claude(),
			"❯ go\n" + noKey + "❯ /status\n  ⎿  Dismissed\n" + claudeBox,
			watch.Auth,
		},
		"a retry over two rows": {
			Claude(),
			"❯ go\n  ⎿  Request timed out.\n     Retrying in 8s · attempt 5/10\n" + claudeBox,
			watch.None,
		},
		"a turn that is still asking": {
			Claude(),
			"❯ go\n  Ran 1 command\n" + noKey + rule + "\n Proceed?\n ❯ 1. Yes",
			watch.None,
		},
		"an error whose start is out of sight": {
			Claude(),
			"  to the rate limit.\n" + rule + "\n❯ Send a message to try again\n" + rule,
			watch.RateLimit,
		},
		"a complaint between turns": {
			Codex(),
			"› go\n• Hi\n  Worked for 1s • 05:15\n■ Cannot open the editor\n" + codexBox,
			watch.None,
		},
		"an error above a menu": {
			Codex(),
			"■ You've hit your usage limit.\n\n  Switch model?\n› 1. Yes",
			watch.UsageLimit,
		},
		"a draft": {Claude(), rule + "\n❯ why\n" + noKey + rule, watch.None},
		"the limit menu": {
			Claude(),
			rule + "\n What do you want to do?\n ❯ 1. Stop and wait for limit to reset",
			watch.UsageLimit,
		},
		"a dialog that quotes the limit menu": {
			Claude(),
			rule + "\n Bash\n echo Stop and wait for limit\n Proceed?\n ❯ 1. Yes",
			watch.None,
		},
		"an MCP server's warning": {
			Codex(),
			"⚠ MCP client failed: unexpected status 401\n" + codexBox,
			watch.None,
		},
		"an interruption": {
			Codex(),
			"› go\n■ Conversation interrupted - use /feedback\n" + codexBox,
			watch.None,
		},
		"an error above a ruled box": {
			Codex(),
			"■ Quota exceeded.\n\n" + rule + "\n› Ask Codex to do anything\n" + rule,
			watch.Billing,
		},
		"the quota dialog": {
			Gemini(),
			"╭──╮\n│ Usage limit reached for x. │\n│ ● 1. Switch │\n╰──╯",
			watch.UsageLimit,
		},
	} {
		if got := classOfScreen(test.harness, test.screen); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAnOldErrorInAResumedSessionDoesNotCount(t *testing.T) {
	screen := "› go\n■ Quota exceeded.\n" + codexBox
	for name, w := range map[string]*watch.Watcher{
		"resumed":     watchScreen(Codex(), watch.Options{Resumed: true}, screen),
		"states idle": watchScreen(Codex(), watch.Options{}, screen, "state=idle"),
	} {
		if got := classOf(w); got != watch.None {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestCodexsReasonIsReadOffTheScreenAtOnce(t *testing.T) {
	findings := watchScreen(Codex(), watch.Options{}, "› go\n■ Quota exceeded.\n"+codexBox, "state=error").Findings()
	if len(findings) != 1 || findings[0].Failure.Class != watch.Billing || findings[0].At > 50*time.Millisecond {
		t.Errorf("findings: %+v", findings)
	}
}

func TestCodexsReasonIsReadFromItsTailInASmallPane(t *testing.T) {
	screen := "› go\n\nusage to purchase more credits or try\nagain at 6:36 AM.\n" + codexBox
	if got := classOf(watchScreen(Codex(), watch.Options{}, screen, "state=error")); got != watch.UsageLimit {
		t.Errorf("got %s", got)
	}
}

func TestInputBox(t *testing.T) {
	for screen, want := range map[string]watch.InputBox{
		"   draft stashed" + claudeBox: {State: watch.Draft},
		claudeBox:                      {State: watch.Empty},
		rule + "\n❯ Once fixed, send a message\n" + rule: {State: watch.Empty},
		rule + "\n❯ \n  second line\n" + rule:            {State: watch.Draft, Text: "second line"},
		rule + "\n❯ \n" + rule + "\n  esc to interrupt":  {State: watch.Empty, Working: true},
		"❯ go\n" + rule + "\n Proceed?\n ❯ 1. Yes":       {Dialog: true},
		rule + "\n ❯ No, exit\n\n  enter to confirm":     {Dialog: true},
	} {
		if rules := Claude().Rules; rules.InputBox(watch.ScreenOf(screen)) != want {
			t.Errorf("got %+v, want %+v, for\n%s", rules.InputBox(watch.ScreenOf(screen)), want, screen)
		}
	}
}

func TestRetriesShowTheirCauseAndAttempt(t *testing.T) {
	for _, test := range []struct {
		harness Harness
		screen  string
		want    watch.Retry
	}{
		{
			Claude(),
			"❯ go\n✻ Rate limited · retrying in 7s · attempt 6/10\n" + claudeBox,
			watch.Retry{Cause: "Rate limited", Attempt: 6, Max: 10},
		},
		{
			Codex(),
			"• Reconnecting... 4/5 (2s • esc to interrupt)\n  └ Unexpected\n    status 401\n" + codexBox,
			watch.Retry{Cause: "Unexpected status 401", Attempt: 4, Max: 5},
		},
	} {
		timing := watch.DefaultTiming()
		w := watch.New(test.harness.Rules, watch.Options{Timing: timing})
		w.Status(0, "state=working")
		w.Changed(0)
		w.Look(time.Second, watch.ScreenOf(test.screen))
		state := w.State()
		if state.Activity != watch.Retrying || state.Retry != test.want {
			t.Errorf("%s: %+v", test.harness.Name, state)
		}
		due, _ := w.Due()
		w.Look(due, watch.ScreenOf(test.screen))
		if due != time.Second+timing.RetryLimit || w.Unresolved() == nil || !w.Unresolved().Stuck {
			t.Errorf("%s: after %s of retries, the failure is %+v", test.harness.Name, due, w.Unresolved())
		}
	}
}

func TestTheOtherInputBoxes(t *testing.T) {
	empty := watch.InputBox{State: watch.Empty}
	holding := func(text string) watch.InputBox { return watch.InputBox{State: watch.Draft, Text: text} }
	draft := holding("a draft")
	working := watch.InputBox{State: watch.Empty, Working: true}
	for _, test := range []struct {
		harness, screen string
		want            watch.InputBox
	}{
		{"pi", " Done.\n" + rule + "\n\n" + rule + "\n~/project", empty},
		{"pi", " Done.\n" + rule + "\na draft\n" + rule + "\n~/project", draft},
		{"pi", rule + "\na draft\n" + rule + "\n→ a completion\n~/project", draft},
		{"pi", rule + "\n → Yes\n   No\n ↑↓ navigate · enter select\n" + rule, watch.InputBox{Dialog: true}},
		{"copilot", " ~/project\n" + rule + "\n❯\n" + rule, empty},
		{"copilot", "╻▄▄▄▄\n┃ a draft\n╹▀▀▀▀", draft},
		{"copilot", rule + "\n❯\n" + rule + "\n ● Working esc edit prompt", working},
		{"copilot", "╭────╮\n│ Run it?\n│ ❯ 1. Yes\n╰────╯", watch.InputBox{Dialog: true}},
		{"opencode", "  ┃\n  ┃  Ask anything…\n  ┃\n  ┃  Build · m1\n  ╹▀▀▀▀", empty},
		{"opencode", "  ┃  old\n\n  ┃\n  ┃  a draft\n  ┃\n  ┃  Build · m1\n  ╹▀▀▀▀", draft},
		{"opencode", "  ┃  △ Permission required\n  ┃  Allow once   Reject", watch.InputBox{Dialog: true}},
		{"qwen", rule + "\n>   Type your message or @path/to/file\n" + rule, empty},
		{"qwen", rule + "\n> a draft\n" + rule, draft},
		{"qwen", rule + "\n> Type your message bus\n" + rule, holding("Type your message bus")},
		{"opencode", "  ┃  Ask anything first\n  ┃  Build · m1\n  ╹▀▀▀▀", holding("Ask anything first")},
		{"opencode", "  ┃\n  ┃  Shell\n  ╹▀▀▀▀\n  esc exit shell mode", holding("")},
		{"copilot", rule + "\n! make\n" + rule + "\n Shell", holding("make")},
		{"qwen", rule + "\n! Type your message\n" + rule + "\n  shell mode enabled", holding("")},
	} {
		rules := named(t, test.harness).Rules
		if got := rules.InputBox(watch.ScreenOf(test.screen)); got != test.want {
			t.Errorf("%s: got %+v, want %+v, for\n%s", test.harness, got, test.want, test.screen)
		}
	}
}

func TestCopilotsAndQwensOwnErrorsAreToldFromQuotedOnes(t *testing.T) {
	const copilotBox, qwenBox = "\n ~/project\n╻▄▄▄▄\n┃\n╹▀▀▀▀", "\n" + rule + "\n> \n" + rule
	for _, test := range []struct {
		harness, screen string
		want            watch.Class
	}{
		{"copilot", " ❯ go\n ✗ Authentication failed with provider (HTTP 401)." + copilotBox, watch.Auth},
		{"copilot", " ❯ go\n ● It says:\n   ✗ Authentication failed with provider." + copilotBox, watch.None},
		{"copilot", " ❯ go\n ✗ Shell Show why Authentication failed" + copilotBox, watch.None},
		{"qwen", "  > go\n  ✕ [API Error: 401 Incorrect API key provided]" + qwenBox, watch.Auth},
		{"qwen", "  > go        █\n              █\n  ✕ [API Error: 402]█\n              █" + qwenBox, watch.Billing},
		{"qwen", "  > go\n  ◆ It says:\n    ✕ [API Error: 401 Incorrect API key provided]" + qwenBox, watch.None},
	} {
		if got := classOfScreen(named(t, test.harness), test.screen); got != test.want {
			t.Errorf("%s: got %s, want %s, for\n%s", test.harness, got, test.want, test.screen)
		}
	}
}

func TestARedrawAboveARetryDoesNotAnnounceItAgain(t *testing.T) {
	w := watch.New(Claude().Rules, watch.Options{Timing: watch.DefaultTiming()})
	w.Status(0, "state=working")
	for _, above := range []string{"● Reading 1 file", "● Read 1 file"} {
		w.Look(time.Second, watch.ScreenOf("❯ go\n"+above+"\n✻ Overloaded · retrying in 7s · attempt 1/10\n"+claudeBox))
	}
	if findings := w.Findings(); len(findings) != 1 || findings[0].Retry == nil {
		t.Errorf("got %+v", findings)
	}
}
