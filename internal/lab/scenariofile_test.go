package lab

import (
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tackup/internal/pass"
)

const teamFile = "testdata/team.toml"

func teamScenarios(t *testing.T) []Scenario {
	t.Helper()
	scenarios, err := readScenarios(teamFile, ScenarioNames())
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

func TestTheMockSendsAFilesErrorAsItIsWritten(t *testing.T) {
	m, err := startMock(&script{replies: teamScenarios(t)[0].Script}, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer m.close()
	for _, path := range []string{"/v1/messages", "/v1/responses"} {
		status, body := post(t, http.DefaultClient, m.url+path, `{"tools":[{}]}`)
		if status != http.StatusPaymentRequired || body != `{"error":{"message":"Budget has been exceeded"}}` {
			t.Errorf("%s answered %d %s", path, status, body)
		}
	}
}

func TestTheStandInPlaysAScenarioFromAFile(t *testing.T) {
	t.Parallel()
	cells := runMatrix(t.Context(), t, teamScenarios(t), StandIn())
	if cells[0].Reason != "it is only for claude, codex" {
		t.Errorf("%+v", cells[0])
	}
	if cells[1].Status != pass.Passed || !strings.Contains(strings.Join(cells[1].Screens[0].Rows, ""), "café") {
		t.Errorf("%+v", cells[1])
	}
}

func TestAScenarioFileIsReadAsPeopleSaveIt(t *testing.T) {
	content, _ := os.ReadFile(teamFile)
	text := string(content)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	otherCase := strings.NewReplacer("scenario", "Scenario", "expect", "EXPECT", "billing", "Billing ",
		"gateway-budget", "Gateway-Budget", "claude", "Claude", "overloaded", "OVERLOADED")
	for name, variant := range map[string]string{
		"CRLF and a byte order mark": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":                     utf16,
		"another letter case":        otherCase.Replace(text),
	} {
		path := filepath.Join(t.TempDir(), "team.toml")
		_ = os.WriteFile(path, []byte(variant), 0o600) // readScenarios reports a missing file
		got, err := readScenarios(path, nil)
		if err != nil || !reflect.DeepEqual(got, teamScenarios(t)) {
			t.Errorf("%s: %v, %+v", name, err, got)
		}
	}
}

func TestABadScenarioIsRefusedWithItsCause(t *testing.T) {
	const (
		start = "[[scenario]]\nname = 'ours'\nexpect = 'auth'\n"
		reply = "[[scenario.reply]]\n"
		text  = reply + "text = 'Hi'\n"
	)
	for content, want := range map[string]string{
		"":                                         "no [[scenario]]",
		start:                                      "no [[scenario.reply]]",
		start + "expected = 1":                     "line 4: unknown key scenario.expected",
		start + "caption = ours":                   "line 4: ",
		start + reply + "status = '402'":           "line 5: the value has the wrong type",
		start + reply:                              "reply 1: give exactly one",
		start + text + "hang = true":               "reply 1: give exactly one",
		start + reply + "status = 302":             "status must be from 400 to 599",
		start + reply + "fault = 'teapot'":         `fault is "teapot", and must be one of auth, billing`,
		start + "harnesses = ['x']\n" + text:       `unknown harness "x"`,
		start + text + start + text:                `scenario 2, "ours": another scenario has this name`,
		"[[scenario]]\nname = 'healthy'\n" + text:  "another scenario has this name",
		"[[scenario]]\nname = '../ours'\n" + text:  "name must be",
		"[[scenario]]\nname = 'no-class'\n" + text: `expect is "", and must be one of succeeded, auth`,
	} {
		_, err := parseScenarios([]byte(content), ScenarioNames())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func FuzzParseScenarios(f *testing.F) {
	content, _ := os.ReadFile(teamFile)
	f.Add(content)
	f.Add([]byte("scenario = [{name = 'a', expect = 'stalled', reply = [{hang = true}]}]"))
	f.Fuzz(func(t *testing.T, content []byte) {
		scenarios, _ := parseScenarios(content, nil)
		for _, s := range scenarios {
			if !pass.IsValidName(s.Name) || len(s.Script) == 0 || s.Want.Outcome == "" {
				t.Errorf("accepted %+v", s)
			}
		}
	})
}
