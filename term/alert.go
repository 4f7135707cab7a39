package term

import (
	"encoding/base64"
	"slices"
	"strings"
)

// AlertKind tells alerts apart.
type AlertKind uint8

// What a program may ask of the terminal around the pane.
const (
	Bell AlertKind = iota
	Notification
	Clipboard
	Selection // a copy to somewhere other than the clipboard, such as X11's primary selection
	Setting   // something about the window or its tab, such as a progress bar
)

// Alert is a request for the outer terminal. Only copied text may hold controls.
type Alert struct {
	Kind        AlertKind
	Title, Text string
	// Sequence makes the request in the form that the program chose, written anew from checked parts.
	Sequence string
	// Undo, if set, takes a Setting back. Send it once the program is gone.
	Undo string

	// topic is set if only the newest alert of its sort matters.
	topic string
}

// maxWaitingAlerts bounds the alerts that have no topic. There are only a few topics.
const maxWaitingAlerts = 64

func (e *emulator) alert(alert Alert) {
	if alert.topic == "" && len(e.alerts) >= maxWaitingAlerts {
		return
	}
	if alert.topic != "" {
		e.alerts = slices.DeleteFunc(e.alerts, func(old Alert) bool { return old.topic == alert.topic })
	}
	e.alerts = append(e.alerts, alert)
}

func (e *emulator) ringBell() {
	e.alert(Alert{Kind: Bell, Sequence: "\a", topic: "bell"})
}

// windowSetting is an OSC that does not depend on the cursor or the cells, and so can be passed on.
type windowSetting struct {
	prefix string
	undo   string // the body that takes it back
	adds   bool   // a new one does not replace the one before
}

var windowSettings = []windowSetting{
	{prefix: "1;"},                   // the tab's title
	{prefix: "7;"},                   // the working directory
	{prefix: "9;4;", undo: "9;4;0;"}, // progress
	{prefix: "9;9;"},                 // the working directory, for Windows Terminal
	{prefix: "22;", undo: "22;"},     // the mouse pointer's shape
	{prefix: "1337;CurrentDir="},
	{prefix: "1337;RequestAttention="},
	{prefix: "1337;SetBadgeFormat="},
	{prefix: "1337;SetUserVar=", adds: true},
	{prefix: "7577;", adds: true}, // how the terminal can resume the program
	{prefix: "21337;", undo: "21337;status=;indicator=;status-color=;detail="}, // iTerm2's tab status
}

// maxSetting is in bytes. A longer setting is dropped, because a part of one would be wrong.
const maxSetting = 8 << 10

// changeWindow reports whether the command was a window setting.
func (e *emulator) changeWindow(command osCommand) bool {
	for _, setting := range windowSettings {
		if !strings.HasPrefix(command.body, setting.prefix) {
			continue
		}
		if len(command.body) <= maxSetting {
			e.alert(setting.alertFor(command))
		}
		return true
	}
	return false
}

func (s windowSetting) alertFor(command osCommand) Alert {
	alert := Alert{Kind: Setting, Sequence: command.encode(withoutControls(command.body))}
	if s.undo != "" {
		alert.Undo = command.encode(s.undo)
	}
	if !s.adds {
		alert.topic = s.prefix + string(command.envelope)
	}
	return alert
}

// writeClipboard passes writes on. A read gets no answer: it would hand the user's clipboard to the program.
func (e *emulator) writeClipboard(command osCommand, arguments string) {
	const knownTargets = "cpqs01234567"
	targets, encoded, _ := strings.Cut(arguments, ";")
	if len(targets) > len(knownTargets) || strings.Trim(targets, knownTargets) != "" {
		return
	}
	text, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || len(text) == 0 {
		return
	}
	alert := Alert{Kind: Selection, Text: string(text), topic: "selection"}
	if targets == "" || strings.Contains(targets, "c") {
		alert.Kind = Clipboard
		alert.topic = "clipboard"
	}
	// A program that is unsure of its terminal copies both with and without an envelope.
	alert.topic += string(command.envelope)
	alert.Sequence = command.encode("52;" + targets + ";" + base64.StdEncoding.EncodeToString(text))
	e.alert(alert)
}
