package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"tackup/internal/config"
	"tackup/internal/lab"
	"tackup/internal/pass"
)

// eachExample calls check with each code block of the manual that is in a language.
func eachExample(t *testing.T, language string, check func(page, example string)) {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.md")
	codeBlock := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	found := 0
	for _, page := range append(pages, "../../README.md") {
		text, _ := os.ReadFile(page)
		for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
			check(page, block[1])
			found++
		}
	}
	if found == 0 {
		t.Errorf("the manual has no %s example", language)
	}
}

func TestTheSettingsExamplesLoadAndTheDefaultsAreTrue(t *testing.T) {
	eachExample(t, "toml", func(page, example string) {
		path := filepath.Join(t.TempDir(), "example.toml")
		loaded := config.New()
		_ = os.WriteFile(path, []byte(example), 0o600) // Load reports a missing file
		err := loaded.Load(path, nil)
		if strings.Contains(example, "[[scenario]]") {
			err = new(lab.Matrix).Select(lab.Selection{Files: []string{path}}, pass.Pass{}, config.New().Harness)
		}
		if err != nil {
			t.Errorf("%s: %v", page, err)
		}
		sameValue := func(a, b config.Entry) bool { return a.Value == b.Value && a.Source != "default" }
		defaults := config.New().Entries()
		if strings.Contains(example, "[scanner]") && !slices.EqualFunc(loaded.Entries(), defaults, sameValue) {
			t.Errorf("%s does not list the defaults: %v", page, loaded.Entries())
		}
	})
}

// Each command is parsed by the real command line, which then does nothing.
func TestTheCommandExamplesParse(t *testing.T) {
	// Such as `git diff | tackup claude -p 'Review this'` or `command: [tackup, claude]`.
	commands := regexp.MustCompile(`(?m)(?:^|\| |run: |command: \[)tackup\b([^#\n]*)`)
	// Such as `-p` or `'Review this'`.
	words := regexp.MustCompile(`'[^']*'|[^\s\]]+`)
	check := func(page, example string) {
		for _, command := range commands.FindAllStringSubmatch(example, -1) {
			a := appWriting(io.Discard)
			root := newRootCommand(a)
			for _, cmd := range append(root.Commands(), root) {
				cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
					if len(args) > 1 && args[0] == harnessFollows {
						_, err = a.settings.Harness(args[1])
					} else if len(args) > 0 && cmd.Name() == "demo" {
						_, err = lab.Find(args[0])
					}
					return err
				}
			}
			args := words.FindAllString(strings.ReplaceAll(command[1], ", ", " "), -1)
			root.SetArgs(commandLine(root, append([]string{}, args...)))
			if root.Execute() != nil {
				t.Errorf("%s: tackup%s is refused", page, command[1])
			}
		}
	}
	eachExample(t, "sh", check)
	eachExample(t, "yaml", check)
}

func TestTheManualsMatrixHasEveryScenario(t *testing.T) {
	page, _ := os.ReadFile("../../docs/lab.md")
	var listed []string
	// | `out-of-credits` | `billing` | |
	scenarioRow := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|.*\\|.*\\|$")
	for _, row := range scenarioRow.FindAllStringSubmatch(string(page), -1) {
		listed = append(listed, row[1])
	}
	if !slices.Equal(listed, lab.ScenarioNames()) {
		t.Errorf("the page lists %v", listed)
	}
}
