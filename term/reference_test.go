package term

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// referenceScreen is a recording's rows at one time, as xterm.js 6.0 draws them.
type referenceScreen struct {
	At   float64  `json:"at"`
	Rows []string `json:"rows"`
}

func TestRecordingsMatchTheReference(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/*.cast")
	equal(t, len(recordings), 5)
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) { compareWithReference(t, path) })
	}
}

func compareWithReference(t *testing.T, recording string) {
	t.Helper()
	var screens []referenceScreen
	err := json.Unmarshal(readFile(t, strings.TrimSuffix(recording, "cast")+"json"), &screens)
	equal(t, err, nil)
	lines := strings.Split(strings.TrimSpace(string(readFile(t, recording))), "\n")
	events := lines[1:] // each is [time, kind, data]

	terminal := New(Size{Cols: 120, Rows: 36}, Hooks{})
	cuts := rand.New(rand.NewPCG(1, 2))
	for _, screen := range screens {
		for len(events) > 0 && gjson.Get(events[0], "0").Num <= screen.At {
			event := gjson.Parse(events[0]).Array()
			events = events[1:]
			if event[1].Str != "o" {
				continue
			}
			for piece := range slices.Chunk([]byte(event[2].Str), 1+cuts.IntN(40)) {
				_, _ = terminal.Write(piece)
			}
		}
		equal(t, screenOf(terminal), strings.TrimRight(strings.Join(screen.Rows, "|"), "|"))
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	equal(t, err, nil)
	return content
}
