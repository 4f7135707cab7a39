package cli

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

var stressRuns = flag.Int("runs", 20, "how many runs TestKillsAtRandomMoments makes")

// Each run starts a service and a harness. Their commands carry the run's mark.
const (
	stressSetup = `perl -e 'sleep 90' "$HOME" &`
	stressAgent = `state working; sleep 1; state done; [ "$1" = -p ] || exec perl -e 'sleep 90' "$HOME"`
)

func TestKillsAtRandomMoments(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	var runs errgroup.Group
	runs.SetLimit(20)
	for n := range *stressRuns {
		runs.Go(func() error {
			return stressRun(t, filepath.Join(root, fmt.Sprint(n)), rand.New(rand.NewPCG(1, uint64(n))))
		})
	}
	if err := runs.Wait(); err != nil {
		t.Error(err)
	}
	table, _ := exec.CommandContext(t.Context(), "ps", "-Aww", "-o", "args").Output()
	if strings.Contains(string(table), root) {
		t.Errorf("processes are left:\n%s", table)
	}
	if left, _ := filepath.Glob(filepath.Join(root, "*", "tackup-*")); len(left) > 0 {
		t.Errorf("files are left: %v", left)
	}
}

func stressRun(t *testing.T, home string, random *rand.Rand) error {
	t.Helper()
	events := filepath.Join(home, "events")
	prompt := []string{"-p", "hi"}[random.IntN(2)]
	args := []string{"--headless", "--isolate", "--events", events, "--setup", stressSetup, "claude", prompt}
	run := exec.CommandContext(t.Context(), "tackup", args...)
	run.Env = append(isolatedEnv(home), "RUN="+stressAgent)
	if err := os.Mkdir(home, 0o700); err != nil {
		return err
	}
	if err := run.Start(); err != nil {
		return err
	}
	read := func(query string) gjson.Result {
		log, _ := os.ReadFile(events)
		return gjson.GetBytes(log, query)
	}
	deadline := time.Now().Add(time.Minute)
	for !read("v").Exists() && time.Now().Before(deadline) {
		time.Sleep(5 * time.Millisecond) // before its first event, a run has not begun
	}
	time.Sleep(time.Duration(random.IntN(1500)) * time.Millisecond)
	pid := read(`..#(type=="started").pid`).Int()
	if pid > 0 && random.IntN(2) == 0 {
		_ = syscall.Kill(int(pid), syscall.SIGKILL) // it may have ended
	} else {
		signals := []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
		_ = run.Process.Signal(signals[random.IntN(len(signals))])
	}
	_ = run.Wait() // the verdict says what the code should be
	verdict := read(`..#(type=="verdict")`)
	if !verdict.Exists() || int(verdict.Get("exit_code").Int()) != shellCode(run.ProcessState) {
		return fmt.Errorf("%s: %v, with the verdict %q", home, run.ProcessState, verdict.Raw)
	}
	return nil
}
