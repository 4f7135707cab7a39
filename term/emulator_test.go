package term

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestScreen(t *testing.T) {
	almostARow := strings.Repeat("a", small.Cols-1)
	row := almostARow + "x"
	toLastColumn := strings.Repeat(" ", small.Cols-2)
	for name, test := range map[string]struct{ output, want string }{
		"wide characters take two cells":           {"日本\x1b[5Gx", "日本x"},
		"half a wide character is a blank":         {"日本\x1b[2Gx", " x本"},
		"a wide character wraps whole":             {almostARow + "日", almostARow + "|日"},
		"a cluster is one cell":                    {"e\u0301👩‍💻⚠️\x1b[6Gx", "e\u0301👩‍💻⚠️x"},
		"a flag is one wide cell":                  {"🇩🇪🇫🇷\x1b[5Gx", "🇩🇪🇫🇷x"},
		"kitty sequences leave the cursor":         {"\x1b[2;3Ha\x1b[>1u\x1b[?u\x1b[<ub", "|  ab"},
		"an empty parameter is the default":        {"\x1b[;5Hx", "    x"},
		"zero counts as one":                       {"abc\r\x1b[0P", "bc"},
		"repeat":                                   {"a\x1b[4b", "aaaaa"},
		"insert mode":                              {"abc\r\x1b[4hX", "Xabc"},
		"erase above includes the first row":       {"aaa\r\nbbb\x1b[1J", ""},
		"erase spares the cell before a wrap":      {row + "\x1b[K", row},
		"leaving the alternate screen unentered":   {"main\x1b[?1049l", "main"},
		"the alternate screen keeps the cursor":    {"ab\x1b[?1049h\x1b[3;3H\x1b7x\x1b[?1049lc", "abc"},
		"reset clears everything":                  {"\x1b[2;10Habc\x1bc", ""},
		"moves stop at a margin":                   {"\x1b[2;4r\x1b[3H\x1b[9Ax", "|x"},
		"a region scrolls alone":                   {"1\r\n2\r\n3\r\n4\x1b[2;3r\x1b[3H\nx", "1|3|x|4"},
		"line drawing":                             {"\x1b(0lqk\x1b(Bq\x1b)Ba", "┌─┐qa"},
		"cancel ends a sequence":                   {"\x1b[3\x18abc", "abc"},
		"a title may hold the byte 0x9c":           {"\x1b]0;✳ title\ax", "x"},
		"a long sequence stays one":                {"\x1b[" + strings.Repeat("1;", 400) + "mx", "x"},
		"a huge insertion is clamped":              {"a\x1b[9223372036854775807@x", "ax"},
		"a huge tab count is clamped":              {"a\x1b[200000000Ix", "a" + toLastColumn + "x"},
		"invalid bytes are replaced":               {"a\xffb\xe2\x94c", "a�b��c"},
		"an unended device string gives way":       {"\x1bPq#0\x1b[3Gx", "  x"},
		"an envelope draws nothing":                {"a\x1bPtmux;\x1b\x1b[3;3Hhidden\x1b\\b", "ab"},
		"a multiplexer's window name is dropped":   {"\x1bkvim\x1b\\x", "x"},
		"the Linux console's palette commands end": {"\x1b]Ra\x1b]P1ff0000b", "ab"},
		"device strings are dropped":               {"\x1b_Gi=31;AAAA\x1b\\\x1bPq#0\x1b\\x", "x"},
	} {
		t.Run(name, func(t *testing.T) { equal(t, screenOf(written(small, test.output)), test.want) })
	}
}

func TestStylesComeOutAsTheyWentIn(t *testing.T) {
	for output, want := range map[string]string{
		"\x1b[1;31ma":                    "\x1b[0;1;31ma\x1b[0m",
		"\x1b[31m\x1b[>4;2ma":            "\x1b[0;31ma\x1b[0m",
		"\x1b[38:2::255:0:9;4:3ma":       "\x1b[0;4:3;38;2;255;0;9ma\x1b[0m",
		"\x1b[38;2;0;0;200ma":            "\x1b[0;38;2;0;0;200ma\x1b[0m",
		"\x1b[58;2;1;3;7;2;9ma":          "\x1b[0;2;9;58;2;1;3;7ma\x1b[0m",
		"\x1b[7;91;48;5;200ma":           "\x1b[0;7;91;48;5;200ma\x1b[0m",
		"\x1b[4;7m\x1b[K":                "",
		"\x1b]8;id=1;http://x\x1b\\link": "\x1b]8;id=1;http://x\alink\x1b]8;;\a",
		"\x1b]8;;http://x\u009c\alink":   "\x1b]8;;http://x\alink\x1b]8;;\a",
	} {
		equal(t, written(small, output).Frame().Rows[0], want)
	}
}

func answersTo(output string, palette *Palette) string {
	var answers []Answer
	terminal := New(small, Hooks{Palette: palette})
	terminal.OnQuery(func(a Answer) { answers = append(answers, a) })
	_, _ = io.WriteString(terminal, output)
	var text strings.Builder
	for _, answer := range answers {
		text.WriteString(answer())
	}
	return text.String()
}

func TestQueries(t *testing.T) {
	for query, want := range map[string]string{
		"\x1b[c":                         "\x1b[?62;22;52c",
		"ab\r\nc\x1b[6n":                 "\x1b[2;2R",
		"\x1b[2;4r\x1b[?6h\x1b[6n":       "\x1b[1;1R",
		"\x1b[>5u\x1b[?u\x1b[<u\x1b[?u":  "\x1b[?5u\x1b[?0u",
		"\x1b[?2026$p\x1b[?999$p":        "\x1b[?2026;2$y\x1b[?999;0$y",
		"\x1b]7501;?\a":                  "\x1b]7501;?\x1b\\",
		"\x1b]11;?\a":                    "\x1b]11;rgb:0000/0000/0000\x1b\\",
		"\x1b]52;c;?\a":                  "",
		"\n\n\n\n\n\nflood\r\nab\x1b[6n": "\x1b[5;3R",
	} {
		equal(t, answersTo(query, nil), want)
	}
}

func TestColourQueriesWaitForTheOuterTerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		palette := NewPalette()
		time.AfterFunc(outerWait/2, func() { palette.Learn([]byte("\x1b]11;rgb:ffff/eeee/dddd\a")) })
		answers := answersTo("\x1b]11;?\a\x1b[?996n\x1b[5n", palette)
		equal(t, answers, "\x1b]11;rgb:ffff/eeee/dddd\x1b\\\x1b[?997;2n\x1b[0n")
		equal(t, answersTo("\x1b]11;?\a\x1b[5n", NewPalette()), "\x1b[0n")
	})
}

func TestSynchronizedFramesDoNotTear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		terminal := written(small, "old")
		shows := func(output, want string) {
			t.Helper()
			_, _ = io.WriteString(terminal, output)
			equal(t, terminal.Frame().Rows[0], want)
		}
		shows("", "old")
		shows("\x1b[?2026h\rne", "old")
		shows("w\x1b[?2026l\x1b[?2026h\rfar", "new")
		time.Sleep(maxUpdate + time.Millisecond)
		shows("", "far")
		shows("\x1bP=1s\x1b\\\rb", "far")
		shows("\x1bP=2s\x1b\\", "bar")
	})
}

func TestPlaceholdersAreNotSolid(t *testing.T) {
	rows := written(small, "> \x1b[7mT\x1b[27;2mry\x1b[m\r\n> \x1b[7mx\x1b[m").Text()
	equal(t, rows[0], TextRow{Text: "> Try", Solid: ">"})
	equal(t, rows[1], TextRow{Text: "> x", Solid: "> x"})
}

func TestStylesAndClustersAreCollected(t *testing.T) {
	terminal := written(small, "\x1b[35mke\u0301pt\x1b[2H")
	for n := range 3 * spareEntries {
		fmt.Fprintf(terminal, "\r\x1b[38;2;%d;%d;0m%c\u0301", n>>8, n&255, 0x4e00+n)
	}
	held := len(terminal.emulator.styles.values) + len(terminal.emulator.clusters.values)
	if held > 2*spareEntries {
		t.Errorf("%d entries are held for a screen of 100 cells", held)
	}
	equal(t, terminal.Frame().Rows[0], "\x1b[0;35mke\u0301pt\x1b[0m")
}

func TestAnEndlessStringIsDropped(t *testing.T) {
	terminal := written(small, "\x1b]0;"+strings.Repeat("x", maxPayload+1))
	equal(t, cap(terminal.emulator.parser.payload), 0)
	_, _ = io.WriteString(terminal, "\x1b\\back")
	equal(t, screenOf(terminal), "back")
}

func TestEachScreenKeepsItsOwnSavedCursor(t *testing.T) {
	spelled := strings.NewReplacer(
		"enter", "\x1b[?1049h", "leave", "\x1b[?1049l", "save", "\x1b7", "restore", "\x1b8", "^", "\x1b[", " ", "",
	)
	for steps, want := range map[string]string{
		"enter ^3;4H save leave enter restore x":          "||   x",
		"^2;2H enter ^3;4H save ^H leave ^5;5H restore x": "| x",
		"^2;2H save enter ^4;4H restore x":                "x",
		"enter ^3;4H ^?1048h ^H ^?1048l x":                "||   x",
		"^2;2H enter ^3;4H enter ^H restore x":            "||   x",
		"^2;2H enter ^3;4H enter leave x":                 "| x",
		"^2;2H save ^4;4H enter leave ^H restore x":       "|||   x",
		"^2;2H save ^?47h ^4;4H save ^?47l restore x":     "| x",
	} {
		t.Run(steps, func(t *testing.T) { equal(t, screenOf(written(small, spelled.Replace(steps))), want) })
	}
}
