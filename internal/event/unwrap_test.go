package event

import "testing"

func TestAnExcerptShowsTheMessageAndNotItsJSON(t *testing.T) {
	for text, want := range map[string]string{
		`API Error: 401 {"type":"error","error":{"type":"x","message":"Bad \"key\""}}`: `API Error: 401 Bad "key"`,
		`[API Error: {"error":{"message":"{\n \"error\": {\"message\": \"Busy\"}}"}}]`: "API Error: Busy",
		"403 {\"error\":{\"message\":\"Request not\n   allowed":                        "403 Request not allowed",
		`Error code: 403 - {'error': {'message': 'No quota'}}`:                         "Error code: 403 - No quota",
		`{"error":{"message":"Provider error","metadata":{"raw":"Out of credits"}}}`:   "Out of credits",
		`400 {"code":7}`: `400 {"code":7}`,
		"no JSON":        "no JSON",
	} {
		if got := withoutJSON(text, "out of credits"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzWithoutJSON(f *testing.F) {
	f.Add(`401 {"error":{"message":"a\u00e9 {\"message\":\"b\"}"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if got := withoutJSON(text, ""); len(got) > 3*len(text) {
			t.Errorf("%q grew to %q", text, got)
		}
	})
}
