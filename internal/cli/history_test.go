package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tackup/internal/event"
)

func TestARunIsExplainedAndResumedFromTheList(t *testing.T) {
	const script = `mkdir project; (cd project; tackup claude -p hello); tackup history; echo "exit $?"`
	attend(t, script, `RUN=echo "in ${PWD##*/} with $*"`).
		sees("succeeded", "~/project", "r resume").types("\r").
		sees("succeeded (exit code 0)").types("r").
		sees("in project with --resume", "exit 0").hasACleanTerminal()
}

func TestThePickerShowsALimit(t *testing.T) {
	const limited = `{"v":1,"id":"a","started":"2020-03-02T12:00:00Z","failures":[{"time":"2020-03-02T12:00:00Z",` +
		`"harness":"claude","class":"usage_limit","resets_at":"2999-01-02T15:00:00Z"}]}`
	const script = `mkdir -p tackup/history; echo "$RECORD" > tackup/history/000001.jsonl; XDG_STATE_HOME=$HOME tackup`
	attend(t, script, "RECORD="+limited, "TZ=UTC").sees("✗ claude  usage limit reached, resets on 2999-01-02 at 15:00")
}

func TestTheNotifyCommandHasNoTerminal(t *testing.T) {
	const command = `TACKUP_NOTIFY=if (: < /dev/tty); then echo has; else echo lacks; fi > told`
	attend(t, `mkfifo told; tackup claude; echo "it $(cat told) a terminal"`, command, "RUN=true").
		sees("it lacks a terminal")
}

// The lines of one run, as it writes them when it has a check. One run in five fails.
const (
	runStart = `{"v":1,"id":"%s","started":"%s","folder":"/home/me/work/some-project","mode":"print","harness":"claude"`
	runBegun = runStart + `,"version":"2.1.358","session_id":"7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d","attempts":1`
	runEnded = `,"ended":"2026-03-02T12:09:00.123Z","outcome":"succeeded","class":"none","exit_code":0}` + "\n"
	runFault = `,"failures":[{"time":"2026-03-02T12:05:00.123Z","harness":"claude","class":"usage_limit","count":1,` +
		`"label":"usage limit reached","excerpt":"You've hit your limit · resets 3pm (UTC)",` +
		`"remedy":"Wait for the limit to reset: 3pm (UTC). Or buy more usage.","resets_at":"2026-03-02T15:00:00Z"}]`
	runFailed = `,"ended":"2026-03-02T12:09:00.123Z","outcome":"failed","class":"usage_limit","exit_code":69}` + "\n"
)

func plantRuns(tb testing.TB, state string, count int) {
	tb.Helper()
	const runsInAFile = 1000
	folder := filepath.Join(state, "tackup", "history")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		tb.Fatal(err)
	}
	for file := range count / runsInAFile {
		var lines strings.Builder
		for n := range runsInAFile {
			id := event.NewRunID()
			started := time.Date(2026, 3, 1, file, 0, n, 123e6, time.UTC).Format(time.RFC3339Nano)
			begun := fmt.Sprintf(runBegun, id, started)
			fmt.Fprintf(&lines, runStart+"}\n%s}\n%[3]s}\n", id, started, begun)
			if n%5 == 0 {
				lines.WriteString(begun + runFault + "}\n" + begun + runFault + runFailed)
			} else {
				lines.WriteString(begun + runEnded)
			}
		}
		path := filepath.Join(folder, fmt.Sprintf("%06d.jsonl", file+1))
		if err := os.WriteFile(path, []byte(lines.String()), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
}

// BenchmarkHistory times the listing of 10,000 runs, from the files to the last row.
func BenchmarkHistory(b *testing.B) {
	state := b.TempDir()
	plantRuns(b, state, 10_000)
	a := appWriting(io.Discard)
	a.env = a.env.With("XDG_STATE_HOME=" + state)
	a.settings.Headless = true
	for _, format := range []string{"table", "json"} {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if err := listRuns(b.Context(), a, format == "json"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
