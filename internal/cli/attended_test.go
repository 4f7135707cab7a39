package cli

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tackup/term"
	"tackup/term/proc"
)

// user sits at a shell script that runs tackup on a real pty.
type user struct {
	*proc.Process
	t    testing.TB
	home string
	gap  time.Duration // between looks at the screen
}

func attend(t *testing.T, script string, env ...string) user {
	t.Helper()
	t.Parallel()
	return startUser(t, 20*time.Millisecond, script, env...)
}

func startUser(tb testing.TB, gap time.Duration, script string, env ...string) user {
	tb.Helper()
	home := tb.TempDir()
	command := proc.Command{Argv: []string{"sh", "-c", script}, Env: append(isolatedEnv(home), env...), Dir: home}
	process, err := proc.StartOnPty(command, term.New(term.Size{Cols: 100, Rows: 30}, term.Hooks{}), proc.PtyOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		process.Stop(syscall.SIGTERM, 5*time.Second)
		process.Release()
	})
	return user{Process: process, t: tb, home: home, gap: gap}
}

// sees waits until the screen shows all the texts at once.
func (u user) sees(texts ...string) user {
	u.t.Helper()
	var screen string
	for deadline := time.Now().Add(40 * time.Second); time.Now().Before(deadline); time.Sleep(u.gap) {
		screen = strings.Join(u.Terminal.Transcript().Lines(term.Line.Text), "\n")
		missing := false
		for _, text := range texts {
			missing = missing || !strings.Contains(screen, text)
		}
		if !missing {
			return u
		}
	}
	u.t.Fatalf("never saw %q on\n%s", texts, screen)
	return u
}

func (u user) types(keys string) user {
	u.Send([]byte(keys))
	return u
}

func (u user) hasACleanTerminal() {
	u.t.Helper()
	if modes := u.Terminal.Modes(); modes != (term.Modes{}) || !u.Terminal.Frame().Cursor.Shown {
		u.t.Errorf("the terminal is left in %+v", modes)
	}
}

func TestTheDemoCatchesAFailureAndGoesOnToTheNext(t *testing.T) {
	attend(t, `tackup demo; echo "exit $?"`).
		sees("Stand-in: out of credit", "Ran setup commands", "failed · stopped").types("n").
		sees("Stand-in: not logged in", "Set up environment commands", "no credential found").types("l").
		sees("Press Enter to log in").types("\r").
		sees("The project looks fine", "· done").types("\x1cq").
		sees("The project looks fine", "exit 0").hasACleanTerminal()
}

func TestKeysArriveByteForByteAndTheLastScreenStays(t *testing.T) {
	const keys = "a\x03\x1b[13;2u\x1b[200~日\x1c\x1b[201~\x1a\x1b"
	u := attend(t, `tackup claude; echo "exit $?"`,
		`RUN=stty raw -echo; printf '\033[>1u\033[?2004hready\r\n'; head -c 27 > keys; echo Resume with this`).
		sees("ready").types(keys).sees("Resume with this", "exit 0")
	if got, _ := os.ReadFile(filepath.Join(u.home, "keys")); string(got) != keys {
		t.Errorf("the harness got %q", got)
	}
	u.hasACleanTerminal()
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	attend(t, `sh -c 'echo $$ > pid; exec tackup claude'; echo "exit $?"; stty -a | tr ' ' '\n' | grep -x icanon`,
		`RUN=printf '\033[?1049h\033[?1003hready'; read -r line; kill -TERM $(cat pid); sleep 60`).
		sees("ready").types("\r").sees("ready", "exit 143", "icanon").hasACleanTerminal()
}

func TestCtrlZAndFg(t *testing.T) {
	attend(t, `set -m; tackup claude; echo suspended; read -r line; fg; echo "exit $?"`, `RUN=echo ready; read -r line; echo "got $line"`).
		sees("ready").types("\x1a").sees("suspended").types("\r").sees("Ran setup commands").types("on\r").sees("got on", "exit 0")
}

func TestAPipeIsTheHarnesssInputAndTheKeysStayTheUsers(t *testing.T) {
	attend(t, `echo piped | tackup claude`, `RUN=cat; read -r line < /dev/tty; echo "got $line"; sleep 60`).
		sees("piped").types("keys\r").sees("got keys")
}

func TestThePickerStartsAHarness(t *testing.T) {
	attend(t, `tackup`, `RUN=echo started; sleep 60`).sees("credential found: claude.ai login", "out-of-credits").types("\r").sees("started")
}

func TestACutOffRecordingReplaysWithItsBanner(t *testing.T) {
	recording, _ := filepath.Abs("testdata/scan/codex.billing.stated.cast")
	attend(t, `head -c 15500 "$CAST" > cut.cast; tackup replay --speed 4 cut.cast; echo "exit $?"`, "CAST="+recording).
		sees("Codex: out of credit").types("q").sees("exit 0")
}

// BenchmarkBanner times the way from a harness stating its failure to the banner on the user's terminal.
func BenchmarkBanner(b *testing.B) {
	const text = "Credit balance is too low"
	failure := `\033]7501;state=error:msg=` + base64.StdEncoding.EncodeToString([]byte(text)) + `\007`
	for _, c := range []struct{ name, row string }{{"drawn", "  ⎿  " + text}, {"never drawn", ""}} {
		b.Run(c.name, func(b *testing.B) {
			script := `RUN=printf '\033]7501;state=working\007❯ go on'; read -r line; printf '` + failure + c.row + `\n'; sleep 60`
			for b.Loop() {
				b.StopTimer()
				u := startUser(b, time.Millisecond, "tackup --on-failure keep claude", script).sees("working", "go on")
				time.Sleep(300 * time.Millisecond) // frames come faster just after the start
				b.StartTimer()
				u.types("\r").sees("Claude Code: out of credit")
			}
		})
	}
}
