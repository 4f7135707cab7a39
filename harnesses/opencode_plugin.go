package harnesses

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/jsonc"
)

//go:embed opencode_plugin.js
var opencodePlugin string

// addOpencodePlugin adds to the config in the environment, whose plugins opencode loads beside those of any file.
//
// With any plugin, opencode waits at its start for an npm install that it otherwise runs in the background.
// That must not keep the user waiting for minutes.
func addOpencodePlugin(folder, pipe string, setting Setting) (Env, error) {
	config, err := withPlugin(setting.Env.Get(opencodeConfigVariable), filepath.Join(folder, "tackup.js"))
	if err != nil {
		return nil, err
	}
	added := Env{opencodeConfigVariable + "=" + config, "TACKUP_REPORT_PIPE=" + pipe}
	if slices.ContainsFunc(opencodeConfigFolders(setting), needsInstall) {
		if opencodeIsLocked(setting.Env) {
			return nil, errors.New("opencode would wait for the lock of another install")
		}
		added = append(added, impatientNpm(setting.Env)...)
	}
	return added, writePrivate(folder, map[string]string{"tackup.js": opencodePlugin})
}

func withPlugin(users, path string) (string, error) {
	config := map[string]json.RawMessage{}
	var plugins []json.RawMessage
	err := json.Unmarshal(jsonc.ToJSON([]byte(cmp.Or(users, "{}"))), &config)
	if config["plugin"] != nil {
		err = errors.Join(err, json.Unmarshal(config["plugin"], &plugins))
	}
	if err != nil || config == nil {
		return "", errors.New(opencodeConfigVariable + " is not a JSON object")
	}
	address := url.URL{Scheme: "file", Path: path}
	config["plugin"], _ = json.Marshal(append(plugins, json.RawMessage(quoted(address.String())))) // it is all JSON
	content, err := json.Marshal(config)
	return string(content), err
}

// opencodeConfigFolders returns the global one, which opencode makes, and any others that exist.
func opencodeConfigFolders(setting Setting) []string {
	env := setting.Env
	others := []string{env.Get("OPENCODE_CONFIG_DIR"), filepath.Join(env.Get("HOME"), ".opencode")}
	for dir := setting.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		others = append(others, filepath.Join(dir, ".opencode"))
	}
	others = slices.DeleteFunc(others, func(folder string) bool { return !exists(folder) })
	return append(others, opencodeFolder(env, "CONFIG", ".config"))
}

func needsInstall(folder string) bool {
	installed := readConfig(filepath.Join(folder, "package-lock.json"))
	return !exists(filepath.Join(folder, "node_modules")) || !strings.Contains(installed, "@opencode-ai/plugin")
}

// opencodeIsLocked looks for a lock that has not yet lapsed. A short command exits without releasing its own.
func opencodeIsLocked(env Env) bool {
	const lapse = time.Minute
	locks := filepath.Join(opencodeFolder(env, "STATE", ".local/state"), "locks")
	heartbeats, _ := filepath.Glob(filepath.Join(locks, "*", "heartbeat"))
	return slices.ContainsFunc(heartbeats, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && time.Since(info.ModTime()) < lapse
	})
}

// impatientNpm gives up soon on a registry that cannot be reached. The plugin removes its variables once it has loaded.
func impatientNpm(env Env) Env {
	const listing = "TACKUP_UNTIL_LOADED"
	var added Env
	names := []string{listing}
	for _, entry := range []string{"npm_config_fetch_retries=0", "npm_config_fetch_timeout=5000"} {
		name, _, _ := strings.Cut(entry, "=")
		if env.FirstSet(name, strings.ToUpper(name)) == "" {
			added = append(added, entry)
			names = append(names, name)
		}
	}
	return append(added, listing+"="+strings.Join(names, " "))
}
