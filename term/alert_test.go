package term

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// passedOn writes output a byte at a time, and returns what the outer terminal is to get.
func passedOn(output string) string {
	terminal := New(small, Hooks{})
	for i := range len(output) {
		_, _ = terminal.Write([]byte{output[i]})
	}
	var sent strings.Builder
	for _, alert := range terminal.TakeAlerts() {
		sent.WriteString(alert.Sequence)
	}
	return sent.String()
}

// As Claude Code 2.1.358 sends it to kitty.
const kittyNotification = "\x1b]99;i=7:d=0:p=title;Claude Code\x1b\\" +
	"\x1b]99;i=7:p=body;Claude is waiting\x1b\\" +
	"\x1b]99;i=7:d=1:a=focus;\x1b\\"

func TestRequestsKeepTheirForm(t *testing.T) {
	longCopy := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(strings.Repeat("日本語", 99))) + "\a"
	for name, request := range map[string]string{
		"a bell":                       "\a",
		"iTerm2's notification":        "\x1b]9;done; 2 files\a",
		"one that starts with a count": "\x1b]9;42\a",
		"rxvt's notification":          "\x1b]777;notify;Claude Code;done\x1b\\",
		"kitty's notification":         kittyNotification,
		"progress":                     "\x1b]9;4;1;50\a",
		"the tab's status":             "\x1b]21337;status=Working;indicator=#ff9500\a",
		"the pointer's shape":          "\x1b]22;pointer\x1b\\",
		"two user variables":           "\x1b]1337;SetUserVar=a=MQ==\a\x1b]1337;SetUserVar=b=Mg==\a",
		"both selections":              "\x1b]52;c;b25l\a\x1b]52;p;dHdv\a",
		"one for tmux":                 "\x1bPtmux;\x1b\x1b]777;notify;T;B\a\x1b\\",
		"one for tmux, ended by ST":    "\x1bPtmux;\x1b\x1b]99;;T\x1b\x1b\\\x1b\\",
		"a copy with and without":      "\x1b]52;c;b25l\a\x1bPtmux;\x1b\x1b]52;c;b25l\a\x1b\\",
		"one for screen":               "\x1bP\x1b]9;done\a\x1b\\",
		"a copy in screen's chunks":    ansi.ScreenPassthrough(longCopy, screenChunk),
	} {
		t.Run(name, func(t *testing.T) { equal(t, passedOn(request), request) })
	}
}

func TestRequestsThatAreChangedOrRefused(t *testing.T) {
	for name, test := range map[string]struct{ output, want string }{
		"bells merge":               {"\a\a", "\a"},
		"the last copy counts":      {"\x1b]52;c;b2xk\a\x1b]52;c;bmV3\a", "\x1b]52;c;bmV3\a"},
		"the last progress counts":  {"\x1b]9;4;3;\a\x1b]9;4;0;\a", "\x1b]9;4;0;\a"},
		"controls are taken out":    {"\x1b]9;a\u009cb\a", "\x1b]9;ab\a"},
		"a doubled ESC for screen":  {"\x1bP\x1b\x1b]9;done\a\x1b\\", "\x1bP\x1b]9;done\a\x1b\\"},
		"a clipboard read":          {"\x1b]52;c;?\a", ""},
		"a read in an envelope":     {"\x1bPtmux;\x1b\x1b]52;c;?\a\x1b\\", ""},
		"a query of notifications":  {"\x1b]99;i=1:p=?;\a", ""},
		"ConEmu's run command":      {"\x1b]9;7;\"calc\"\a", ""},
		"a file for iTerm2":         {"\x1b]1337;File=inline=1:AAAA\a", ""},
		"a mode inside an envelope": {"\x1bPtmux;\x1b\x1b[?1049l\x1b\\", ""},
	} {
		t.Run(name, func(t *testing.T) { equal(t, passedOn(test.output), test.want) })
	}
}

func TestTheFinalProgressSurvivesAStormOfNotifications(t *testing.T) {
	storm := strings.Repeat("\x1b]9;x\a", 10*maxWaitingAlerts)
	alerts := written(small, storm+"\x1b]9;4;3;\a").TakeAlerts()
	equal(t, len(alerts), maxWaitingAlerts+1)
	equal(t, alerts[maxWaitingAlerts].Undo, "\x1b]9;4;0;\a")
}

func TestANotificationInPartsIsOneAlert(t *testing.T) {
	terminal := written(small, "\x1b]99;i=1:d=0;Bui\a\x1b]99;i=1:d=0:e=1;bGQ=\a")
	equal(t, len(terminal.TakeAlerts()), 0)
	terminal.Print("\x1b]99;i=1:p=body;passed\a")
	alerts := terminal.TakeAlerts()
	equal(t, len(alerts), 1)
	equal(t, alerts[0].Title, "Build")
	equal(t, alerts[0].Text, "passed")
}

func TestThePrimarySelectionIsNotTheClipboard(t *testing.T) {
	for targets, want := range map[string]AlertKind{"c": Clipboard, "": Clipboard, "pc": Clipboard, "p": Selection} {
		alerts := written(small, "\x1b]52;"+targets+";b25l\a").TakeAlerts()
		equal(t, alerts[0].Kind, want)
		equal(t, alerts[0].Text, "one")
	}
}
