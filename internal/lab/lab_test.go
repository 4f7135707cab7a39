package lab

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"tackup/harnesses"
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/internal/pass"
	"tackup/preflight"
	"tackup/watch"
)

func TestMain(m *testing.M) {
	StandInIfAsked()
	os.Exit(m.Run())
}

// newRunner returns a runner of a new pass, which is saved nowhere.
func newRunner(
	ctx context.Context, t *testing.T, scenarios []Scenario, on ...harnesses.Harness,
) (*Runner, *pass.Store) {
	t.Helper()
	base := driver.Options{Preflight: preflight.Options{CheckTimeout: time.Minute}, StopGrace: time.Second}
	matrix := Matrix{Scenarios: scenarios, Pace: Brisk(), Base: base}
	for _, harness := range on {
		matrix.Columns = append(matrix.Columns, Column{Name: harness.Name, Harness: harness})
	}
	folder, err := pass.TemporaryFolder()
	if err != nil {
		t.Fatal(err)
	}
	store := pass.NewStore(matrix.Extend(pass.Pass{}), folder, nil, nil)
	return NewRunner(ctx, matrix, store), store
}

func runMatrix(ctx context.Context, t *testing.T, scenarios []Scenario, on ...harnesses.Harness) []pass.Cell {
	t.Helper()
	runner, store := newRunner(ctx, t, scenarios, on...)
	defer store.Close()
	runner.Start()
	runner.Wait()
	return store.Snapshot().Cells
}

func TestTheMatrixPassesOnTheStandInAndKeepsItsEvidence(t *testing.T) {
	t.Parallel()
	for _, cell := range runMatrix(t.Context(), t, Scenarios(), StandIn()) {
		if cell.Status != pass.Passed || !cell.Recorded || len(cell.Timeline) == 0 {
			t.Fatalf("%+v", cell)
		}
		var banners []bool
		for _, screen := range cell.Screens {
			banners = append(banners, screen.Banner != nil)
			if strings.Contains(strings.Join(screen.Rows, ""), "❯ /exit") {
				t.Errorf("%s kept the screen after the stop: %q", cell.Scenario, screen.Rows)
			}
		}
		scenario, _ := Find(cell.Scenario)
		want := []bool{scenario.Want.Outcome == event.Failed}
		if scenario.Want.Recovers {
			want = []bool{true, false}
		}
		if !slices.Equal(banners, want) {
			t.Errorf("the screens of %s have the banners %v, want %v", cell.Scenario, banners, want)
		}
	}
}

func TestACellThatIsRunAgainAndCancelledKeepsItsResult(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runner, store := newRunner(ctx, t, Scenarios()[:1], StandIn())
	defer store.Close()
	runner.Start()
	runner.Wait()
	before := store.Snapshot().Cells[0]
	if err := runner.Again(pass.Position{}); err != nil {
		t.Fatal(err)
	}
	cancel()
	runner.Wait()
	after := store.Snapshot().Cells[0]
	if after.Status != pass.Passed || after.Seconds != before.Seconds || after.IsBusy() {
		t.Errorf("%+v", after)
	}
}

func TestABrokenRuleFailsTheMatrix(t *testing.T) {
	t.Parallel()
	broken := StandIn()
	broken.Rules.Messages = []watch.Message{{Class: watch.Network, Phrases: []string{"Credit balance"}}}
	cell := runMatrix(t.Context(), t, Scenarios()[:1], broken)[0]
	if cell.Status != pass.Failed || cell.Got != "network" {
		t.Errorf("%+v", cell)
	}
}

func TestAMissingCLIIsSkippedAndNothingIsLeft(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	for _, cell := range runMatrix(ctx, t, Scenarios()[:3], StandIn(), harnesses.Claude()) {
		skippedAsMissing := cell.Status == pass.Skipped && cell.Reason == pass.NotInstalled
		if cell.Column == "claude" && !skippedAsMissing || cell.Status == pass.Failed {
			t.Errorf("%+v", cell)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestATrialInheritsNoCredentialAndCanReachOnlyTheMock(t *testing.T) {
	user := harnesses.Env{
		"HOME=/real",
		"ANTHROPIC_API_KEY=real",
		"AWS_PROFILE=real",
		"CLAUDE_CONFIG_DIR=/real",
		"HTTPS_PROXY=http://real",
	}
	trial, err := NewTrial(Plan{Scenario: Scenarios()[0], Harness: harnesses.Claude(), Base: driver.Options{Env: user}})
	if err != nil {
		t.Fatal(err)
	}
	defer trial.Close()
	env := strings.Join(trial.env, " ")
	if strings.Contains(env, "real") {
		t.Error(env)
	}
	proxy, _ := url.Parse(trial.env.Get("HTTPS_PROXY"))
	client := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
	status, _ := post(t, client, "http://127.0.0.1:1/v1/messages", "{}")
	if status != http.StatusForbidden {
		t.Errorf("the proxy answered %d", status)
	}
}

func post(t *testing.T, client *http.Client, address, body string) (int, string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(body))
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(answer)
}

func TestEachMockFollowsItsScriptInValidJSON(t *testing.T) {
	textFields := map[string]string{
		"/v1/messages":                           "delta.text",
		"/v1/responses":                          "delta",
		"/v1beta/models/m:streamGenerateContent": "candidates.0.content.parts.0.text",
	}
	replies := []Reply{{Fault: Throttled}, {Shell: `echo "a"`}, {Text: "two \"words\"\n"}}
	for path, textField := range textFields {
		m, err := startMock(&script{replies: replies}, 0, nil)
		if err != nil {
			t.Fatal(err)
		}
		ask := func() (int, string) { return post(t, http.DefaultClient, m.url+path, `{"tools":[{}],"stream":true}`) }
		status, body := ask()
		if status != http.StatusTooManyRequests || !gjson.Get(body, "error.message").Exists() {
			t.Errorf("%s refused with %d %s", path, status, body)
		}
		_, call := ask()
		_, reply := ask()
		var said string
		for line := range strings.Lines(call + reply) {
			data, isData := strings.CutPrefix(line, "data: ")
			if !isData {
				continue
			}
			if !gjson.Valid(data) {
				t.Errorf("%s sent %s", path, data)
			}
			said += gjson.Get(data, textField).Str
		}
		m.close()
		if said != "two \"words\"\n" || !strings.Contains(call, "echo") {
			t.Errorf("%s said %q after %s", path, said, call)
		}
	}
}
