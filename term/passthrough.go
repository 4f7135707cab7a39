package term

import (
	"bytes"

	"github.com/charmbracelet/x/ansi"
)

// envelope is how a program wraps a sequence so that a multiplexer hands it to the terminal outside.
type envelope string

const (
	noEnvelope     envelope = ""
	tmuxEnvelope   envelope = "tmux"
	screenEnvelope envelope = "screen"
)

// screenChunk fits in the string buffer of every release of GNU screen.
const screenChunk = 240

// encode returns an OSC with this body, ended and wrapped as the program's own was.
func (c osCommand) encode(body string) string {
	end := "\x1b\\"
	if c.endsWithBell || c.envelope == screenEnvelope { // ESC \ would end screen's envelope
		end = "\a"
	}
	sequence := "\x1b]" + body + end
	switch c.envelope {
	case tmuxEnvelope:
		return ansi.TmuxPassthrough(sequence)
	case screenEnvelope:
		return ansi.ScreenPassthrough(sequence, screenChunk)
	default:
		return sequence
	}
}

// deviceControl follows a device control string (DCS).
func (e *emulator) deviceControl(payload []byte) {
	forTmux, isForTmux := bytes.CutPrefix(payload, []byte("tmux;"))
	// screen's envelopes are small, so one sequence may fill several.
	isForScreen := bytes.HasPrefix(payload, []byte{esc}) || e.enveloped.state == inOSC
	switch {
	case string(payload) == "=1s": // the older spelling of mode 2026
		e.setMode(modeSynchronized, true)
	case string(payload) == "=2s":
		e.setMode(modeSynchronized, false)
	case isForTmux:
		e.unwrap(forTmux, tmuxEnvelope)
	case isForScreen:
		e.unwrap(payload, screenEnvelope)
	}
}

// unwrap follows only the OSCs in an envelope. The rest is meant for another screen than ours.
func (e *emulator) unwrap(content []byte, wrapping envelope) {
	for len(content) > 0 {
		var found token
		found, content = e.enveloped.next(content)
		if found == tokenOSC {
			command := e.enveloped.command()
			command.envelope = wrapping
			e.systemCommand(command)
		}
	}
}
