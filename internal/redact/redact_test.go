package redact

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

var masker = New([]string{
	"DB_PASSWORD=correct horse battery", "MY_API_KEY=0123456789ZYXW", "SHORT_TOKEN=1", "GIT_AUTHOR_NAME=Somebody", "KEY_FILE=/etc/keyfile",
})

func TestMask(t *testing.T) {
	for text, want := range map[string]string{
		"key sk-ant-api03-AAAAAAAAAAAA.":                    "key [secret].",
		"API key configured - sk-dummy***00000":             "API key configured - [secret]",
		"Authorization: Bearer abcdefghijklmnopqrstuvwxyz":  "Authorization: Bearer [secret]",
		"https://me:hunter22@localhost/":                    "https://me:[secret]@localhost/",
		`"email": "dev@example.com",`:                       `"email": "[email]",`,
		`"orgId": "11111111-2222-3333-4444-555555555555"`:   `"orgId": "[org]"`,
		"for organization org-EXAMPLE000000000000 on":       "for organization [org] on",
		`"a\nsk-0123456789"`:                                `"a\n[secret]"`,
		`{"refresh_token":"0123456789abcdefgh"}`:            `{"refresh_token":"[secret]"}`,
		"url: http://localhost/?key=0123456789abcdefgh&a=b": "url: http://localhost/?key=[secret]&a=b",
		"Incorrect API key provided: 0123456789abcdefgh.":   "Incorrect API key provided: [secret].",
		"x0123456789ZYXWx":                                  "x[secret]x",
		"correct horse\n  battery staple":                   "[secret] staple",
		"dev@exam\n  ple.com.":                              "[email].",
	} {
		if got := masker.Mask(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	const text = "task-0123456789 took 1 s\nSomebody read /etc/keyfile\n\nnpm i @scope/pkg@1.2.3\nresume 11111111-2222-3333-4444-555555555555"
	if got := masker.Mask(text); got != text {
		t.Errorf("got %q", got)
	}
}

func TestNoPartOfAWrappedSecretIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := rapid.StringMatching(`[A-Z0-9]{36}`).Draw(t, "body")
		secret := rapid.SampledFrom([]string{"sk-" + body, "AIza" + body, "ghp_" + body, "org-" + body, body + "@example.com", "0123456789ZYXW"}).Draw(t, "secret")
		line := rapid.StringMatching(`[a-z ]{0,30} `).Draw(t, "before") + secret + ", then more"
		width, indent := rapid.IntRange(5, 60).Draw(t, "width"), rapid.SampledFrom([]string{"\n", "\n     ", " │\n│ ", "\r\n"}).Draw(t, "indent")
		var rows []string
		for ; line != ""; line = line[min(width, len(line)):] {
			rows = append(rows, line[:min(width, len(line))])
		}
		if got := masker.Mask(strings.Join(rows, indent)); strings.ContainsAny(got, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") {
			t.Fatalf("%q", got)
		}
	})
}

func FuzzMask(f *testing.F) {
	f.Add("a\n│ sk-", "\n\n@")
	f.Fuzz(func(t *testing.T, before, after string) {
		if got := masker.Mask(before + "0123456789ZYXW" + after); strings.Contains(got, "0123456789ZYXW") {
			t.Errorf("%q", got)
		}
	})
}
