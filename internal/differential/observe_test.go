package differential

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tackup/term"
	"tackup/term/proc"
)

func write(t *testing.T, path, script string) {
	t.Helper()
	syscall.ForkLock.RLock() // or a child of another test could hold the file open for writing
	defer syscall.ForkLock.RUnlock()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
}

func read(home, name string) string {
	content, _ := os.ReadFile(filepath.Join(home, name))
	return string(content)
}

// takeSurvivors names the kept processes that still live, and ends them.
func takeSurvivors(home string) string {
	files, _ := filepath.Glob(filepath.Join(home, "*.pid"))
	var alive []string
	for _, file := range files {
		pid := strings.TrimSpace(read(home, filepath.Base(file)))
		state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output() //nolint:noctx // ps does not wait
		if len(state) > 0 && state[0] != 'Z' {
			alive = append(alive, strings.TrimSuffix(filepath.Base(file), ".pid"))
			number, _ := strconv.Atoi(pid)
			proc.KillTree(number)
		}
	}
	return strings.Join(alive, " ")
}

// tackup: Harness 'claude' failed (exit 3).
var ourLine = regexp.MustCompile(`(?m)^tackup: .*\n?`)

func withoutOurLines(text string) string { return ourLine.ReplaceAllString(text, "") }

// [1]+  Stopped    agent
// bash: line 2: 4242 Killed    agent
var shellRemark = regexp.MustCompile(`(?m)^(?:\^[CZ])?(?:\[\d\].*|.*\b(?:Terminated|Killed|Hangup)\b.*|agent .*|)$\n?`)

// screenOf returns what the user is left to read, without the shell's remarks on its jobs.
func screenOf(shell *proc.Process) string {
	screen := strings.Join(shell.Terminal.Transcript().Lines(term.Line.Text), "\n") + "\n"
	return shellRemark.ReplaceAllString(withoutOurLines(screen), "")
}
