package term

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// AlertKind tells alerts apart.
type AlertKind uint8

// What a program may ask of the terminal around the pane.
const (
	Bell AlertKind = iota
	Notification
	Clipboard
)

// Alert is a request for the outer terminal. Only clipboard text may hold controls.
type Alert struct {
	Kind        AlertKind
	Title, Text string
}

const (
	maxAlerts = 8
	maxLabel  = 2048 // bytes in a title, a link or a notification
)

// alert queues a request. The clipboard keeps only its last write, and bells merge.
func (e *emulator) alert(a Alert) {
	if a.Kind != Notification {
		e.alerts = slices.DeleteFunc(e.alerts, func(old Alert) bool { return old.Kind == a.Kind })
	}
	if len(e.alerts) < maxAlerts {
		e.alerts = append(e.alerts, a)
	}
}

// command follows an operating system command (OSC).
func (e *emulator) command(body string) {
	switch number, rest, _ := strings.Cut(body, ";"); number {
	case "0", "2":
		e.title = label(rest)
	case "8":
		e.pen.link = linkOf(rest)
	case "4":
		e.queryPalette(strings.Split(label(rest), ";"))
	case "10", "11", "12":
		e.queryDefaultColors(number, strings.Split(label(rest), ";"))
	case "52":
		e.writeClipboard(rest)
	case "9", "99", "777":
		e.notify(number, label(rest))
	case "7501":
		if rest == "?" {
			e.reply("\x1b]7501;?\x1b\\")
		} else if e.hooks.Status != nil {
			e.hooks.Status(rest)
		}
	}
}

// label makes a program's text safe to put inside a sequence of ours.
func label(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.Clone(text[:min(len(text), maxLabel)]))
}

func linkOf(body string) string {
	if _, uri, _ := strings.Cut(body, ";"); uri == "" || len(body) > maxLabel {
		return ""
	}
	return label(body)
}

func (e *emulator) queryPalette(fields []string) {
	for ; len(fields) >= 2; fields = fields[2:] {
		if index, err := strconv.ParseUint(fields[0], 10, 8); err == nil && fields[1] == "?" {
			e.answerColor("4;" + strconv.Itoa(int(index)))
		}
	}
}

// queryDefaultColors answers OSC 10 to 12, where each further field means the next number.
func (e *emulator) queryDefaultColors(first string, fields []string) {
	slots := []string{foregroundSlot, backgroundSlot, cursorSlot}
	for i, slot := range slots[slices.Index(slots, first):] {
		if i < len(fields) && fields[i] == "?" {
			e.answerColor(slot)
		}
	}
}

func (e *emulator) answerColor(slot string) {
	palette := e.hooks.Palette
	e.answer(func() string { return palette.report(slot) })
}

// writeClipboard passes writes on. A read gets no answer: it would hand the user's clipboard to the program.
func (e *emulator) writeClipboard(body string) {
	_, encoded, _ := strings.Cut(body, ";")
	if text, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(text) > 0 {
		e.alert(Alert{Kind: Clipboard, Text: string(text)})
	}
}

// notify reads the iTerm2 (9), kitty (99) and rxvt (777) forms of a notification.
func (e *emulator) notify(number, body string) {
	head, rest, _ := strings.Cut(body, ";")
	a := Alert{Kind: Notification}
	switch number {
	case "9":
		if _, err := strconv.Atoi(head); err != nil { // a number starts a ConEmu command, such as progress
			a.Text = body
		}
	case "99":
		keys := strings.Split(head, ":")
		if !strings.Contains(head, "p=") || slices.Contains(keys, "p=title") || slices.Contains(keys, "p=body") {
			a.Text = rest
		}
		if slices.Contains(keys, "e=1") {
			decoded, _ := base64.StdEncoding.DecodeString(a.Text)
			a.Text = label(string(decoded))
		}
	case "777":
		if head == "notify" {
			a.Title, a.Text, _ = strings.Cut(rest, ";")
		}
	}
	if a.Title != "" || a.Text != "" {
		e.alert(a)
	}
}
