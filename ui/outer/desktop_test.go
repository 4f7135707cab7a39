package outer

import (
	"os"
	"path/filepath"
	"testing"

	"tackup/term"
)

// newDesktop returns a desktop on an ordinary terminal, and a function that returns what has reached it.
func newDesktop(t *testing.T) (*Desktop, func() string) {
	t.Helper()
	for _, name := range []string{"TERM", "STY", "VTE_VERSION", "KONSOLE_VERSION", "WT_SESSION"} {
		t.Setenv(name, "")
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "terminal"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	output := newOutput(file)
	received := func() string {
		output.Flush(t.Context())
		return readFile(t, file.Name())
	}
	return &Desktop{Output: output}, received
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func alertsOf(output string) []term.Alert {
	terminal := term.New(term.Size{Cols: 20, Rows: 5}, term.Hooks{})
	terminal.Print(output)
	return terminal.TakeAlerts()
}

func want(t *testing.T, got, wanted string) {
	t.Helper()
	if got != wanted {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func TestRequestsArriveInOrderAndAreTakenBackOnce(t *testing.T) {
	desktop, received := newDesktop(t)
	desktop.PassOn(alertsOf("\x1b]9;4;3;\a"))
	desktop.PassOn(alertsOf("\x1b]9;4;1;50\a"))
	desktop.Clear()
	desktop.Clear()
	want(t, received(), "\x1b]9;4;3;\a\x1b]9;4;1;50\a\x1b]9;4;0;\a")
}

func TestUnderTmuxANotificationGetsOneEnvelope(t *testing.T) {
	const wrapped = "\x1bPtmux;\x1b\x1b]9;done\a\x1b\\"
	desktop, received := newDesktop(t)
	desktop.InTmux = true
	desktop.PassOn(alertsOf("\x1b]9;done\a" + wrapped + "\x1b]9;4;3;\a"))
	want(t, received(), wrapped+wrapped+"\x1b]9;4;3;\a")
}

func TestOurOwnNotificationSuitsTheTerminal(t *testing.T) {
	for variable, wanted := range map[string]string{
		"KITTY_WINDOW_ID": "\a\x1b]9;a, b\a",
		"VTE_VERSION":     "\a\x1b]777;notify;tackup;a, b\a",
		"STY":             "\a\x1bP\x1b]9;a, b\a\x1b\\",
	} {
		t.Run(variable, func(t *testing.T) {
			desktop, received := newDesktop(t)
			t.Setenv(variable, "1")
			desktop.Notify("a;\nb")
			want(t, received(), wanted)
		})
	}
}

func TestUnderWSLACopyGoesToPowerShellAsUTF8(t *testing.T) {
	desktop, received := newDesktop(t)
	tools := t.TempDir()
	script := "#!/bin/sh\ncase \"$*\" in *UTF8*Set-Clipboard*) cat > \"$0.got\";; esac\n"
	if err := os.WriteFile(filepath.Join(tools, "powershell.exe"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	desktop.Copy("é ✓")()
	want(t, readFile(t, filepath.Join(tools, "powershell.exe.got")), "é ✓")
	want(t, received(), "\x1b]52;c;w6kg4pyT\a")
}
