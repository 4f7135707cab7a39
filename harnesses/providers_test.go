package harnesses

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAProvidersWordsBeatItsStatusOnAnyHarness(t *testing.T) {
	const result = `{"type":"result","is_error":true,"api_error_status":%s,"result":%s}`
	table, err := os.ReadFile("testdata/provider_messages.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if line[0] == '#' {
			continue
		}
		columns := strings.Split(line, "\t")
		wanted := strings.Split(columns[0], "|")
		status := strings.Replace(columns[2], "-", "null", 1)
		message := columns[3]
		for _, run := range []struct {
			harness Harness
			event   string
		}{
			{
				Claude(),
				fmt.Sprintf(result, status, quoted(message)),
			},
			{
				Codex(),
				fmt.Sprintf(`{"type":"turn.failed","error":{"message":%s}}`, quoted("status "+status+": "+message)),
			},
		} {
			got := classOf(watchOutput(run.harness, true, run.event, 1))
			if !slices.Contains(wanted, string(got)) {
				t.Errorf("%s: got %s, want %s, for %s", run.harness.Name, got, wanted, message)
			}
		}
	}
}
