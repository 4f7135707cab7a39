package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func appWriting(stdout io.Writer) *app {
	a := newApp(nil)
	a.stdout = stdout
	return a
}

// The files are output of the real CLIs against mock APIs, named HARNESS.CLASS.WHAT. The classes are model-labelled.
func TestRecordingsOfTheRealCLIs(t *testing.T) {
	paths, _ := filepath.Glob("testdata/scan/*")
	for _, path := range paths {
		name := strings.Split(filepath.Base(path), ".")
		var out bytes.Buffer
		if err := scan(appWriting(&out), path, scanOptions{harness: name[0], json: true}); err != nil {
			t.Fatal(err)
		}
		class := gjson.Get(out.String(), `..#(type=="verdict").class`).Str
		alarmed := strings.Contains(out.String(), `"type":"failure"`)
		if class != strings.Replace(name[1], "recovered", "none", 1) || alarmed != (name[1] != "none") {
			t.Errorf("%s gave\n%s", path, &out)
		}
	}
	if len(paths) == 0 {
		t.Error("there are no recordings")
	}
}

func BenchmarkScanJSONLines(b *testing.B) {
	sample, _ := os.ReadFile("testdata/scan/claude.none.tool-quotes-error.jsonl")
	path := filepath.Join(b.TempDir(), "log.jsonl")
	log := bytes.Repeat(sample, 100_000_000/len(sample))
	if err := os.WriteFile(path, log, 0o600); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		if err := scan(appWriting(io.Discard), path, scanOptions{harness: "claude", json: true}); err != nil {
			b.Fatal(err)
		}
	}
}
