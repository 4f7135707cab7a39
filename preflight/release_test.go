package preflight

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tackup/harnesses"
	"tackup/term/proc"
)

// oldClaude has no auth command, and logs its calls beside itself.
const oldClaude = `#!/bin/sh
echo "$1" >>"$0.calls"
case $1 in
--version) echo "2.0.77 (Claude Code)" ;;
--help) printf 'Commands:\n  mcp  Manage servers\n' ;;
*) echo "error: unknown option '--json'"; exit 1 ;;
esac
`

func programOf(t *testing.T, request Request) string {
	t.Helper()
	path, err := proc.Command{Argv: request.Harness.Command, Env: request.Env}.Path()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAReleaseIsAskedOnceUntilItIsReplaced(t *testing.T) {
	options := Options{CheckTimeout: DefaultTimeout, Releases: ReleaseCache(t.TempDir())}
	request := requestFor(t, oldClaude)
	program := programOf(t, request)
	expect := func(version string, calls int) {
		t.Helper()
		result := newSteps(t, options).Prepare(t.Context(), request)
		made := strings.Fields(string(readFile(program + ".calls")))
		if result.Version != version || result.Check != NoCheck || len(made) != calls {
			t.Errorf("version %q and %s, after the calls %q", result.Version, result.Check, made)
		}
	}
	expect("2.0.77", 2)
	expect("2.0.77", 2)
	if err := os.WriteFile(program, []byte(strings.Replace(oldClaude, "77", "100", 1)), 0o700); err != nil {
		t.Fatal(err)
	}
	expect("2.0.100", 4)
	newSteps(t, options).ForgetRelease(request)
	expect("2.0.100", 6)
}

func TestACheckThatTheCLIDoesNotKnowIsNoCheck(t *testing.T) {
	request := requestFor(t, strings.Replace(oldClaude, "--help)", "--none)", 1))
	result := newSteps(t, Options{CheckTimeout: DefaultTimeout}).Prepare(t.Context(), request)
	if result.Check != NoCheck || result.Fault != nil {
		t.Errorf("%s, %+v", result.Check, result.Fault)
	}
}

func TestTheVersionOfAnNpmPackageIsReadAndNotAsked(t *testing.T) {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	manifest := `{"version":"0.72.0","bin":{"gemini":"./bundle/gemini.js"}}`
	if err := os.WriteFile(filepath.Join(folder, "package.json"), []byte(manifest), 0o600); err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]string{"bundle/gemini.js": "0.72.0", "bin/wrapper": ""} {
		got := prober{harness: harnesses.Gemini()}.packageVersion(filepath.Join(folder, program))
		if got != want {
			t.Errorf("%s has the version %q", program, got)
		}
	}
}

func BenchmarkWarmRelease(b *testing.B) {
	folder := b.TempDir()
	help := strings.Repeat("echo '  --some-flag <value>  What the flag does, at some length'\n", 300)
	script := "#!/bin/sh\necho 2.1.0 Options:\n" + help
	if err := os.WriteFile(filepath.Join(folder, "claude"), []byte(script), 0o700); err != nil {
		b.Fatal(err)
	}
	asker := prober{harness: harnesses.Claude(), env: harnesses.Env{"PATH=" + folder}, timeout: DefaultTimeout}
	asker.release(b.Context(), ReleaseCache(folder))
	for b.Loop() {
		asker.release(b.Context(), ReleaseCache(folder))
	}
}
