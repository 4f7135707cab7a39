package blocks

import (
	"io"
	"strings"
	"testing"

	"tackup/internal/redact"
	"tackup/term"
)

// copied returns what is shown of output that arrives in the given reads.
func copied(t *testing.T, reads ...string) string {
	t.Helper()
	var shown strings.Builder
	group := NewGroup(term.Size{Cols: 80, Rows: 3}, Hooks{
		Mask:   redact.New([]string{"A_TOKEN=hunter2hunter2"}),
		Output: func(text string) { shown.WriteString(text) },
	})
	var readers []io.Reader
	for _, read := range reads {
		readers = append(readers, strings.NewReader(read))
	}
	group.copyLines(group.begin("a"), io.MultiReader(readers...), nil)
	return shown.String()
}

func TestOutputIsMasked(t *testing.T) {
	const header = "-----BEGIN " + "PRIVATE KEY-----\n"
	body := strings.Repeat("xQ3z", 16) + "\n"
	for name, test := range map[string]struct {
		reads []string
		want  string
	}{
		"a secret in two reads":  {[]string{"a hunter2", "hunter2 b"}, "a [secret] b"},
		"a key line by line":     {[]string{header, body, "done\n"}, header + "[secret]\ndone\n"},
		"a progress line":        {[]string{"1%\rhunter2hunter2\r", "3%\n"}, "1%\r[secret]\r3%\n"},
		"colour in a secret":     {[]string{"\x1b[32mok\nhunter2\x1b[1mhunter2\r\n"}, "\x1b[32mok\n[secret]\x1b[m\r\n"},
		"a secret in a link":     {[]string{"\x1b]8;;http://a/hunter2hunter2\atext\x1b]8;;\a\n"}, "text\x1b[m\n"},
		"an escape with no end":  {[]string{"\x1b]0;title\nhunter2hunter2\n"}, "\x1b]0;title\n[secret]\n"},
		"the end of the command": {[]string{"last" + endOfOutput + "service\n"}, "lastservice\n"},
	} {
		got := copied(t, test.reads...)
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAVeryLongLineIsNotCutInsideASecret(t *testing.T) {
	lead := strings.Repeat(".", maxLine-len(endOfOutput)-len(" hunter2"))
	trail := strings.Repeat(".", 100)
	got := copied(t, lead+" hunter2hunter2 "+trail)
	if got != lead+" [secret] "+trail {
		t.Errorf("the line ends in %q", got[len(lead):])
	}
}
