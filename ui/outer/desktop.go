package outer

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// Desktop is what lies beyond the terminal's cells: notifications, the clipboard, and the tab's progress bar.
type Desktop struct {
	Output *Output
	InTmux bool

	undo []string
}

// PassOn sends a harness's requests in the form that it chose, as it would have without tackup.
func (d *Desktop) PassOn(alerts []term.Alert) {
	var sequences strings.Builder
	for _, alert := range alerts {
		sequence := alert.Sequence
		hasEnvelope := strings.HasPrefix(sequence, "\x1bP")
		if alert.Kind == term.Notification && d.InTmux && !hasEnvelope {
			sequence = ansi.TmuxPassthrough(sequence) // tmux would drop it
		}
		sequences.WriteString(sequence)
		if alert.Undo != "" && !slices.Contains(d.undo, alert.Undo) {
			d.undo = append(d.undo, alert.Undo)
		}
	}
	d.Output.Send(sequences.String())
}

// Clear takes back what a harness that has gone left behind, such as a progress bar.
func (d *Desktop) Clear() {
	sequences := strings.Join(d.undo, "")
	d.undo = nil
	d.Output.Send(sequences)
}

// Notify rings the bell and sends a notification of tackup's own. The text must hold no controls but line feeds.
func (d *Desktop) Notify(text string) {
	text = strings.NewReplacer(";", ",", "\n", " ").Replace(text) // a semicolon would start another field
	sequence := ansi.Notify(text)
	if prefersRxvtNotifications() {
		sequence = "\x1b]777;notify;tackup;" + text + "\a"
	}
	if d.InTmux {
		d.Output.Send("\a" + ansi.TmuxPassthrough(sequence))
	} else {
		d.Output.Send("\a" + throughScreen(sequence))
	}
}

// prefersRxvtNotifications knows the terminals that take OSC 777, if any notification, and not OSC 9.
func prefersRxvtNotifications() bool {
	isSet := func(name string) bool { return os.Getenv(name) != "" }
	return strings.HasPrefix(os.Getenv("TERM"), "rxvt") ||
		slices.ContainsFunc([]string{"VTE_VERSION", "KONSOLE_VERSION", "WT_SESSION"}, isSet)
}

func throughScreen(sequence string) string {
	const chunk = 240
	if os.Getenv("STY") == "" {
		return sequence
	}
	return ansi.ScreenPassthrough(sequence, chunk)
}

// Copy uses OSC 52, which works over SSH, and the system's clipboard, for terminals without that.
// Each way may fail, so long as another works.
func (d *Desktop) Copy(text string) tea.Cmd {
	d.Output.Send(throughScreen(ansi.SetSystemClipboard(text)))
	inTmux := d.InTmux
	return func() tea.Msg {
		if inTmux { // by default it ignores OSC 52 from the programs inside it
			pipeTo(text, "tmux", "load-buffer", "-w", "-")
		}
		copyToSystem(text)
		return nil
	}
}

// copyToSystem avoids clip.exe under WSL, which reads UTF-8 in the console's code page and garbles it.
func copyToSystem(text string) {
	const script = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard -Value ([Console]::In.ReadToEnd())"
	powershell, err := exec.LookPath("powershell.exe")
	if err != nil {
		_ = clipboard.WriteAll(text)
		return
	}
	pipeTo(text, powershell, "-NoProfile", "-NonInteractive", "-Command", script)
}

const toolTimeout = 5 * time.Second

func pipeTo(text, tool string, args ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), toolTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, tool, args...)
	command.Stdin = strings.NewReader(text)
	_ = command.Run()
}
