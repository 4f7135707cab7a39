package term

import (
	"fmt"
	"unicode"
)

// Modifier bits, as both key protocols number them.
const (
	modShift = 1
	modAlt   = 2
	modCtrl  = 4
	modLocks = 64 | 128
	capsLock = 64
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

// Encode returns a key or a piece of a paste as a program in these modes expects
// it. Bytes change only where the outer terminal used a protocol that the program
// did not ask for.
func (m Modes) Encode(in Input) []byte {
	if in.Kind == PasteMark && !m.BracketedPaste {
		return nil
	}
	if in.Kind != Key || len(in.Bytes) < 3 || in.Bytes[1] != '[' {
		return in.Bytes
	}
	var p parser
	if found, _ := p.next(in.Bytes); found != tokenCSI || p.prefix != 0 || p.intermediate != 0 {
		return in.Bytes
	}
	switch key := readKey(p.params); {
	case p.final == '~' && len(p.params) == 3 && key.code == 27:
		if m.KittyFlags == 0 && m.ModifyOtherKeys > 0 {
			return in.Bytes
		}
		key.code, key.shifted = unicode.ToLower(rune(p.params.at(2))), rune(p.params.at(2))
		return m.encodeCharacter(key)
	case m.KittyFlags != 0 && len(in.Bytes) > 3:
		return in.Bytes
	case key.released:
		return nil
	case p.final == 'u':
		return m.encodeCharacter(key)
	default:
		return m.encodeFunctional(key, p.final, in.Bytes)
	}
}

type keyPress struct {
	code, shifted rune
	modifiers     int
	released      bool
}

// readKey reads "code:shifted;modifiers:event".
func readKey(ps params) keyPress {
	key := keyPress{code: rune(ps.at(0))}
	next := 1
	for ; next < len(ps) && ps[next].afterColon; next++ {
		key.shifted = rune(ps.at(1))
	}
	key.modifiers = ps.count(next) - 1
	key.released = next+1 < len(ps) && ps[next+1].afterColon && ps.at(next+1) == 3
	return key
}

// encodeFunctional covers arrows, function keys and the like, which every protocol sends as CSI.
func (m Modes) encodeFunctional(key keyPress, final byte, sent []byte) []byte {
	modifiers := key.modifiers &^ modLocks
	isCursorKey := 'A' <= final && final <= 'D' || final == 'H' || final == 'F'
	switch {
	case m.KittyFlags != 0:
		return sent
	case modifiers == 0 && (isCursorKey && m.CursorKeys || 'P' <= final && final <= 'S'):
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

func (m Modes) encodeCharacter(key keyPress) []byte {
	modifiers := key.modifiers &^ modLocks
	character := key.code
	if key.shifted != 0 && modifiers&modShift != 0 {
		character = key.shifted
	} else if key.modifiers&(modShift|capsLock) != 0 {
		character = unicode.ToUpper(character)
	}
	isText := modifiers&^modShift == 0 && unicode.IsPrint(character)
	switch index := int(key.code - firstKeypad); {
	case index >= 0 && index < len(keypad):
		return m.Encode(Input{Bytes: []byte(keypad[index])})
	case firstFunctional <= key.code && key.code <= lastFunctional:
		return nil
	case isText, modifiers == 0:
		return []byte(string(character))
	case m.KittyFlags != 0:
		return fmt.Appendf(nil, "\x1b[%d;%du", key.code, modifiers+1)
	case character == '\t' && modifiers == modShift:
		return []byte("\x1b[Z")
	case m.ModifyOtherKeys == 2, m.ModifyOtherKeys == 1 && character == '\r':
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
