package redact

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

// breakAt cuts a line of ASCII into rows, wherever the edge falls.
func breakAt(line string, width int, wrap string) string {
	var rows []string
	for ; len(line) > width; line = line[width:] {
		rows = append(rows, line[:width])
	}
	return strings.Join(append(rows, line), wrap)
}

// checkNoPartIsLeft lets a few letters pass: at a wrap they cannot be told from a short word.
func checkNoPartIsLeft(t rapid.TB, masked, secret string) {
	t.Helper()
	const part = 10
	for i := range len(secret) - part + 1 {
		if strings.Contains(masked, secret[i:i+part]) {
			t.Fatalf("%q is left in\n%s", secret[i:i+part], masked)
		}
	}
}

func TestNoPartOfAWrappedSecretIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		drawn := drawLot(t)
		known := drawn.alnum(20)
		m := New([]string{"A_TOKEN=" + known})
		lead := strings.Repeat("so ", rapid.IntRange(0, 30).Draw(t, "words"))
		width := rapid.IntRange(30, 120).Draw(t, "width")
		wrap := rapid.SampledFrom([]string{"\n", "\n     ", " │\n│ ", "\r\n"}).Draw(t, "wrap")
		above, indent, _ := strings.Cut(wrap, "\n")
		cols := width + ansi.StringWidth(indent+above)
		check := func(name, secret string) {
			line := lead + name + secret + " and then more"
			atWords := strings.ReplaceAll(ansi.Wrap(line, width, "/"), "\n", wrap)
			for _, wrapped := range []string{indent + breakAt(line, width, wrap), indent + atWords} {
				checkNoPartIsLeft(t, transcribe(m, cols, wrapped), secret)
				checkNoPartIsLeft(t, m.MaskParagraph(wrapped), secret)
			}
		}
		check("", rapid.SampledFrom(drawn.keys()).Draw(t, "key"))
		check("", known)
		check("Authorization: Bearer ", drawn.alnum(60))
		check("DB_PASSWORD=", drawn.hex(32))
	})
}

func TestATranscriptKeepsTheWordsAroundAWrappedSecret(t *testing.T) {
	drawn := newLot(1)
	m := New([]string{"DB_PASSWORD=correct horse battery"})
	fill := func(marked string) string {
		return strings.Repeat(".", screenWidth-1-len(unmarked(marked))) + " " + marked
	}
	for _, marked := range []string{
		fill("«ghp_"+drawn.alnum(10)+"»") + "\n  «" + drawn.alnum(26) + "» works.\n",
		fill("«ghp_"+drawn.alnum(36)+"»") + "\nREADME.md\nmain.go\n",
		fill("the new key") + "\n  «ghp_" + drawn.alnum(36) + "»\n",
		fill("«correct horse»") + "\n  «battery» staple\n",
		fill("password: required") + "\n2024 was a year\n",
		"«ghp_" + drawn.alnum(36) + "»\n" + drawn.hex(7) + " Fix a bug\n",
		"the token:\n" + drawn.hex(40) + "\n",
		fill("headers[\"x-token\"] = token") + "\nself._add_user_agent(headers)\n",
		strings.Repeat("long ", 30) + "«ghp_" + drawn.alnum(36) + "»\n" + drawn.hex(7) + "\n",
	} {
		checkTranscript(t, m, marked)
	}
}

func TestATranscriptKeepsOrdinaryLines(t *testing.T) {
	var tasks strings.Builder
	for n := range 2000 {
		fmt.Fprintf(&tasks, "task-%d\n", n)
	}
	for _, text := range []string{tasks.String(), "Contact dev@example.com\nREADME.md\nMakefile\n\n\nAll tests pass"} {
		for _, cols := range []int{0, 8, 9, 24, screenWidth} {
			got := transcribe(Masker{}, cols, text)
			if got != text {
				t.Errorf("%d columns: %.200q", cols, got)
			}
		}
	}
}

func TestATranscriptHoldsBackOnlyAWordThatMayGoOn(t *testing.T) {
	const full, short = "a line that is just full\n", "short\n"
	stream := Masker{}.Transcript(len(full))
	for i, step := range [][2]string{{short, short}, {full, ""}, {full, full}, {short, full + short}, {full, ""}} {
		got := stream.Mask(step[0])
		if got != step[1] {
			t.Errorf("step %d gave %q, want %q", i, got, step[1])
		}
	}
	got := stream.Flush()
	if got != full {
		t.Errorf("flushed %q", got)
	}
}

func TestAnEndlessWordDoesNotHoldUpATranscript(t *testing.T) {
	text := strings.Repeat(strings.Repeat("a", screenWidth)+"\n", 3*maxHeldRows)
	held := len(text) - len(Masker{}.Transcript(screenWidth).Mask(text))
	if held > maxHeldRows*(screenWidth+1) {
		t.Errorf("%d bytes are held", held)
	}
}

func TestPiecesMakeNoDifferenceAndNoLineIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawText(t)
		cols := rapid.IntRange(0, 120).Draw(t, "cols")
		whole := transcribe(Masker{}, cols, text)
		inPieces := lineByLine(Masker{}.Transcript(cols), text)
		if whole != inPieces || strings.Count(whole, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q, in pieces %q", whole, inPieces)
		}
		whole = Masker{}.Mask(text)
		inPieces = lineByLine(Masker{}.Log(), text)
		if whole != inPieces {
			t.Fatalf("%q, in pieces %q", whole, inPieces)
		}
	})
}

func TestMaskParagraph(t *testing.T) {
	key := "sk-" + newLot(1).alnum(40)
	m := New([]string{"DB_PASSWORD=correct horse battery"})
	for text, want := range map[string]string{
		"correct horse\n  battery staple":                     "[secret] staple",
		"dev@exam\n  ple.com.":                                "[email].",
		"for dev@example.com\n  is not valid":                 "for [email]\n  is not valid",
		"Contact\n  dev@example.com now":                      "Contact\n  [email] now",
		"Bad key\n  " + key[:20] + "\n  " + key[20:] + " now": "Bad key\n  [secret] now",
		"│ Bad " + key[:9] + " │\n│ " + key[9:] + " │":        "│ Bad [secret] │",
		"Bad key " + key + "\n  Please run /login":            "Bad key [secret]\n  Please run /login",
		"in org-EXAMPLE00\n  0000000000 on":                   "in [org] on",
		"Credit balance\n  too low\n\ntask-1\ntask-2":         "Credit balance\n  too low\n\ntask-1\ntask-2",
	} {
		got := m.MaskParagraph(text)
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestMaskNeverJoinsLines(t *testing.T) {
	checkLog(t, Masker{}, "«dev@example.com»\nREADME.md\ndev@exam\nple.com", emailLabel)
}
