package redact

import (
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

const (
	hexChars    = digitChars + "abcdef"
	base64Text  = alnumChars + "+/"
	screenWidth = 80
)

// lot draws the secrets of the tests, so that no file holds one.
type lot struct{ source *rand.Rand }

func newLot(seed uint64) lot { return lot{source: rand.New(rand.NewPCG(seed, 0))} }

// drawLot leaves only the seed to rapid, which would shrink a key to a row of zeros.
func drawLot(t *rapid.T) lot { return newLot(rapid.Uint64().Draw(t, "seed")) }

func (l lot) of(chars string, length int) string {
	drawn := make([]byte, length)
	for i := range drawn {
		drawn[i] = chars[l.source.IntN(len(chars))]
	}
	return string(drawn)
}

func (l lot) alnum(length int) string { return l.of(alnumChars, length) }

func (l lot) hex(length int) string { return l.of(hexChars, length) }

// keys returns one of each kind of key that is known by its form alone.
func (l lot) keys() []string {
	return []string{
		"sk-" + "ant-api03-" + l.of(alnumChars+"_-", 93) + "AA",
		"sk-" + "proj-" + l.alnum(48),
		"sk-" + l.hex(32),
		"AIza" + l.alnum(35),
		"ya29." + l.alnum(120),
		"gsk_" + l.alnum(52),
		"ghp_" + l.alnum(36),
		"github_pat_" + l.alnum(22) + "_" + l.alnum(59),
		"npm_" + l.alnum(36),
		"sk_live_" + l.alnum(24),
		"xoxb-" + l.of(digitChars, 12) + "-" + l.of(digitChars, 12) + "-" + l.alnum(24),
		"AKIA" + l.of(upperChars+"234567", 16),
		"eyJ" + "hbGci" + l.alnum(28) + ".eyJ" + l.alnum(300) + "." + l.alnum(43),
		// Only gitleaks knows these.
		"dop_v1_" + l.hex(64),
		"shpat_" + l.hex(32),
		"SG." + l.alnum(22) + "." + l.alnum(43),
		"lin_api_" + l.alnum(40),
		"dapi" + l.hex(32),
		"hvs." + l.alnum(95),
		"PMAK-" + l.hex(24) + "-" + l.hex(34),
	}
}

func keyHeaderLine(edge, kind string) string { return "-----" + edge + " " + kind + "-----" }

func transcribe(m Masker, cols int, text string) string {
	stream := m.Transcript(cols)
	return stream.Mask(text) + stream.Flush()
}

func lineByLine(stream *Stream, text string) string {
	var masked strings.Builder
	for line := range strings.Lines(text) {
		masked.WriteString(stream.Mask(line))
	}
	return masked.String() + stream.Flush()
}

// A case marks a private part with « and ».
func unmarked(marked string) string { return strings.NewReplacer("«", "", "»", "").Replace(marked) }

func labelled(marked string, label label) string {
	for strings.Contains(marked, "«") {
		before, rest, _ := strings.Cut(marked, "«")
		_, after, _ := strings.Cut(rest, "»")
		marked = before + string(label) + after
	}
	return marked
}

func checkLog(t *testing.T, m Masker, marked string, label label) {
	t.Helper()
	want := labelled(marked, label)
	got := m.Mask(unmarked(marked))
	if got != want {
		t.Errorf("log:\n got %q\nwant %q", got, want)
	}
}

func checkTranscript(t *testing.T, m Masker, marked string) {
	t.Helper()
	want := labelled(marked, secretLabel)
	got := transcribe(m, screenWidth, unmarked(marked))
	if got != want {
		t.Errorf("transcript:\n got %q\nwant %q", got, want)
	}
}

func checkEverywhere(t *testing.T, m Masker, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		checkLog(t, m, marked, secretLabel)
		checkTranscript(t, m, marked)
	}
}

func checkOutsideTranscript(t *testing.T, m Masker, label label, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		checkLog(t, m, marked, label)
		checkTranscript(t, m, unmarked(marked))
	}
}
