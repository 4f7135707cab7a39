package preflight

import (
	"os"
	"testing"
	"time"

	"tackup/blocks"
	"tackup/term"
)

func TestTheExitCodeAloneDecides(t *testing.T) {
	for _, test := range []struct {
		argv    []string
		timeout time.Duration
		want    Result
	}{
		{nil, DefaultTimeout, Result{Verdict: NoCheck}},
		{[]string{"echo", "Not logged in"}, DefaultTimeout, Result{Verdict: Found, Output: "Not logged in"}},
		{[]string{"sh", "-c", "echo Logged in; exit 2"}, DefaultTimeout, Result{Verdict: NotFound, Output: "Logged in"}},
		{[]string{"sleep", "60"}, time.Millisecond, Result{Verdict: TimedOut}},
	} {
		group := blocks.NewGroup(term.Size{Cols: 80, Rows: 5}, blocks.Hooks{})
		if got := Check(t.Context(), group, blocks.Command{Argv: test.argv, Env: os.Environ()}, test.timeout); got != test.want {
			t.Errorf("%q gave %+v", test.argv, got)
		}
		group.Close()
	}
}
