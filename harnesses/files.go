package harnesses

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// readConfig returns a CLI's config file. One that cannot be read is empty, and left for the CLI to report.
func readConfig(path string) string {
	content, _ := os.ReadFile(path)
	return strings.TrimPrefix(string(content), "\uFEFF")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// inDir resolves a path as a program that runs in dir would.
func inDir(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// realPath follows links, since the CLIs record trust under a folder's real path.
func realPath(dir string) string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return dir
	}
	return resolved
}

// writePrivate writes files that may hold credentials, by their paths within folder.
func writePrivate(folder string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// quoted returns text as a string of JSON, which TOML reads too.
func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}
