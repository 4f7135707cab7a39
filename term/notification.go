package term

import (
	"encoding/base64"
	"strconv"
	"strings"
)

// notifyITerm reads OSC 9 ; text. A number in place of the text starts a ConEmu command.
func (e *emulator) notifyITerm(command osCommand, text string) {
	first, _, _ := strings.Cut(text, ";")
	_, err := strconv.ParseUint(first, 10, 4)
	isConEmuCommand := err == nil
	text = label(text)
	if isConEmuCommand || text == "" {
		return
	}
	e.alert(Alert{Kind: Notification, Text: text, Sequence: command.encode("9;" + text)})
}

// notifyRxvt reads OSC 777 ; notify ; title ; text.
func (e *emulator) notifyRxvt(command osCommand, arguments string) {
	message, isNotification := strings.CutPrefix(label(arguments), "notify;")
	if !isNotification {
		return
	}
	title, text, _ := strings.Cut(message, ";")
	e.alert(Alert{Kind: Notification, Title: title, Text: text, Sequence: command.encode("777;notify;" + message)})
}

// Limits of the notifications whose last part has not come.
const (
	maxUnfinished      = 8
	maxUnfinishedBytes = 256 << 10 // room for an icon
)

// notifyKitty reads OSC 99 ; key=value:… ; payload. Parts with the same id make one notification.
func (e *emulator) notifyKitty(command osCommand, arguments string) {
	arguments = withoutControls(arguments)
	metadata, payload, _ := strings.Cut(arguments, ";")
	part := parseKittyPart(metadata, payload)
	if part.holds == "?" || part.holds == "alive" {
		return // the outer terminal's answer would not reach the program
	}

	alert := e.unfinished[part.id]
	delete(e.unfinished, part.id)
	alert.Kind = Notification
	alert.Sequence += command.encode("99;" + arguments)
	switch part.holds {
	case "title":
		alert.Title = label(alert.Title + part.payload)
	case "body":
		alert.Text = label(alert.Text + part.payload)
	}
	if len(alert.Sequence) > maxUnfinishedBytes {
		return
	}
	if part.isLast {
		e.alert(alert)
		return
	}
	if len(e.unfinished) == maxUnfinished {
		clear(e.unfinished)
	}
	e.unfinished[part.id] = alert
}

type kittyPart struct {
	id      string
	holds   string // what the payload is
	payload string
	isLast  bool
}

func parseKittyPart(metadata, payload string) kittyPart {
	part := kittyPart{holds: "title", payload: payload, isLast: true}
	for field := range strings.SplitSeq(metadata, ":") {
		key, value, _ := strings.Cut(field, "=")
		switch {
		case key == "i":
			part.id = value
		case key == "p":
			part.holds = value
		case key == "d":
			part.isLast = value != "0"
		case key == "e" && value == "1":
			decoded, _ := base64.StdEncoding.DecodeString(payload) // the outer terminal gets it undecoded
			part.payload = string(decoded)
		}
	}
	return part
}
