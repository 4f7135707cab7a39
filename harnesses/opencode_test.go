package harnesses

import (
	"path/filepath"
	"testing"

	"tackup/watch"
)

func TestThePluginIsAddedToTheUsersOwnConfig(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "a b")
	ours := `"file://` + filepath.Dir(folder) + `/a%20b/tackup.js"`
	for config, want := range map[string]string{
		"":                                   `{"plugin":[` + ours + `]}`,
		`{"a":1, /* b */}`:                   `{"a":1,"plugin":[` + ours + `]}`,
		`{"model":"a/b"}`:                    `{"model":"a/b","plugin":[` + ours + `]}`,
		`{"plugin":["x",["y",{"on":true}]]}`: `{"plugin":["x",["y",{"on":true}],` + ours + `]}`,
	} {
		added, err := addOpencodePlugin(folder, "pipe", Setting{Env: Env{opencodeConfigVariable + "=" + config}})
		if got := added.Get(opencodeConfigVariable); err != nil || got != want {
			t.Errorf("%s became %s, %v", config, got, err)
		}
	}
	if readConfig(filepath.Join(folder, "tackup.js")) != opencodePlugin {
		t.Error("the plugin was not written")
	}
}

func TestThePluginNeverMakesOpencodeWaitLongForAnInstall(t *testing.T) {
	const lock = ".local/state/opencode/locks/a.lock/heartbeat"
	const modules = ".config/opencode/node_modules/a"
	const packages = ".config/opencode/package-lock.json"
	for _, test := range []struct {
		files              []string
		loads, isImpatient bool
	}{
		{nil, true, true},
		{[]string{lock}, false, false},
		{[]string{lock, modules, packages}, true, false},
		{[]string{modules, packages, "project/.opencode/a"}, true, true},
	} {
		home := t.TempDir()
		for _, name := range test.files {
			if err := writePrivate(home, map[string]string{name: "@opencode-ai/plugin"}); err != nil {
				t.Fatal(err)
			}
		}
		env := Env{"HOME=" + home, "NPM_CONFIG_FETCH_TIMEOUT=9"}
		setting := Setting{Env: env, Dir: filepath.Join(home, "project/src")}
		added, err := addOpencodePlugin(t.TempDir(), "pipe", setting)
		isImpatient := added.Get("TACKUP_UNTIL_LOADED") == "TACKUP_UNTIL_LOADED npm_config_fetch_retries"
		if (err == nil) != test.loads || isImpatient != test.isImpatient {
			t.Errorf("with %v: %q, %v", test.files, added, err)
		}
	}
}

func TestOpencodesCredentialComesFromItsConfigs(t *testing.T) {
	const gateway = `{"model":"my/m1", // through the gateway
		"provider":{"my":{"options":{"baseURL":"http://localhost:1/v1","apiKey":"{env:MY_KEY}"}}}}`
	for _, test := range []struct{ line, config, stored, source, host string }{
		{"opencode", gateway, "", "MY_KEY", "localhost:1"},
		{"opencode -m openai/gpt", gateway, "", "OPENAI_API_KEY", "openai"},
		{"opencode -m openai/gpt", "", `{"openai":{}}`, "provider openai", "openai"},
		{"opencode", "", "", "", ""},
	} {
		home := t.TempDir()
		files := map[string]string{
			".config/opencode/opencode.jsonc": test.config,
			".local/share/opencode/auth.json": test.stored,
		}
		if err := writePrivate(home, files); err != nil {
			t.Fatal(err)
		}
		got := Opencode().Credential(callOf(t, test.line, "HOME="+home, "OPENAI_API_KEY=k"), nil, "")
		if got.Source != test.source || got.Host != test.host {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestAConfigThatCannotBeReadIsLeftAlone(t *testing.T) {
	for _, config := range []string{`{"model":`, `null`, `[]`, `{"plugin":"x"}`} {
		added, err := addOpencodePlugin(t.TempDir(), "pipe", Setting{Env: Env{opencodeConfigVariable + "=" + config}})
		if err == nil || added != nil {
			t.Errorf("%s became %q", config, added)
		}
	}
}

func TestOpencodesTextAloneIsNeverJudged(t *testing.T) {
	const screen = "  ┃\n  ┃  Incorrect API key provided\n  ┃\n\n  ┃\n  ┃  Build · m1\n  ╹▀▀▀▀"
	h := Opencode()
	options := watch.Options{RulesAtExitOnly: !h.Scan}
	for _, reports := range [][]string{nil, {"state=working", "state=done"}} {
		w := watchScreen(h, options, screen, reports...)
		w.Exit(0, watch.Exit{}, watch.ScreenOf(screen))
		if got := classOf(w); got != watch.None {
			t.Errorf("got %s after %q", got, reports)
		}
	}
}
