package cli

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tackup/internal/lab"
	"tackup/term"
	"tackup/term/proc"
)

// user sits at a shell script that runs tackup on a real pty.
type user struct {
	t       testing.TB
	process *proc.Process
	home    string
	gap     time.Duration // between looks at the screen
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
	terminal := term.New(term.Size{Cols: 100, Rows: 30}, term.Hooks{})
	process, err := proc.StartOnPty(command, terminal, proc.PtyOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		process.Stop(syscall.SIGTERM, 5*time.Second)
		process.Release()
	})
	return user{t: tb, process: process, home: home, gap: gap}
}

// sees waits until the screen shows all the texts at once.
func (u user) sees(texts ...string) user {
	u.t.Helper()
	deadline := time.Now().Add(40 * time.Second)
	for {
		screen := strings.Join(u.process.Terminal.Transcript().Lines(term.Line.Text), "\n")
		isMissing := func(text string) bool { return !strings.Contains(screen, text) }
		if !slices.ContainsFunc(texts, isMissing) {
			return u
		}
		if time.Now().After(deadline) {
			u.t.Fatalf("never saw %q on\n%s", texts, screen)
		}
		time.Sleep(u.gap)
	}
}

func (u user) types(keys string) user {
	u.process.Send([]byte(keys))
	return u
}

func (u user) hasACleanTerminal() {
	u.t.Helper()
	modes := u.process.Terminal.Modes()
	if modes != (term.Modes{}) || !u.process.Terminal.Frame().Cursor.Shown {
		u.t.Errorf("the terminal is left in %+v", modes)
	}
}

func TestTheDemoCatchesAFailureAndGoesOnToTheNext(t *testing.T) {
	attend(t, `tackup demo; echo "exit $?"`).
		sees("Stand-in: out of credit", "Ran setup commands", "failed · stopped").types("please continue, quickly\r").
		sees("Stand-in: out of credit", "Stand-in is not running").types("\x1cn").
		sees("2 of ", "Stand-in: not logged in", "Set up environment commands", "no credential found").types("\x1cl").
		sees("Press Enter to log in").types("\r").
		sees("The project looks fine", "· done").types("\x1cq").
		sees("The project looks fine", "exit 0").hasACleanTerminal()
}

func TestTheTourGoesBackAndRound(t *testing.T) {
	scenarios := lab.Playable(lab.StandInName)
	last := fmt.Sprintf("%d of %[1]d  %s", len(scenarios), scenarios[len(scenarios)-1].Name)
	attend(t, `tackup demo not-logged-in`).
		sees("2 of ").types("\x1cp").
		sees(" 1 of ", "out-of-credits").types("\x1cp").
		sees(last)
}

func TestQuittingAsksBeforeItDropsATurn(t *testing.T) {
	const harness = `RUN=printf '\033]7501;state=working\007'; read -r line; echo "got $line."; sleep 60`
	attend(t, `tackup claude; echo "exit $?"`, harness).
		sees("working").types("\x1cq").
		sees("Quit and lose the running turn?").types("nmore\r").
		sees("got more.").types("\x1cqy").
		sees("exit 130").hasACleanTerminal()
}

func TestKeysArriveByteForByteAndTheLastScreenStays(t *testing.T) {
	const keys = "a\x03\x1b[13;2u\x1b[200~日\x1c\x1b[201~\x1a\x1b"
	u := attend(t, `tackup claude; echo "exit $?"`,
		`RUN=stty raw -echo; printf '\033[>1u\033[?2004hready\r\n'; head -c 27 > keys; echo Resume with this`).
		sees("ready").types(keys).sees("Resume with this", "exit 0")
	got, _ := os.ReadFile(filepath.Join(u.home, "keys"))
	if string(got) != keys {
		t.Errorf("the harness got %q", got)
	}
	u.hasACleanTerminal()
}

func TestTheHarnessSeesTheOuterTerminalAndItsLastRequestsReachIt(t *testing.T) {
	const harness = `RUN=echo "in $TERM_PROGRAM $TERM"; printf '\033]9;4;3;\007\033]777;notify;Claude;done\007'`
	u := attend(t, `TERM_PROGRAM=ghostty TERM=xterm-ghostty tackup claude; echo "exit $?"`, harness).
		sees("in ghostty xterm-ghostty", "exit 0")
	var got []string
	for _, alert := range u.process.Terminal.TakeAlerts() {
		got = append(got, alert.Sequence)
	}
	want := []string{"\x1b]777;notify;Claude;done\a", "\x1b]9;4;0;\a"} // only the newest progress is kept
	if !slices.Equal(got, want) {
		t.Errorf("the terminal got %q, want %q", got, want)
	}
}

func TestCtrlCDuringSetupStopsAShellLoop(t *testing.T) {
	attend(t, `trap 'echo interrupted; exit' INT; for n in 1 2; do tackup --setup 'sleep 60' claude; done`).
		sees("sleep 60").types("\x03").
		sees("interrupted").hasACleanTerminal()
}

func TestCtrlLRepairsTheWindow(t *testing.T) {
	u := attend(t, `tackup claude`, `RUN=stty -echo; echo ready; sleep 60`).sees("ready")
	u.process.Terminal.Print("\x1b[2J") // as a terminal's own command to clear it would
	u.types("\x0c").sees("ready")
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	attend(t, `sh -c 'echo $$ > pid; exec tackup claude'; echo "exit $?"; stty -a | tr ' ' '\n' | grep -x icanon`,
		`RUN=printf '\033[?1049h\033[?1003hready'; read -r line; kill -TERM $(cat pid); sleep 60`).
		sees("ready").types("\r").sees("ready", "exit 143", "icanon").hasACleanTerminal()
}

func TestASignalEndsARunWhoseTerminalTakesNoOutput(t *testing.T) {
	t.Parallel()
	master, slave, err := proc.OpenPty(term.DefaultSize)
	if err != nil {
		t.Fatal(err)
	}
	defer master.Close()
	defer slave.Close()
	const harness = `RUN=for n in $(seq 40); do seq -s ' ' ${n}0000 ${n}0700; sleep 0.02; done; ` +
		`kill -TERM $PPID; sleep 60`
	home := t.TempDir()
	command := proc.Command{Argv: []string{"tackup", "claude"}, Env: append(isolatedEnv(home), harness), Dir: home}
	child, err := proc.Spawn(command, proc.Stdio{In: slave, Out: slave, Err: slave})
	if err != nil {
		t.Fatal(err)
	}
	defer child.Stop(syscall.SIGKILL, time.Second)
	select {
	case <-child.Done():
	case <-time.After(40 * time.Second):
		t.Fatal("tackup is still running")
	}
	if exit := child.Wait(); exit.Code != 128+int(syscall.SIGTERM) {
		t.Errorf("tackup ended with %+v", exit)
	}
}

func TestCtrlZAndFg(t *testing.T) {
	attend(t, `set -m; tackup claude; echo suspended; read -r line; fg; echo "exit $?"`,
		`RUN=echo ready; read -r line; echo "got $line"`).
		sees("ready").types("\x1a").
		sees("ready", "suspended").types("\r").
		sees("Ran setup commands").types("on\r").
		sees("got on", "exit 0")
}

func TestAfterBgTheHarnessWorksOnAndFgShowsIt(t *testing.T) {
	const script = `set -m; tackup claude; bg; touch go; until [ -e worked ]; do sleep 0.05; done
		echo "in the background"; read -r line; fg; echo "exit $?"`
	attend(t, "exec bash -c '"+script+"'",
		`RUN=echo ready; until [ -e go ]; do sleep 0.05; done; touch worked; read -r line; echo "got $line"`).
		sees("ready").types("\x1a").
		sees("in the background").types("\r").
		sees("Ran setup commands").types("on\r").
		sees("got on", "exit 0").hasACleanTerminal()
}

func TestASuspendedRunCanBeKilled(t *testing.T) {
	const script = `set -m; tackup claude; pid=$(jobs -p); kill %1; while kill -0 $pid; do sleep 0.05; done; echo gone`
	attend(t, "exec bash -c '"+script+"'", `RUN=echo ready; read -r line`).
		sees("ready").types("\x1a").
		sees("gone").hasACleanTerminal()
}

func TestTheUsersSttySettingsHoldInThePane(t *testing.T) {
	attend(t, `stty iutf8 -ixon erase '^H'; tackup claude`,
		`RUN=echo ready; read -r line; printf %s "$line" | od -An -tx1 | xargs`).
		sees("ready").types("aé\b\x13b\r").
		sees("61 13 62")
}

func TestTheUsersOwnInterruptKeyStopsAShellLoop(t *testing.T) {
	attend(t, `stty intr '^X'; trap 'echo interrupted; exit' INT; for n in 1 2; do tackup claude; done`,
		`RUN=echo ready; exec sleep 60`).
		sees("ready").types("\x18").
		sees("interrupted")
}

func TestAPipeIsTheHarnesssInputAndTheKeysStayTheUsers(t *testing.T) {
	attend(t, `echo piped | tackup claude`, `RUN=cat; read -r line < /dev/tty; echo "got $line"; sleep 60`).
		sees("piped").types("keys\r").sees("got keys")
}

func TestThePickerStartsAHarness(t *testing.T) {
	attend(t, `tackup`, `RUN=echo started; sleep 60`).
		sees("credential found: claude.ai login", "out-of-credits").types("\r").
		sees("started")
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
			script := `RUN=printf '\033]7501;state=working\007❯ go on'; read -r line; ` +
				`printf '` + failure + c.row + `\n'; sleep 60`
			for b.Loop() {
				b.StopTimer()
				u := startUser(b, time.Millisecond, "tackup --on-failure keep claude", script).sees("working", "go on")
				time.Sleep(300 * time.Millisecond) // the start uses up the frames that may come at once
				b.StartTimer()
				u.types("\r").sees("Claude Code: out of credit")
			}
		})
	}
}
