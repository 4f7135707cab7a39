package blocks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tackup/internal/redact"
	"tackup/term"
	"tackup/term/proc"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func newGroup(t *testing.T, hooks Hooks) *Group {
	t.Helper()
	group := NewGroup(term.Size{Cols: 20, Rows: 3}, hooks)
	t.Cleanup(func() { group.Close(time.Second) })
	return group
}

func shell(script string) Command {
	return Command{Argv: []string{"sh", "-c", script}, Env: os.Environ()}
}

func TestABlockHasBothStreamsMaskedAndNoInput(t *testing.T) {
	var statuses []Status
	group := newGroup(t, Hooks{
		Mask:   redact.New([]string{"DB_PASSWORD=hunter2"}),
		Update: func(block Block) { statuses = append(statuses, block.Status) },
	})
	const script = `
		cat
		printf hun
		sleep 0.05
		printf "\033[1mter2\n"
		printf oops >&2
		exit 3`
	block := group.Run(t.Context(), "a", shell(script), 0)
	got := fmt.Sprintf("%q %d %v", block.Output(), block.ExitCode, statuses)
	if got != `"[secret]\noops" 3 [running failed]` {
		t.Error(got)
	}
}

func TestASlowReaderLosesNoOutput(t *testing.T) {
	group := newGroup(t, Hooks{Output: func(string) { time.Sleep(150 * time.Millisecond) }})
	block := group.Run(t.Context(), "a", shell(`seq 9000; sleep 0.05; echo last words`), 0)
	if !strings.HasSuffix(block.Output(), "9000\nlast words") {
		t.Errorf("the output has %d bytes", len(block.Output()))
	}
}

func TestAServiceLivesUntilTheGroupCloses(t *testing.T) {
	ended := filepath.Join(t.TempDir(), "ended")
	group := newGroup(t, Hooks{})
	service := `(trap 'touch ` + ended + `; exit' TERM; while :; do sleep 0.05; done) &`
	block := group.Run(t.Context(), "a", shell(service), 0)
	if _, err := os.Stat(ended); block.Status != Passed || err == nil {
		t.Errorf("status %s, ended early: %v", block.Status, err == nil)
	}
	group.Close(time.Second)
	if _, err := os.Stat(ended); err != nil {
		t.Error("the service was not ended")
	}
}

func TestOtherEndings(t *testing.T) {
	group := newGroup(t, Hooks{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	group.Run(t.Context(), "slow", shell("sleep 60"), time.Millisecond)
	group.Run(cancelled, "cancelled", shell("sleep 60"), 0)
	group.Run(t.Context(), "missing", Command{Argv: []string{"no-such-program"}}, 0)
	group.Do("again", func() (string, error) { return "", errors.New("no") })
	group.Do("again", func() (string, error) { return "yes", nil })
	sayYes := func(p *proc.Process) { p.Send([]byte("y\r")) }
	group.Converse(t.Context(), "asks", shell(`read -r answer; test "$answer" = y`), sayYes)
	var got []string
	for _, block := range group.Blocks() {
		got = append(got, block.Title+":"+string(block.Status))
	}
	want := "slow:timed_out cancelled:cancelled missing:failed again:passed asks:passed"
	if strings.Join(got, " ") != want {
		t.Error(got)
	}
}
