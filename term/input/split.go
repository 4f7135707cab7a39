// Package input cuts what a terminal sends into keys, pastes and reports, and encodes
// them in the form that a program asked for.
package input

import (
	"bytes"
	"unicode/utf8"
)

// Kind says what a piece of input is.
type Kind uint8

// A paste arrives as its start, any number of pieces of text, and its end.
const (
	Key Kind = iota
	PasteMark
	PasteText
	MouseReport
	Reply // an answer to a query, or a focus or colour-scheme report
)

// Piece is one key, report or piece of a paste, exactly as the terminal sent it.
type Piece struct {
	Kind  Kind
	Bytes []byte
}

const (
	esc = 0x1b
	bel = 0x07
	del = 0x7f

	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"

	maxInputSequence = 4096
)

// Splitter cuts a terminal's input into pieces without changing a byte. It uses no
// timer: an Esc at the end is the Esc key, unless the caller says that more follows.
type Splitter struct {
	held    []byte
	pasting bool
}

// Split takes one read, and returns the pieces that are complete. more says that
// the read may have been cut short, so that even an Esc at its end starts a sequence.
func (s *Splitter) Split(read []byte, more bool) []Piece {
	var pieces []Piece
	data := append(s.held, read...) //nolint:gocritic // the pieces take this buffer over
	for len(data) > 0 {
		kind, length := s.measure(data, more)
		if length == 0 {
			break
		}
		pieces = append(pieces, Piece{Kind: kind, Bytes: data[:length]})
		data = data[length:]
	}
	s.held = bytes.Clone(data)
	return pieces
}

// IsHolding reports whether the start of a piece waits for its rest.
func (s *Splitter) IsHolding() bool { return len(s.held) > 0 }

// measure returns the kind and length of the first piece, or no length if it is incomplete.
func (s *Splitter) measure(data []byte, more bool) (Kind, int) {
	switch {
	case s.pasting:
		return s.measurePaste(data)
	case bytes.HasPrefix(data, []byte(pasteStart)):
		s.pasting = true
		return PasteMark, len(pasteStart)
	case data[0] != esc:
		return Key, runeLength(data)
	case more && len(data) <= 2:
		return Key, 0
	case len(data) == 1, data[1] == esc:
		return Key, 1
	case len(data) == 2:
	case data[1] == '[':
		return measureCSI(data)
	case data[1] == 'O':
		return Key, 3
	case startsStringReply(data[1], data[2]):
		return measureString(data)
	}
	withAlt := runeLength(data[1:])
	if withAlt == 0 {
		return Key, 0
	}
	return Key, 1 + withAlt
}

// startsStringReply tells the OSC and DCS that terminals send from Alt+] and Alt+P.
func startsStringReply(introducer, next byte) bool {
	switch introducer {
	case ']':
		return '0' <= next && next <= ';'
	case 'P':
		return next == '>' || next == '0' || next == '1'
	}
	return false
}

func runeLength(data []byte) int {
	if !utf8.FullRune(data) {
		return 0
	}
	_, size := utf8.DecodeRune(data)
	return size
}

func (s *Splitter) measurePaste(data []byte) (Kind, int) {
	end := bytes.Index(data, []byte(pasteEnd))
	switch {
	case end == 0:
		s.pasting = false
		return PasteMark, len(pasteEnd)
	case end > 0:
		return PasteText, end
	}
	last := bytes.LastIndexByte(data, esc)
	mayBeCutEnd := last >= 0 && bytes.HasPrefix([]byte(pasteEnd), data[last:])
	if mayBeCutEnd {
		return PasteText, last
	}
	return PasteText, len(data)
}

func measureCSI(data []byte) (Kind, int) {
	const legacyMouseLength = 6
	if data[2] == 'M' {
		if len(data) < legacyMouseLength {
			return MouseReport, 0
		}
		return MouseReport, legacyMouseLength
	}
	for i := 2; i < len(data); i++ {
		b := data[i]
		switch {
		case b < ' ', b >= del, i == maxInputSequence:
			return Key, i
		case b >= '@':
			return kindOfCSI(data[2 : i+1]), i + 1
		}
	}
	return Key, 0
}

// kindOfCSI takes what follows ESC [, up to the final byte.
func kindOfCSI(body []byte) Kind {
	first := body[0]
	final := body[len(body)-1]
	isFocusReport := string(body) == "I" || string(body) == "O"
	switch {
	case first == '<':
		return MouseReport
	case first == '?', first == '>', final == 'y', final == 't', isFocusReport:
		return Reply
	}
	return Key
}

// measureString finds the end of an OSC or DCS reply. A control inside shows that it was typed.
func measureString(data []byte) (Kind, int) {
	for i := 2; i < len(data); i++ {
		b := data[i]
		switch {
		case b == bel:
			return Reply, i + 1
		case b == esc && i+1 == len(data):
		case b == esc && data[i+1] == '\\':
			return Reply, i + 2
		case b < ' ', i == maxInputSequence:
			return Key, 2
		}
	}
	return Reply, 0
}
