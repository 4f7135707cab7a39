package harnesses

import (
	"encoding/base64"
	"testing"

	"tackup/watch"
)

const (
	noCredit  = "429 You exceeded your current quota, please check your plan and billing details."
	badKey    = "401 Incorrect API key provided"
	throttled = "429 Rate limit reached for requests"
)

// announceRetry has each CLI say, in its print mode, that it will try again.
var announceRetry = map[string]func(w *watch.Watcher, cause string){
	"pi": func(w *watch.Watcher, cause string) {
		printLine(w, `{"type":"auto_retry_start","attempt":1,"maxAttempts":3,"errorMessage":`+quoted(cause)+`}`)
	},
	"copilot": func(w *watch.Watcher, cause string) {
		data := `{"source":"top_level","statusCode":` + cause[:3] + `,"errorMessage":` + quoted(cause) + `}`
		printLine(w, `{"type":"model.call_failure","data":`+data+`}`)
	},
	"opencode": func(w *watch.Watcher, cause string) {
		w.Status(0, "state=working:retry=1:msg="+base64.StdEncoding.EncodeToString([]byte(cause)))
	},
	"qwen": func(w *watch.Watcher, cause string) {
		w.Output(0, watch.Stderr, []byte("Retrying in 60s (attempt 1/10): [API Error: "+cause+"]\n"+
			"Retrying provider attempt (0 buffered tool call(s) discarded).\n"))
	},
}

func printLine(w *watch.Watcher, line string) { w.Output(0, watch.Stdout, []byte(line+"\n")) }

func watchEvents(h Harness) *watch.Watcher {
	return watch.New(h.Rules, watch.Options{
		Timing:     watch.DefaultTiming(),
		Print:      true,
		JSON:       true,
		Unattended: new(watch.Unattended),
	})
}

func TestOnlyARetryThatCannotHelpEndsTheRun(t *testing.T) {
	for name, announce := range announceRetry {
		h := named(t, name)
		ofBadKey := watch.Auth
		if name == "copilot" { // it renews its token
			ofBadKey = watch.None
		}
		wants := map[string]watch.Class{noCredit: watch.Billing, badKey: ofBadKey, throttled: watch.None}
		for cause, want := range wants {
			w := watchEvents(h)
			announce(w, cause)
			hasEnded := w.State().Ending != ""
			if got := classOf(w); got != want || hasEnded != (want != watch.None) {
				t.Errorf("%s, %q: got %s and the ending %q, want %s", name, cause, got, w.State().Ending, want)
			}
		}
	}
}

func TestAStackTraceDoesNotHideGeminisRetry(t *testing.T) {
	const notice = "Attempt 1 failed with status 429. Retrying with backoff... ApiError: "
	const trace = "\n    at async retryWithBackoff (retry.js:128) {\n  status: 429\n}\n"
	wants := map[string]watch.Class{
		"Your prepayment credits are depleted.":                                        watch.Billing,
		"You exceeded your current quota, please check your plan and billing details.": watch.None, // a throttle
	}
	for message, want := range wants {
		w := watchEvents(Gemini())
		body := `{"error":{"code":429,"message":` + quoted(message) + `}}`
		w.Output(0, watch.Stderr, []byte(notice+body+trace))
		if got := classOf(w); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
		printLine(w, `{"type":"result","status":"error","error":{"message":"Operation cancelled."}}`)
		if got := classOf(w); want != watch.None && got != want {
			t.Errorf("%q: the stop changed it to %s", message, got)
		}
	}
}

func TestAnAnswerAfterAHopelessRetryClearsIt(t *testing.T) {
	w := watch.New(Pi().Rules, watch.Options{Timing: watch.DefaultTiming(), Print: true, JSON: true})
	announceRetry["pi"](w, noCredit)
	if got := classOf(w); got != watch.Billing {
		t.Fatalf("got %s while it retries", got)
	}
	printLine(w, `{"type":"message_end","message":{"role":"assistant","stopReason":"stop"}}`)
	printLine(w, `{"type":"agent_settled"}`)
	w.Exit(0, watch.Exit{}, watch.Screen{})
	if got := classOf(w); got != watch.None {
		t.Errorf("got %s after the answer", got)
	}
}

func TestPisLastMessageBeatsItsExitCode(t *testing.T) {
	const failed = `{"type":"message_end","message":{"stopReason":"error","errorMessage":"401: {}"}}` + "\n"
	const answered = `{"type":"message_end","message":{"role":"assistant","stopReason":"stop"}}` + "\n"
	const settled = `{"type":"agent_settled"}`
	wantClass(t, Pi(), true, failed+settled, 0, watch.Auth)
	wantClass(t, Pi(), true, failed+answered+settled, 0, watch.None)
}
