package redact

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// goSource returns the code of some folders of the Go distribution, by file. Tests are left out: they hold keys.
func goSource(tb testing.TB, folders ...string) map[string]string {
	tb.Helper()
	root, err := exec.CommandContext(tb.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		tb.Fatal(err)
	}
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src"))
	files := map[string]string{}
	read := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.Contains(path, "test") {
			return err
		}
		text, err := fs.ReadFile(source, path)
		files[path] = string(text)
		return err
	}
	for _, folder := range folders {
		if err := fs.WalkDir(source, folder, read); err != nil {
			tb.Fatal(err)
		}
	}
	return files
}

// These folders are the ones that say most about keys, tokens and passwords.
func TestSourceCodeComesThroughUnchanged(t *testing.T) {
	files := goSource(t, "net/http", "net/smtp", "crypto/tls", "crypto/x509", "crypto/rsa", "go/parser", "go/scanner",
		"go/token", "encoding", "database", "os/user", "cmd/go/internal/auth", "text")
	if len(files) < 100 {
		t.Fatalf("only %d files", len(files))
	}
	for path, text := range files {
		masked := strings.Split(transcribe(Masker{}, screenWidth, text), "\n")
		for i, line := range strings.Split(text, "\n") {
			if masked[i] != line {
				t.Errorf("%s:%d: %q became %q", path, i+1, line, masked[i])
			}
		}
	}
}
