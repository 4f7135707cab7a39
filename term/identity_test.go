package term

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAProgramHearsWhatTheOuterTerminalIs(t *testing.T) {
	const (
		attributes = "\x1b[?62;22;52c"
		own        = "\x1bP>|tackup\x1b\\\x1b[>1;10;0c\x1b[?0u" + attributes
	)
	for name, test := range map[string]struct {
		replies []string
		want    string
		waited  time.Duration
	}{
		"kitty": {
			replies: []string{"\x1bP>|kitty(0.43.1)\x1b\\", "\x1b[>1;4000;43c", "\x1b[?1u", "\x1b[?62;c"},
			want:    "\x1bP>|kitty(0.43.1)\x1b\\\x1b[>1;4000;43c\x1b[?0u" + attributes,
		},
		"iTerm2 loses its version": {
			replies: []string{"\x1bP>|iTerm2 3.6.6\x1b\\", "\x1b[?1u", "\x1b[?64;4c"},
			want:    "\x1bP>|iTerm2\x1b\\\x1b[>1;10;0c\x1b[?0u" + attributes,
		},
		"Terminal.app has no name and no kitty keys": {
			replies: []string{"\x1b[>1;95;0c", "\x1b[?1;2c"},
			want:    "\x1bP>|tackup\x1b\\\x1b[>1;95;0c" + attributes,
		},
		"a silent terminal": {want: own, waited: outerWait},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				palette := NewPalette()
				for _, reply := range test.replies {
					palette.Learn([]byte(reply))
				}
				began := time.Now()
				equal(t, answersTo(IdentityQuery, palette), test.want)
				equal(t, time.Since(began), test.waited)
			})
		})
	}
	equal(t, answersTo(IdentityQuery, nil), own)
}

func TestTheEnvironmentNamesTheOuterTerminal(t *testing.T) {
	const kitty = "TERM=xterm-kitty KITTY_WINDOW_ID=3 TERM_PROGRAM=vscode TERM_PROGRAM_VERSION=1.2 TMUX=/s,1,0"
	for outer, want := range map[string]string{
		kitty:                            kitty,
		"COLUMNS=80 LINES=24 TERM=xterm": "TERM=xterm",
		"HOME=/h":                        "HOME=/h TERM=xterm-256color",
		"TERM=":                          "TERM=xterm-256color",
		"TERM=dumb":                      "TERM=xterm-256color",
	} {
		inner := Environment(strings.Fields(outer))
		equal(t, strings.Join(inner, " "), want)
	}
}
