package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tackup/internal/lab"
	"tackup/internal/report/reporttest"
)

// TestMain puts this binary on PATH as tackup.
func TestMain(m *testing.M) {
	lab.StandInIfAsked()
	testscript.Main(m, map[string]func(){"tackup": func() { os.Exit(Main()) }})
}

// isolatedEnv has the fake CLIs of testdata/bin, and no real ones, settings or credentials.
func isolatedEnv(home string) []string {
	fakes, _ := filepath.Abs("testdata/bin")
	self, _ := exec.LookPath("tackup")
	return []string{
		"PATH=" + fakes + ":" + filepath.Dir(self) + ":/usr/bin:/bin",
		"HOME=" + home,
		"XDG_CONFIG_HOME=" + home,
		"TMPDIR=" + home,
		"TERM=xterm-256color",
		"GORACE=atexit_sleep_ms=0",
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			server := reporttest.NewServer()
			env.Defer(server.Close)
			env.Values["server"] = server
			data, err := filepath.Abs("testdata")
			env.Vars = append(env.Vars, isolatedEnv(env.WorkDir)...)
			env.Vars = append(env.Vars, "SERVER="+server.URL, "SCAN="+data+"/scan", "RELEASED="+data+"/released")
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "reports": reports},
	})
}

// exits CODE COMMAND... runs a command that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = shellCode(exit.ProcessState)
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// shellCode is how a process ended, as $? has it.
func shellCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// reports prints what the task server has been told.
func reports(ts *testscript.TestScript, _ bool, _ []string) {
	server, _ := ts.Value("server").(*reporttest.Server)
	_, err := ts.Stdout().Write([]byte(server.Log()))
	ts.Check(err)
}
