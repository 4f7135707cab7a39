package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tackup/term"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

func shellCommand(t *testing.T, script string) Command {
	t.Helper()
	return Command{Argv: []string{"sh", "-c", script}, Env: os.Environ(), Dir: t.TempDir()}
}

func newTerminal() *term.Terminal { return term.New(term.Size{Cols: 60, Rows: 6}, term.Hooks{}) }

func startShell(t *testing.T, script string) *Process {
	t.Helper()
	return startCommand(t, shellCommand(t, script), PtyOptions{})
}

func startCommand(t *testing.T, command Command, options PtyOptions) *Process {
	t.Helper()
	process, err := StartOnPty(command, newTerminal(), options)
	equal(t, err, nil)
	t.Cleanup(func() {
		process.Stop(syscall.SIGKILL, time.Second)
		process.Release()
	})
	return process
}

func awaitText(t *testing.T, process *Process, text string) string {
	t.Helper()
	screen := ""
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		screen = strings.Join(process.Terminal.Transcript().Lines(term.Line.Text), "|")
		if strings.Contains(screen, text) {
			return screen
		}
	}
	t.Fatalf("%q never showed on %q", text, screen)
	return ""
}

// living tells, for each pid, whether the process lives. The test ends those that do.
func living(t *testing.T, pids []string) string {
	t.Helper()
	var states []string
	for _, text := range pids {
		pid, _ := strconv.Atoi(text)
		info, alive := readProcess(pid)
		states = append(states, strconv.FormatBool(alive))
		t.Cleanup(func() { Group{info}.Signal(syscall.SIGKILL) })
	}
	return strings.Join(states, " ")
}

func TestAProgramSeesThePanesSize(t *testing.T) {
	process := startShell(t, `stty size; read -r line; stty size; exit 3`)
	awaitText(t, process, "6 60")
	process.Resize(term.Size{Cols: 70, Rows: 9})
	process.Send([]byte("\r"))
	awaitText(t, process, "9 70")
	equal(t, process.Wait(), Exit{Code: 3})
}

func TestAQueryIsAnsweredWithNobodyWatching(t *testing.T) {
	process := startShell(t, `stty raw -echo; printf '\033[6n'; dd bs=1 count=6 2>/dev/null | tr '\033' E`)
	awaitText(t, process, "E[1;1R")
}

func TestALargePasteArrivesWholeAndNeverBlocksTheSender(t *testing.T) {
	process := startShell(t, `stty raw -echo; printf ready; sleep 0.3; head -c 1000000 | wc -c`)
	awaitText(t, process, "ready")
	equal(t, process.Send(bytes.Repeat([]byte("x"), 1_000_000)), true)
	awaitText(t, process, "1000000")
}

func TestStoppingAChildInOurGroupSparesItsSiblings(t *testing.T) {
	sibling, err := SpawnInOurGroup(shellCommand(t, "exec sleep 60"), Stdio{})
	equal(t, err, nil)
	defer sibling.Stop(syscall.SIGKILL, time.Second)
	reader, writer, _ := os.Pipe()
	defer reader.Close()
	command := shellCommand(t, `(trap '' TERM; exec sh -c 'echo $$; exec sleep 60') & wait`)
	child, err := SpawnInOurGroup(command, Stdio{Out: writer})
	equal(t, err, nil)
	equal(t, writer.Close(), nil)
	line := make([]byte, 32)
	n, _ := reader.Read(line)
	child.Stop(syscall.SIGTERM, 200*time.Millisecond)
	equal(t, living(t, strings.Fields(string(line[:n]))), "false")
	equal(t, sibling.Ended(), false)
}
