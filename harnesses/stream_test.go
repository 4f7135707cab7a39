package harnesses

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tackup/watch"
)

func toolResult(text string) string {
	return `{"type":"user","message":{"content":[{"type":"tool_result","content":` + quoted(text) + `}]}}` + "\n"
}

func wantClass(t *testing.T, h Harness, isJSON bool, output string, code int, want watch.Class) {
	t.Helper()
	if got := classOf(watchOutput(h, isJSON, output, code)); got != want {
		t.Errorf("got %s, want %s, after exit %d and\n%.600s", got, want, code, output)
	}
}

func TestAToolResultIsDroppedAndAResultLineIsKept(t *testing.T) {
	failure := watchOutput(
		Claude(),
		true,
		toolResult("gh: not logged in")+`{"type":"result","result":"Not logged in · Please run /login"}`,
		1,
	).Unresolved()
	if failure.Text != "Not logged in · Please run /login" {
		t.Errorf("the failure quotes %q", failure.Text)
	}
}

func TestNotLoggedInCountsInAResultOrPlainTextButNotInAToolResult(t *testing.T) {
	wantClass(t, Claude(), true, toolResult("not logged in"), 1, watch.Other)
	wantClass(t, Claude(), true, `{"type":"result","result":"not logged in"}`, 1, watch.Auth)
	wantClass(t, Claude(), true, "not logged in\n", 1, watch.Auth)
}

func TestDenialsInToolResultsAreNotCounted(t *testing.T) {
	wantClass(t, Claude(), true, strings.Repeat(toolResult("EACCES"), 3), 1, watch.Other)
	wantClass(t, Claude(), true, strings.Repeat("EACCES\n", 2), 1, watch.Other)
	wantClass(t, Claude(), true, "EACCES\nEPERM\nPermission denied\n", 1, watch.ToolPermission)
	denied := `{"type":"result","is_error":false,"permission_denials":[{},{},{}]}`
	wantClass(t, Claude(), true, denied, 1, watch.ToolPermission)
	wantClass(t, Claude(), true, denied, 0, watch.None)
}

func TestASignalBeatsTextAndIsRetryable(t *testing.T) {
	wantClass(t, Claude(), true, toolResult("not logged in")+"not logged in\n", 143, watch.Signal)
	if !watch.Signal.Policy().Retryable || watch.Auth.Policy().Retryable {
		t.Error("a signal must be retried, and an auth failure never")
	}
}

func TestOnlyFinalEventsDecide(t *testing.T) {
	wantClass(
		t,
		Claude(),
		true,
		`{"type":"result","subtype":"success","is_error":true,"result":"?","api_error_status":403}`,
		0,
		watch.Permission,
	)
	wantClass(
		t,
		Claude(),
		true,
		`{"type":"assistant","error":"billing_error"}`+"\n"+`{"type":"result","is_error":true,"result":"?"}`,
		1,
		watch.Billing,
	)
	wantClass(
		t,
		Claude(),
		true,
		`{"type":"assistant","error":"billing_error","parent_tool_use_id":"t"}`,
		1,
		watch.Other,
	)
	wantClass(t, Claude(), true, `[{"type":"system"},{"type":"result","is_error":false}]`, 0, watch.None)
	wantClass(t, Claude(), false, `{"type":"result","is_error":true,"result":"Invalid API key"}`, 0, watch.None)
	wantClass(
		t,
		Codex(),
		true,
		`{"type":"error","message":"Reconnecting... 1/5 (status 401)"}`+"\n"+`{"type":"turn.completed"}`,
		0,
		watch.None,
	)
	wantClass(t, Codex(), true, `{"type":"turn.started"}`, 0, watch.Other)
}

func TestOtherLinesRenameOnlyAVagueFailure(t *testing.T) {
	const hook = "curl: Connection refused\n"
	wantClass(
		t,
		Claude(),
		true,
		`{"type":"result","is_error":true,"subtype":"error_max_turns","result":"I added a rate limit."}`+"\n"+hook,
		1,
		watch.Other,
	)
	wantClass(t, Claude(), false, "Credit balance is too low\n"+hook, 1, watch.Billing)
	wantClass(t, Gemini(), false, "I will add a rate limit.\n", 53, watch.Other)
	wantClass(
		t,
		Gemini(),
		true,
		"Error: exhausted your daily quota\n"+`{"type":"result","error":{"message":"An unknown error occurred."}}`,
		1,
		watch.UsageLimit,
	)
}

func TestACodeTellsOne429FromAnother(t *testing.T) {
	const result = "\n" + `{"type":"result","is_error":true,"api_error_status":429}`
	for info, want := range map[string]watch.Class{
		`{"status":"allowed"}`:                                 watch.RateLimit,
		`{"status":"rejected"}`:                                watch.UsageLimit,
		`{"status":"rejected","errorCode":"credits_required"}`: watch.Billing,
	} {
		wantClass(t, Claude(), true, `{"type":"rate_limit_event","rate_limit_info":`+info+`}`+result, 1, want)
	}
}

func TestGeminisExitCodesAreNotSignals(t *testing.T) {
	classes := map[int]watch.Class{144: watch.Other, 173: watch.RateLimit, 41: watch.Auth, 143: watch.Signal}
	for code, want := range classes {
		wantClass(t, Gemini(), false, "", code, want)
	}
}

func TestCodexsTranscriptIsNotItsVoice(t *testing.T) {
	const tool, refusal = "user\nNot logged in?\nexec\ncat log\n", "ERROR: Quota exceeded.\n"
	wantClass(t, Codex(), false, tool+refusal, 1, watch.Other)
	wantClass(t, Codex(), false, tool+refusal+refusal+"codex\nI read it.\n", 1, watch.Other)
	wantClass(t, Codex(), false, tool+"ok\n"+refusal+refusal+"tokens used\n120\n", 1, watch.Billing)
}

func TestDamagedLinesAreCountedAndNeverRead(t *testing.T) {
	whole := toolResult("Invalid API key")
	w := watchOutput(Claude(), true, whole[:len(whole)-5]+"\n"+whole[20:]+`{"type":"result","is_error":false`, 0)
	malformed := w.Malformed()
	if malformed != 3 || classOf(w) != watch.Other {
		t.Errorf("%d malformed lines, class %s", malformed, classOf(w))
	}
}

func TestDeepNestingIsOnlyAMalformedLine(t *testing.T) {
	wantClass(t, Claude(), true, `{"type":"user","a":`+strings.Repeat("[", 30<<20), 1, watch.Other)
}

func TestFiveMinutesOfNothingButRetriesIsAFailure(t *testing.T) {
	const retry = `{"type":"error","message":"Reconnecting... waiting for network (Connection failed)"}` + "\n"
	const progress = `{"type":"item.completed"}` + "\n"
	for between, want := range map[string]watch.Class{"": watch.Network, progress: watch.None} {
		w := watch.New(Codex().Rules, watch.Options{Timing: watch.DefaultTiming(), Print: true, JSON: true})
		for minute := range 6 {
			w.Output(time.Duration(minute)*time.Minute, watch.Stdout, []byte(between+retry))
		}
		if got := classOf(w); got != want {
			t.Errorf("with %q between retries: got %s, want %s", between, got, want)
		}
	}
}

func TestGeminisOneObjectIsReadAsJSON(t *testing.T) {
	const stats = ",\n  \"stats\": {\n    \"tools\": {\n      \"totalCalls\": %d\n    }\n  }\n}"
	for object, want := range map[string]watch.Class{
		"{\n  \"response\": \"API key not valid\"" + fmt.Sprintf(stats, 0):             watch.None,
		"{\n  \"response\": \"\"" + fmt.Sprintf(stats, 2):                              watch.None,
		"{\n  \"response\": \"\"" + fmt.Sprintf(stats, 0):                              watch.Other,
		"{\n  \"error\": {\"message\": \"API key not valid\"}" + fmt.Sprintf(stats, 0): watch.Auth,
		"": watch.Other,
	} {
		wantClass(t, Gemini(), true, object, 0, want)
	}
}

func TestGeminisErrorOnStderrCountsOnlyIfNoAnswerCame(t *testing.T) {
	for answer, want := range map[string]watch.Class{"": watch.RateLimit, `{"response":"Hello"}`: watch.None} {
		w := watch.New(Gemini().Rules, watch.Options{Print: true, JSON: true})
		w.Output(0, watch.Stderr, []byte("{\n  \"error\": {\"message\": \"No\", \"code\": 429}\n}\n"))
		w.Output(0, watch.Stdout, []byte(answer))
		w.Exit(0, watch.Exit{}, watch.Screen{})
		if got := classOf(w); got != want {
			t.Errorf("with the answer %q: got %s", answer, got)
		}
	}
}

func TestASteeredSessionMayEndBeforeAnyTurn(t *testing.T) {
	for output, want := range map[string]watch.Class{
		`{"type":"control_response"}`:        watch.None,
		`{"type":"system","subtype":"init"}`: watch.Other,
	} {
		w := watch.New(Claude().Rules, watch.Options{Print: true, JSON: true, Steered: true})
		w.Output(0, watch.Stdout, []byte(output))
		w.Exit(0, watch.Exit{}, watch.Screen{})
		if got := classOf(w); got != want {
			t.Errorf("after %s: got %s", output, got)
		}
	}
}

func TestAUsageErrorKeepsItsCause(t *testing.T) {
	const help = "\n\nUsage: codex [OPTIONS]\n       codex <COMMAND>\n\nFor more information, try '--help'.\n"
	for _, cause := range []string{"error: unexpected argument '--x' found", "Unknown argument: x"} {
		w := watch.New(Codex().Rules, watch.Options{Print: true})
		w.Output(0, watch.Stderr, []byte(cause+help))
		w.Exit(0, watch.Exit{Code: 2}, watch.Screen{})
		if got := w.Unresolved().Text; got != cause {
			t.Errorf("got %q, want %q", got, cause)
		}
	}
}

// FuzzOutput checks that no output crashes the rules, and that a cut anywhere changes no verdict.
func FuzzOutput(f *testing.F) {
	f.Add(toolResult("x")+`{"type":"result","is_error":true,"result":"API Error: 401"}`+"\nplain", 9)
	f.Add("[\n  {\n    \"type\": \"result\",\n    \"is_error\": true\n  }\n]", 7)
	f.Add("❯ go\n  ⎿  API Error\n"+claudeBox, 3)
	f.Fuzz(func(t *testing.T, output string, cut int) {
		cut = min(max(cut, 0), len(output))
		for _, h := range Builtin() {
			classOfScreen(h, output)
			w := watch.New(h.Rules, watch.Options{Timing: watch.DefaultTiming(), Print: true, JSON: true})
			w.Output(0, watch.Mixed, []byte(output[:cut]))
			w.Output(0, watch.Mixed, []byte(output[cut:]))
			w.Exit(0, watch.Exit{Code: 1}, watch.Screen{})
			got := classOf(w)
			want := classOf(watchOutput(h, true, output, 1))
			if got != want || got == watch.None {
				t.Errorf("%s: %s when cut, %s when whole", h.Name, got, want)
			}
		}
	})
}

func BenchmarkJSONLines(b *testing.B) {
	for name, size := range map[string]int{"short": 40, "long": 20_000} {
		line := toolResult(strings.Repeat("some \"text\"\n", size/10))
		output := strings.Repeat(line, 4<<20/len(line))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for b.Loop() {
				watchOutput(Claude(), true, output, 0)
			}
		})
	}
}
