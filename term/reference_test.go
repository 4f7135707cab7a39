package term

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Each recording of a real CLI has a JSON file with its rows at several times, as xterm.js 6.0 draws them.
func TestRecordingsMatchTheReference(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/*.cast")
	equal(t, len(recordings), 5)
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var screens []struct {
				At   float64  `json:"at"`
				Rows []string `json:"rows"`
			}
			equal(t, json.Unmarshal(readFile(t, strings.TrimSuffix(path, "cast")+"json"), &screens), nil)
			events := strings.Split(strings.TrimSpace(string(readFile(t, path))), "\n")[1:]
			terminal, cuts := New(Size{Cols: 120, Rows: 36}, Hooks{}), rand.New(rand.NewPCG(1, 2))
			for _, screen := range screens {
				for ; len(events) > 0 && gjson.Get(events[0], "0").Num <= screen.At; events = events[1:] {
					for rest := []byte(gjson.Get(events[0], "2").Str); len(rest) > 0 && gjson.Get(events[0], "1").Str == "o"; {
						n, _ := terminal.Write(rest[:min(1+cuts.IntN(40), len(rest))])
						rest = rest[n:]
					}
				}
				equal(t, screenOf(terminal), strings.TrimRight(strings.Join(screen.Rows, "|"), "|"))
			}
		})
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	equal(t, err, nil)
	return content
}
