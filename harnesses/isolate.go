package harnesses

import (
	"encoding/json"
	"os"
	"path/filepath"
)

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
