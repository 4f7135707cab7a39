package driver

import (
	"os"
	"strings"
	"testing"

	"tackup/harnesses"
	"tackup/term/proc"
)

// surroundings reads words such as "pipe-in headless". With none, all three streams are a terminal.
func surroundings(words string) Surroundings {
	has := func(word string) bool { return strings.Contains(words, word) }
	return Surroundings{
		Stdio:         proc.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr},
		Streams:       harnesses.Streams{InIsTerminal: !has("-in"), OutIsTerminal: !has("pipe-out")},
		ErrIsTerminal: !has("pipe-err"),
		InCarriesData: has("pipe-in"),
		CanDraw:       !has("pipe-out") && !has("dumb"),
		Headless:      has("headless"),
	}
}

func TestHowACallIsConnected(t *testing.T) {
	byName := map[string]harnesses.Harness{
		"claude": harnesses.Claude(),
		"codex":  harnesses.Codex(),
		"gemini": harnesses.Gemini(),
	}
	for _, test := range []struct{ call, around, want string }{
		{"claude hi", "", "attended"},
		{"claude hi", "pipe-in pipe-err", "attended stdin stderr"},
		{"claude hi", "pipe-out", "print stdin stderr"},
		{"claude hi", "pipe-in pipe-out headless", "unattended stdin"},
		{"claude hi", "null-in headless", "unattended"},
		{"claude hi", "dumb", "print stdin stderr steered"},
		{"claude -p hi", "headless", "print stdin stderr"},
		{"claude -p --input-format stream-json", "", "print stdin stderr steered"},
		{"codex hi", "pipe-in", "attended"},
		{"codex hi", "pipe-in pipe-out", "unattended"},
		{"gemini hi", "", "attended"},
		{"gemini hi", "CI", "print stdin stderr"},
		{"gemini hi", "pipe-in", "print stdin stderr"},
		{"gemini hi", "pipe-out", "print stdin stderr"},
		{"gemini -i hi", "CI pipe-in pipe-out", "unattended"},
	} {
		words := strings.Fields(test.call)
		harness := byName[words[0]]
		var env harnesses.Env
		if strings.Contains(test.around, "CI") {
			env = harnesses.Env{"CI=true"}
		}
		connection := Connect(harness, harness.Parse(words[1:]), env, surroundings(test.around))
		got := string(connection.Mode)
		if connection.Stdio.In != nil {
			got += " stdin"
		}
		if connection.Stdio.Err != nil {
			got += " stderr"
		}
		if connection.Steered {
			got += " steered"
		}
		if got != test.want {
			t.Errorf("%q with %q is %q, want %q", test.call, test.around, got, test.want)
		}
	}
}
