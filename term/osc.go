package term

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxLabel is how many bytes a title, a link or a notification may have.
const maxLabel = 2048

// osCommand is an operating system command (OSC), with the form in which it came.
type osCommand struct {
	body         string
	endsWithBell bool
	envelope     envelope
}

func (e *emulator) systemCommand(command osCommand) {
	if e.changeWindow(command) {
		return
	}
	number, arguments, _ := strings.Cut(command.body, ";")
	switch number {
	case "0", "2":
		e.setTitle(label(arguments))
	case "8":
		e.pen.link = linkOf(arguments)
	case "4":
		e.queryPalette(strings.Split(label(arguments), ";"))
	case "10", "11", "12":
		e.queryDefaultColors(number, strings.Split(label(arguments), ";"))
	case "52":
		e.writeClipboard(command, arguments)
	case "9":
		e.notifyITerm(command, arguments)
	case "99":
		e.notifyKitty(command, arguments)
	case "777":
		e.notifyRxvt(command, arguments)
	case "7501":
		e.programStatus(arguments)
	}
}

func (e *emulator) setTitle(title string) {
	e.title = title
	if e.hooks.Title != nil {
		e.hooks.Title(title)
	}
}

func (e *emulator) programStatus(report string) {
	if report == "?" {
		e.reply("\x1b]7501;?\x1b\\")
	} else if e.hooks.Status != nil {
		e.hooks.Status(report)
	}
}

// label makes a program's text short, and safe to put inside a sequence of ours.
func label(text string) string {
	short := text[:min(len(text), maxLabel)]
	return withoutControls(strings.Clone(short))
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text)
}

// linkOf takes the "params;URI" of OSC 8. A link that is too long is dropped, because a part of one leads elsewhere.
func linkOf(arguments string) string {
	_, uri, _ := strings.Cut(arguments, ";")
	if uri == "" || len(arguments) > maxLabel {
		return ""
	}
	return label(arguments)
}

// queryPalette answers OSC 4, whose fields are pairs of an index and a colour or "?".
func (e *emulator) queryPalette(fields []string) {
	for i := 0; i+1 < len(fields); i += 2 {
		index, err := strconv.ParseUint(fields[i], 10, 8)
		if err == nil && fields[i+1] == "?" {
			e.answerColor(entrySlot + strconv.Itoa(int(index)))
		}
	}
}

// queryDefaultColors answers OSC 10 to 12, where each further field means the next number.
func (e *emulator) queryDefaultColors(first string, fields []string) {
	slots := []string{foregroundSlot, backgroundSlot, cursorSlot}
	slots = slots[slices.Index(slots, first):]
	for i, slot := range slots {
		if i < len(fields) && fields[i] == "?" {
			e.answerColor(slot)
		}
	}
}

func (e *emulator) answerColor(slot string) {
	palette := e.hooks.Palette
	e.answer(func() string { return palette.report(slot) })
}
