package input

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"tackup/term"
)

// Modifier bits, as both key protocols number them.
const (
	modShift = 1
	modAlt   = 2
	modCtrl  = 4
	capsLock = 64
	numLock  = 128
	modLocks = capsLock | numLock
)

// Kitty's codes for keys with no character.
const (
	firstFunctional = 57344
	lastFunctional  = 63743
	firstKeypad     = 57399
)

// keypad is what the keys from firstKeypad on send without the kitty protocol.
var keypad = []string{
	"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", "/", "*", "-", "+", "\r", "=", ",",
	"\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[2~", "\x1b[3~", "\x1b[E",
}

// otherKeysCode starts a key in the modifyOtherKeys form: ESC [ 27 ; modifiers ; character ~
const otherKeysCode = 27

// Encode returns a key or a piece of a paste as a program in these modes expects
// it. Bytes change only where the outer terminal used a protocol that the program
// did not ask for.
func Encode(modes term.Modes, piece Piece) []byte {
	if piece.Kind == PasteMark && !modes.BracketedPaste {
		return nil
	}
	if piece.Kind != Key {
		return piece.Bytes
	}
	key, isSequence := readKey(piece.Bytes)
	switch {
	case !isSequence:
		return piece.Bytes
	case key.final == '~' && key.code == otherKeysCode && key.character != 0:
		if modes.KittyFlags == 0 && modes.ModifyOtherKeys > 0 {
			return piece.Bytes
		}
		key.code = unicode.ToLower(key.character)
		key.shifted = key.character
		return encodeCharacter(modes, key)
	case modes.KittyFlags != 0:
		return piece.Bytes
	case key.released:
		return nil
	case key.final == 'u':
		return encodeCharacter(modes, key)
	default:
		return encodeFunctional(modes, key, piece.Bytes)
	}
}

// Legacy returns a piece as a program that asked for no protocol would get it.
func Legacy(piece Piece) []byte { return Encode(term.Modes{}, piece) }

type keyPress struct {
	code, shifted rune
	character     rune // in the modifyOtherKeys form
	modifiers     int
	released      bool
	final         byte
}

// readKey reads ESC [ code:shifted ; modifiers:event ; character, and a final byte.
func readKey(sent []byte) (key keyPress, isSequence bool) {
	const releaseEvent = 3
	body, isCSI := strings.CutPrefix(string(sent), "\x1b[")
	final := strings.TrimLeft(body, "0123456789:;")
	if !isCSI || len(final) != 1 {
		return keyPress{}, false
	}
	fields := strings.Split(strings.TrimSuffix(body, final), ";")
	return keyPress{
		code:      rune(numberAt(fields, 0, 0)),
		shifted:   rune(numberAt(fields, 0, 1)),
		modifiers: max(numberAt(fields, 1, 0)-1, 0),
		released:  numberAt(fields, 1, 1) == releaseEvent,
		character: rune(numberAt(fields, 2, 0)),
		final:     final[0],
	}, true
}

// numberAt returns a part of a field, or zero if there is none.
func numberAt(fields []string, field, part int) int {
	if field >= len(fields) {
		return 0
	}
	parts := strings.Split(fields[field], ":")
	if part >= len(parts) {
		return 0
	}
	number, _ := strconv.Atoi(parts[part]) // an empty part counts as zero
	return min(number, unicode.MaxRune)
}

// encodeFunctional covers arrows, function keys and the like, which every protocol sends as CSI.
func encodeFunctional(modes term.Modes, key keyPress, sent []byte) []byte {
	final := key.final
	modifiers := key.modifiers &^ modLocks
	isCursorKey := 'A' <= final && final <= 'D' || final == 'H' || final == 'F'
	isF1ToF4 := 'P' <= final && final <= 'S'
	switch {
	case modifiers == 0 && (isCursorKey && modes.CursorKeys || isF1ToF4):
		return []byte{esc, 'O', final}
	case modifiers == key.modifiers:
		return sent
	case modifiers != 0:
		return fmt.Appendf(nil, "\x1b[%d;%d%c", key.code, modifiers+1, final)
	case final == '~':
		return fmt.Appendf(nil, "\x1b[%d~", key.code)
	default:
		return []byte{esc, '[', final}
	}
}

func encodeCharacter(modes term.Modes, key keyPress) []byte {
	modifiers := key.modifiers &^ modLocks
	character := key.code
	if key.shifted != 0 && modifiers&modShift != 0 {
		character = key.shifted
	} else if key.modifiers&(modShift|capsLock) != 0 {
		character = unicode.ToUpper(character)
	}
	isText := modifiers&^modShift == 0 && unicode.IsPrint(character)
	keypadIndex := int(key.code - firstKeypad)
	switch {
	case keypadIndex >= 0 && keypadIndex < len(keypad):
		return Encode(modes, Piece{Bytes: []byte(keypad[keypadIndex])})
	case firstFunctional <= key.code && key.code <= lastFunctional:
		return nil
	case isText, modifiers == 0:
		return []byte(string(character))
	case modes.KittyFlags != 0:
		return fmt.Appendf(nil, "\x1b[%d;%du", key.code, modifiers+1)
	case character == '\t' && modifiers == modShift:
		return []byte("\x1b[Z")
	case modes.ModifyOtherKeys == 2, modes.ModifyOtherKeys == 1 && character == '\r':
		return fmt.Appendf(nil, "\x1b[27;%d;%d~", modifiers+1, character)
	default:
		return encodeLegacy(character, modifiers)
	}
}

func encodeLegacy(character rune, modifiers int) []byte {
	var out []byte
	// Agents read Esc Enter as a new line, where a bare Enter would send the prompt.
	if modifiers&modAlt != 0 || character == '\r' && modifiers&modShift != 0 {
		out = append(out, esc)
	}
	if modifiers&modCtrl != 0 {
		character = withControl(character)
	}
	return append(out, string(character)...)
}

func withControl(character rune) rune {
	switch {
	case '@' <= character && character <= '~':
		return character & 0x1f
	case character == ' ', character == '2':
		return 0
	case '3' <= character && character <= '7':
		return character - '3' + esc
	case character == '/', character == '-':
		return 0x1f
	case character == '8', character == '?':
		return del
	case character == del:
		return '\b'
	}
	return character
}
