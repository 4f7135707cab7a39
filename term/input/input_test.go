package input

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

func TestSplit(t *testing.T) {
	for reads, want := range map[string]string{
		"\x1b":                            `0"\x1b"`,
		"\x1b\x1b":                        `0"\x1b"0"\x1b"`,
		"a日\x1b\r":                        `0"a"0"日"0"\x1b\r"`,
		"\x1b[1;|5A\x1bOP":                `0"\x1b[1;5A"0"\x1bOP"`,
		"\x1b[200~\x1c\x1b[A\x1b[2|01~x":  `1"\x1b[200~"2"\x1c\x1b[A"1"\x1b[201~"0"x"`,
		"\x1b[<0;3;4M\x1b[I\x1b[?1u":      `3"\x1b[<0;3;4M"4"\x1b[I"4"\x1b[?1u"`,
		"\x1b]11;rgb:0/0/0\x1b|\\\x1b]|1": `4"\x1b]11;rgb:0/0/0\x1b\\"0"\x1b]"0"1"`,
	} {
		var (
			splitter Splitter
			got      string
		)
		for read := range strings.SplitSeq(reads, "|") {
			for _, piece := range splitter.Split([]byte(read), false) {
				got += fmt.Sprintf("%d%q", piece.Kind, piece.Bytes)
			}
		}
		equal(t, got, want)
	}
}

func TestKeysArriveAsTheProgramAskedForThem(t *testing.T) {
	modes := []term.Modes{{}, {KittyFlags: 1}, {ModifyOtherKeys: 2}, {CursorKeys: true}}
	for _, test := range []struct {
		sent string
		want [4]string
	}{
		{"\x03", [4]string{"\x03", "\x03", "\x03", "\x03"}},
		{"\x1b[99;5u", [4]string{"\x03", "\x1b[99;5u", "\x1b[27;5;99~", "\x03"}},
		{"\x1b[13;2u", [4]string{"\x1b\r", "\x1b[13;2u", "\x1b[27;2;13~", "\x1b\r"}},
		{"\x1b[27;2;13~", [4]string{"\x1b\r", "\x1b[13;2u", "\x1b[27;2;13~", "\x1b\r"}},
		{"\x1b[27u", [4]string{"\x1b", "\x1b[27u", "\x1b", "\x1b"}},
		{"\x1b[9;2u", [4]string{"\x1b[Z", "\x1b[9;2u", "\x1b[Z", "\x1b[Z"}},
		{"\x1b[98;3u", [4]string{"\x1bb", "\x1b[98;3u", "\x1b[27;3;98~", "\x1bb"}},
		{"\x1b[27;2;65~", [4]string{"A", "A", "\x1b[27;2;65~", "A"}},
		{"\x1b[57414u", [4]string{"\r", "\x1b[57414u", "\r", "\r"}},
		{"\x1b[97;1:3u", [4]string{"", "\x1b[97;1:3u", "", ""}},
		{"\x1b[A", [4]string{"\x1b[A", "\x1b[A", "\x1b[A", "\x1bOA"}},
		{"\x1b[1;129A", [4]string{"\x1b[A", "\x1b[1;129A", "\x1b[A", "\x1bOA"}},
		{"\x1b[3;5~", [4]string{"\x1b[3;5~", "\x1b[3;5~", "\x1b[3;5~", "\x1b[3;5~"}},
	} {
		for i, mode := range modes {
			got := string(Encode(mode, Piece{Bytes: []byte(test.sent)}))
			if got != test.want[i] {
				t.Errorf("%q in %+v is %q, want %q", test.sent, mode, got, test.want[i])
			}
		}
	}
}

func TestPasteMarksGoOnlyToAProgramThatAsked(t *testing.T) {
	mark := Piece{Kind: PasteMark, Bytes: []byte(pasteStart)}
	equal(t, string(Legacy(mark)), "")
	equal(t, string(Encode(modesAfter("\x1b[?2004h"), mark)), pasteStart)
	equal(t, string(Legacy(Piece{Kind: PasteText, Bytes: []byte("\x1b[13;2u\xff")})), "\x1b[13;2u\xff")
}

func TestMouse(t *testing.T) {
	drag := MouseEvent{X: 2, Y: 3, Button: ansi.MouseLeft, Motion: true}
	release := MouseEvent{X: 2, Y: 3, Button: ansi.MouseLeft, Release: true}
	for modes, want := range map[string]string{
		"":                 "",
		"\x1b[?1000h":      "\x1b[M##$",
		"\x1b[?1000;1006h": "\x1b[<0;3;4m",
		"\x1b[?1002;1006h": "\x1b[<32;3;4M\x1b[<0;3;4m",
		"\x1b[?1002h\x1bc": "",
	} {
		asked := modesAfter(modes)
		equal(t, string(EncodeMouse(asked, drag))+string(EncodeMouse(asked, release)), want)
	}
}

// FuzzSplitter checks that input is never changed or reordered, and that every key can be encoded.
func FuzzSplitter(f *testing.F) {
	const seed = "a\x1b\x1b[A\x1b[200~x\x1b[201~\x1b[<0;1;1M\x1b]11;rgb:0/0/0\a\x1b[27;2;13~\x1b[97:65;2:3u日"
	f.Add([]byte(seed), uint8(3))
	f.Fuzz(func(t *testing.T, input []byte, cut uint8) {
		var (
			splitter Splitter
			joined   []byte
		)
		modes := term.Modes{KittyFlags: int(cut % 3), ModifyOtherKeys: int(cut % 4), CursorKeys: cut > 9}
		for read := range slices.Chunk(input, int(cut)+1) {
			for _, piece := range splitter.Split(read, cut%2 == 0) {
				joined = append(joined, piece.Bytes...)
				Encode(modes, piece)
			}
		}
		joined = append(joined, splitter.held...)
		if !bytes.Equal(joined, input) {
			t.Fatalf("%q came out as %q", input, joined)
		}
	})
}

func modesAfter(output string) term.Modes {
	terminal := term.New(term.Size{Cols: 20, Rows: 5}, term.Hooks{})
	terminal.Print(output)
	return terminal.Modes()
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
