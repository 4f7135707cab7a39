package pass

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// firstFormat holds a pass in format 1, which every later release must read. Never write it again.
const firstFormat = "testdata/v1"

func savedResults(tb testing.TB) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(firstFormat, resultsFile))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func TestTheFirstFormatIsReadWithNothingLost(t *testing.T) {
	p, err := Load(firstFormat)
	must(t, err)
	encoded, err := encode(p)
	must(t, err)
	if string(encoded) != savedResults(t) {
		t.Errorf("it is written back as\n%s", encoded)
	}
}

func TestADamagedOrForeignFolderIsRefusedByNameAndLeftAlone(t *testing.T) {
	good := savedResults(t)
	changed := func(old, replacement string) string { return strings.ReplaceAll(good, old, replacement) }
	for _, test := range []struct{ file, content, want string }{
		{"report.html", "mine", "holds other files, such as report.html"},
		{resultsFile, `[1, 2]`, "was not written by"},
		{resultsFile, `{"passed": 3}`, "was not written by"},
		{resultsFile, "", "is damaged"},
		{resultsFile, good[:len(good)/2], "is damaged"},
		{resultsFile, changed(`"v": 1`, `"v": 2`), "has format 2, and this tackup reads format 1"},
		{resultsFile, changed(`"cells"`, `"gone"`), "it has 0 cells"},
		{resultsFile, changed(`"invalid-key"`, `"../key"`), "is no name"},
		{resultsFile, changed(`"scenario": "invalid-key"`, `"scenario": "other"`), "out of place"},
		{resultsFile, changed(`"passed"`, `"fine"`), `has the status "fine"`},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, test.file)
		must(t, os.WriteFile(path, []byte(test.content), 0o600))
		_, err := OpenFolder(folder)
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), folder) {
			t.Errorf("got %v, want %q", err, test.want)
		}
		after, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if string(after) != test.content || len(files) != 1 {
			t.Errorf("%q: the folder has changed", test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(savedResults(f)))
	f.Add([]byte(strings.ReplaceAll(savedResults(f), `": "I`, `": "\u001b]52;c;eA==\u0007<script>I`)))
	f.Fuzz(func(t *testing.T, content []byte) {
		p, err := decode(content)
		if err != nil {
			return
		}
		p = p.ComparedWith(&Baseline{Name: "itself", Pass: p})
		page, err := p.html(renderRows)
		must(t, err)
		if strings.Contains(string(page), "<script") || strings.Contains(string(page)+p.markdownReport(), "\x1b") {
			t.Errorf("text did not stay text in\n%s", page)
		}
		if regressions := p.Tally().Regressions; regressions > 0 {
			t.Errorf("it has %d regressions against itself", regressions)
		}
	})
}
